@ Shared by the kernels, which follow the AAPCS: arguments in r0-r3; r4-r11 and d8-d15 preserved.
@
@ The Cortex-A7 runs in order and a NEON multiply takes four cycles, so the loops work on one
@ colour channel after another and use each result as late as they can.
@
@ qN is the pair d(2N), d(2N+1). vld4.8 parts eight pixels into four registers: blue, green, red and
@ alpha. "Planes" below are in that order. Products are 16-bit, and mostly in q8-q11.
@
@ vldr, vldmia and vstmia fault on an address that is not a multiple of four, so they touch only
@ pixels and structs of words. Bytes, such as Lanes, go through vld1.8 and vst1.8.

.syntax unified
.arm
.fpu neon-vfpv4

.macro begin name
    .pushsection .text.\name, "ax", %progbits
    .global \name
    .hidden \name
    .type \name, %function
    .p2align 3
\name:
.endm

.macro end name
    .size \name, . - \name
    .popsection
.endm

@ Spreads the first three bytes of a core register over three registers. Clobbers it.
.macro spread colour, blue, green, red
    vdup.8      \blue, \colour
    lsr         \colour, \colour, #8
    vdup.8      \green, \colour
    lsr         \colour, \colour, #8
    vdup.8      \red, \colour
.endm

@ The products in q8-q11, over 255 and rounded, into four registers. Clobbers q12 and q13.
@ p / 255 is (p + p / 256) / 256.
.macro over_255 blue, green, red, alpha
    vrshr.u16   q12, q8, #8
    vrshr.u16   q13, q9, #8
    vraddhn.i16 \blue, q8, q12
    vrshr.u16   q12, q10, #8
    vraddhn.i16 \green, q9, q13
    vrshr.u16   q13, q11, #8
    vraddhn.i16 \red, q10, q12
    vraddhn.i16 \alpha, q11, q13
.endm

@ The numbers 0 to 7 as 16-bit lanes. Clobbers two core registers.
.macro lane_numbers wide, low, first, second
    movw        \first, #0x0100
    movw        \second, #0x0504
    movt        \first, #0x0302
    movt        \second, #0x0706
    vmov        \low, \first, \second
    vmovl.u8    \wide, \low
.endm

@ Three channels times one weight, over 256 and rounded. Clobbers q8-q10.
.macro weigh to0, to1, to2, from0, from1, from2, weight
    vmull.u8    q8, \from0, \weight
    vmull.u8    q9, \from1, \weight
    vmull.u8    q10, \from2, \weight
    vrshrn.i16  \to0, q8, #8
    vrshrn.i16  \to1, q9, #8
    vrshrn.i16  \to2, q10, #8
.endm
