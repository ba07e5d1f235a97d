@ Span kernels. `portable` defines each result. Unless its map says otherwise, a loop takes eight
@ pixels a turn, r0 is the next pixel of the target, and r2 counts the pixels left.

@   r1    the source, from its end back        d0-d3    eight pixels
@   r3    -32                                  d4-d7    the same, reversed
begin neon_copy_reversed
    sub         r1, r1, #32
    mvn         r3, #31
1:  vld1.32     {d0-d3}, [r1], r3
    pld         [r1, #-160]
    subs        r2, r2, #8
    vrev64.32   d4, d3
    vrev64.32   d5, d2
    vrev64.32   d6, d1
    vrev64.32   d7, d0
    vst1.32     {d4-d7}, [r0]!
    bgt         1b
    bx          lr
end neon_copy_reversed

@ Blends d0-d3 over d4-d7, and stores the result. d26 gets 255 less the source's alpha.
.macro blend_and_store
    vmvn        d26, d3
    vmull.u8    q8, d4, d26
    vmull.u8    q9, d5, d26
    vmull.u8    q10, d6, d26
    vmull.u8    q11, d7, d26
    over_255    d4, d5, d6, d7
    vqadd.u8    q2, q2, q0
    vqadd.u8    q3, q3, q1
    subs        r2, r2, #8
    vst4.8      {d4-d7}, [r0]!
.endm

@   r1    source                               d0-d3    the source's planes
@                                              d4-d7    the target's planes
begin neon_over
1:  vld4.8      {d0-d3}, [r1]!
    vld4.8      {d4-d7}, [r0]
    pld         [r1, #128]
    blend_and_store
    bgt         1b
    bx          lr
end neon_over

@ Loads eight pixels of both rows, as the planes of the upper and of the opaque one.
.macro load_rows beneath, upper, opaque
  .if \beneath
    vld4.8      {\upper}, [r12]!
    vld4.8      {\opaque}, [r1]!
  .else
    vld4.8      {\upper}, [r1]!
    vld4.8      {\opaque}, [r12]!
  .endif
.endm

@ One row over another that is opaque. `beneath` says that this is the source, and not the target.
@ Sixteen pixels a turn, so that one half's products are ready when the other's have been asked for.
@
@   in    r3 the stride
@   r1    source                               d0-d3, d24-d27   the upper row's planes
@   r3    bytes to the row below               d4-d7, d28-d31   the opaque row's planes
@   r12   the target, as it is read            d22, d23, d20    what is hidden of them
.macro on_opaque name, beneath
begin \name
    lsl         r3, r3, #2
    mov         r12, r0
    subs        r2, r2, #16
    blt         2f
1:  pld         [r1, r3]
    load_rows   \beneath, d0-d3, d4-d7
    load_rows   \beneath, d24-d27, d28-d31
    weigh       d22, d23, d20, d4, d5, d6, d3
    vsub.i8     q2, q2, q11
    vmull.u8    q8, d28, d27
    vsub.i8     d6, d6, d20
    vmull.u8    q9, d29, d27
    vmull.u8    q10, d30, d27
    vqadd.u8    q2, q2, q0
    vqadd.u8    d6, d6, d2
    vrshrn.i16  d22, q8, #8
    vrshrn.i16  d23, q9, #8
    vrshrn.i16  d20, q10, #8
    vsub.i8     q14, q14, q11
    vsub.i8     d30, d30, d20
    vst4.8      {d4-d7}, [r0]!
    vqadd.u8    q14, q14, q12
    vqadd.u8    d30, d30, d26
    subs        r2, r2, #16
    vst4.8      {d28-d31}, [r0]!
    bge         1b
2:  pld         [r1, r3]
    tst         r2, #8
    bxeq        lr
    load_rows   \beneath, d0-d3, d4-d7
    weigh       d22, d23, d20, d4, d5, d6, d3
    vsub.i8     q2, q2, q11
    vsub.i8     d6, d6, d20
    vqadd.u8    q2, q2, q0
    vqadd.u8    d6, d6, d2
    vst4.8      {d4-d7}, [r0]
    bx          lr
end \name
.endm

on_opaque neon_blend_row, 0
on_opaque neon_lay_on_row, 1

@   in    r3 the stride
@   r1    source, into d0-d3                   r3    bytes to the row below
begin neon_copy_row
    lsl         r3, r3, #2
1:  pld         [r1, r3]
    vld1.32     {d0-d3}, [r1]!
    subs        r2, r2, #8
    vst1.32     {d0-d3}, [r0]!
    bgt         1b
    bx          lr
end neon_copy_row

@   r1    pixels left                          d0-d3    zero
begin neon_clear
    vmov.i32    q0, #0
    vmov.i32    q1, #0
1:  subs        r1, r1, #8
    vst1.32     {d0-d3}, [r0]!
    bgt         1b
    bx          lr
end neon_clear

@   r1    mask                                 d0       coverage; then d0-d3 the colour times it
@   r3    the colour                           d4-d7    the target's planes
@                                              d28-d31  the colour's planes
begin neon_colour_through_mask
    spread      r3, d28, d29, d30
    lsr         r3, r3, #8
    vdup.8      d31, r3
1:  vld1.8      {d0}, [r1]!
    vld4.8      {d4-d7}, [r0]
    vmull.u8    q8, d28, d0
    vmull.u8    q9, d29, d0
    vmull.u8    q10, d30, d0
    vmull.u8    q11, d31, d0
    over_255    d0, d1, d2, d3
    blend_and_store
    bgt         1b
    bx          lr
end neon_colour_through_mask

@ Every channel is treated alike, so pixels stay interleaved.
@
@   in    r1 the three rows' addresses
@   r1    the row before, into q0 and q1       r3    the middle row, into q8 and q9
@   r12   the row after, into q2 and q3
begin neon_smooth
    ldm         r1, {r1, r3, r12}
1:  vld1.32     {d0-d3}, [r1]!
    vld1.32     {d4-d7}, [r12]!
    vld1.32     {d16-d19}, [r3]!
    vhadd.u8    q0, q0, q2
    vhadd.u8    q1, q1, q3
    vrhadd.u8   q0, q0, q8
    vrhadd.u8   q1, q1, q9
    subs        r2, r2, #8
    vst1.32     {d0-d3}, [r0]!
    bgt         1b
    bx          lr
end neon_smooth

@ Eight pixels of the source a turn, which r2 counts. vst2.32 interleaves them with the means.
@
@   r1    source, into q0 and q2               q1, q3   the means of both
@   r3    one pixel on, into q8 and q9
begin neon_double
    add         r3, r1, #4
1:  vld1.32     {d0-d1}, [r1]!
    vld1.32     {d16-d19}, [r3]!
    vld1.32     {d4-d5}, [r1]!
    vrhadd.u8   q1, q0, q8
    vrhadd.u8   q3, q2, q9
    subs        r2, r2, #8
    vst2.32     {d0-d3}, [r0]!
    vst2.32     {d4-d7}, [r0]!
    bgt         1b
    bx          lr
end neon_double

@ As neon_double. Each turn takes a ninth pixel of both rows, which is the next turn's first.
@
@   in    r3 the stride
@   r1    the upper row, into q8, q9 and d20   q0, q2   the means of both rows
@   r12   the lower row, into q12, q13, d22    d20      that of their ninth pixels
@   r3    bytes to the row below               q1, q3   the means of those and their neighbours
begin neon_double_between
    lsl         r3, r3, #2
    add         r12, r1, r3
1:  pld         [r12, r3]
    vld1.32     {d16-d19}, [r1]!
    vld1.32     {d24-d27}, [r12]!
    vld1.32     {d20[]}, [r1]
    vld1.32     {d22[]}, [r12]
    vhadd.u8    q0, q8, q12
    vhadd.u8    q2, q9, q13
    vhadd.u8    d20, d20, d22
    subs        r2, r2, #8
    vext.32     q1, q0, q2, #1
    vext.32     q3, q2, q10, #1
    vrhadd.u8   q1, q1, q0
    vrhadd.u8   q3, q3, q2
    vst2.32     {d0-d3}, [r0]!
    vst2.32     {d4-d7}, [r0]!
    bgt         1b
    bx          lr
end neon_double_between

@   in    r1 the addresses of texels and light, r3 the base and the grain
@   r1    texels, into d4                      d3       alpha
@   r3    light, into d5                       d22-d24  the grain's planes
@   d0-d2 the colour's planes                  q13-q15  the base's planes << 8
begin neon_colourise
    ldm         r3, {r3, r12}
    spread      r3, d0, d1, d2
    vshll.u8    q13, d0, #8
    vshll.u8    q14, d1, #8
    vshll.u8    q15, d2, #8
    spread      r12, d22, d23, d24
    lsr         r3, r3, #8
    vdup.8      d3, r3
    ldm         r1, {r1, r3}
1:  vld1.8      {d4}, [r1]!
    vld1.8      {d5}, [r3]!
    vmull.u8    q8, d22, d4
    vmull.u8    q9, d23, d4
    vmull.u8    q10, d24, d4
    vraddhn.i16 d0, q8, q13
    vraddhn.i16 d1, q9, q14
    vraddhn.i16 d2, q10, q15
    vmull.u8    q8, d0, d5
    vmull.u8    q9, d1, d5
    vmull.u8    q10, d2, d5
    vrshrn.i16  d0, q8, #8
    vrshrn.i16  d1, q9, #8
    vrshrn.i16  d2, q10, #8
    subs        r2, r2, #8
    vst4.8      {d0-d3}, [r0]!
    bgt         1b
    bx          lr
end neon_colourise

@ Four interleaved pixels: from + (to - from) * weight, into `from`. Clobbers q8 and q9.
.macro lerp_pixels from0, from1, to0, to1, rest0, rest1, weight0, weight1
    vmull.u8    q8, \from0, \rest0
    vmull.u8    q9, \from1, \rest1
    vmlal.u8    q8, \to0, \weight0
    vmlal.u8    q9, \to1, \weight1
    vrshrn.i16  \from0, q8, #7
    vrshrn.i16  \from1, q9, #7
.endm

@ Four pixels a turn, with u and v in alternate lanes.
@
@   in    r1 the image's pixels, r3 Path
@   r4-r7    each pixel's top left texel       q4        4 times the step
@   r9       row bytes << 16 | pixel bytes     q5        the limits
@   r10      row bytes                         q6        1 in each byte, to copy a weight to two
@   q0, q1   upper texels: left, right         q7        128
@   q2, q3   lower texels: left, right         q10, q11  weights across and down
@   q14, q15 the four pixels' coordinates      q12, q13  128 less those
begin neon_fetch
    push        {r4-r10, lr}
    vpush       {d8-d15}
    vldmia      r3!, {d28-d29}              @ the start and the step
    vldmia      r3!, {d10}
    ldr         r10, [r3]
    vmov        d11, d10
    vshl.i32    d8, d29, #2
    vshl.i32    d30, d29, #1
    vmov        d9, d8
    vadd.i32    d29, d29, d28
    vmov        d31, d30
    vadd.i32    q15, q15, q14
    vmov.i8     q6, #1
    vmov.i8     q7, #128
    lsl         r10, r10, #2
    lsl         r9, r10, #16
    orr         r9, r9, #4
1:  vmin.s32    q10, q14, q5
    vmin.s32    q1, q15, q5                 @ for now, q10 and q1 hold coordinates
    vqshlu.s32  q10, q10, #0                @ clamps at zero
    vqshlu.s32  q1, q1, #0
    vuzp.16     q10, q1                     @ fractions, and whole texels
    vshr.u16    q10, q10, #9
    vmov        r4, r5, d2
    vmov        r6, r7, d3
    vmul.i16    q10, q10, q6
    smlad       r4, r4, r9, r1
    smlad       r5, r5, r9, r1
    smlad       r6, r6, r9, r1
    smlad       r7, r7, r9, r1
    vmov        q11, q10
    vtrn.16     q10, q11                    @ weights across, and down
    vld1.32     {d0}, [r4], r10
    vld1.32     {d1}, [r5], r10
    vld1.32     {d2}, [r6], r10
    vld1.32     {d3}, [r7], r10
    vldr        d4, [r4]
    vldr        d5, [r5]
    vldr        d6, [r6]
    vldr        d7, [r7]
    vadd.i32    q14, q14, q4
    vadd.i32    q15, q15, q4
    vsub.i8     q12, q7, q10
    vsub.i8     q13, q7, q11
    vuzp.32     q0, q1
    vuzp.32     q2, q3
    lerp_pixels d0, d1, d2, d3, d24, d25, d20, d21
    lerp_pixels d4, d5, d6, d7, d24, d25, d20, d21
    lerp_pixels d0, d1, d4, d5, d26, d27, d22, d23
    subs        r2, r2, #4
    vst1.32     {d0-d1}, [r0]!
    bgt         1b
    vpop        {d8-d15}
    pop         {r4-r10, pc}
end neon_fetch

@ A step a turn. Its pixels are stored in the next, by when they are ready.
@
@   in    r0 the first pixel, r1 Stroke
@   r0, r10  this step's pixels                d0       those pixels
@   r9       the last step's first pixel       d1, d2   their shares, and 128 less those
@   r1-r3    Stroke's aside and steps          d3       the colour, twice
@   r4-r6    its fraction, rise and weight     d4       128
@   r7       1 in each byte                    q8       the products
@   r8       steps left
.macro line_products
    lsr         r12, r4, #25
    add         r10, r0, r1
    mul         r12, r12, r6
    vld1.32     {d0[0]}, [r0]
    vld1.32     {d0[1]}, [r10]
    lsr         r12, r12, #7
    sub         lr, r6, r12
    mul         r12, r12, r7
    mul         lr, lr, r7
.endm

.macro line_step
    mov         r9, r0
    adds        r4, r4, r5
    addcc       r0, r0, r2
    vsub.i8     d2, d4, d1
    addcs       r0, r0, r3
    vmull.u8    q8, d3, d1
    subs        r8, r8, #1
    vmlal.u8    q8, d0, d2
.endm

begin neon_line
    push        {r4-r10, lr}
    ldm         r1, {r1-r8}
    vdup.32     d3, r7
    vmov.i8     d4, #128
    movw        r7, #0x0101
    movt        r7, #0x0101
    line_products
    vmov        d1, lr, r12
    line_step
    ble         2f
1:  line_products
    vrshrn.i16  d5, q8, #7
    vmov        d1, lr, r12
    vst1.32     {d5[0]}, [r9], r1
    vst1.32     {d5[1]}, [r9]
    line_step
    bgt         1b
2:  vrshrn.i16  d5, q8, #7
    vst1.32     {d5[0]}, [r9], r1
    vst1.32     {d5[1]}, [r9]
    pop         {r4-r10, pc}
end neon_line

@ Four points a turn. NEON's multiply-add rounds twice, as the portable twin does.
@
@   in    r3 the rows; on the stack, the bytes from one array of Points to the next
@   r1    source                               q0-q2    the three rows
@   r3    from x to y, and from y to z         q8-q10   x, y and z of four points
@   r12   from z back to the next four of x    q11-q13  their results
begin neon_transform
    vldmia      r3, {d0-d5}
    ldr         r3, [sp]
    mov         r12, #16
    sub         r12, r12, r3, lsl #1
1:  vld1.32     {d16-d17}, [r1], r3
    vld1.32     {d18-d19}, [r1], r3
    vld1.32     {d20-d21}, [r1], r12
    vdup.32     q11, d1[1]
    vdup.32     q12, d3[1]
    vdup.32     q13, d5[1]
    vmla.f32    q11, q8, d0[0]
    vmla.f32    q12, q8, d2[0]
    vmla.f32    q13, q8, d4[0]
    vmla.f32    q11, q9, d0[1]
    vmla.f32    q12, q9, d2[1]
    vmla.f32    q13, q9, d4[1]
    vmla.f32    q11, q10, d1[0]
    vmla.f32    q12, q10, d3[0]
    vmla.f32    q13, q10, d5[0]
    subs        r2, r2, #4
    vst1.32     {d22-d23}, [r0], r3
    vst1.32     {d24-d25}, [r0], r3
    vst1.32     {d26-d27}, [r0], r12
    bgt         1b
    bx          lr
end neon_transform
