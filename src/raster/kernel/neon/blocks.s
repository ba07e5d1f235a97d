@ Block kernels. `portable` defines each result. A block is y << 16 | x, so one dual multiply
@ (smlad: both halves times both halves, plus a word) evaluates an affine function of it.
@
@ Structs are loaded with ldm, a register for each word. `layout.rs` asserts their order.

@ How much less each edge hides at each lane than at the block's worse end, into d16-d19. Needs the
@ four edges' slopes in d4 and d5, and lane numbers in q3. Clobbers d0-d2 and q12-q15.
.macro edge_drops
    vmovn.i32   d0, q2                      @ the slopes across
    vmov.i16    d1, #7
    vqshlu.s16  d2, d0, #0                  @ max(slope, 0)
    vmul.i16    d2, d2, d1                  @ times 7, as Edges::rise
    vdup.16     q12, d2[0]
    vdup.16     q13, d2[1]
    vdup.16     q14, d2[2]
    vdup.16     q15, d2[3]
    vmls.i16    q12, q3, d0[0]
    vmls.i16    q13, q3, d0[1]
    vmls.i16    q14, q3, d0[2]
    vmls.i16    q15, q3, d0[3]
    vrshrn.i16  d16, q12, #8
    vrshrn.i16  d17, q13, #8
    vrshrn.i16  d18, q14, #8
    vrshrn.i16  d19, q15, #8
.endm

@ Evaluates two edges at the block in r3, into r12 and lr.
.macro two_edges slopes0, slopes1, offset0, offset1
    smlad       r12, r3, \slopes0, \offset0
    smlad       lr, r3, \slopes1, \offset1
.endm

@ Cuts those down to bytes, and spreads each over a register.
.macro two_amounts first, second
    usat        r12, #8, r12, asr #8
    usat        lr, #8, lr, asr #8
    vdup.8      \first, r12
    vdup.8      \second, lr
.endm

.macro combine round, hidden, more
  .if \round
    vqadd.u8    \hidden, \hidden, \more
  .else
    vmax.u8     \hidden, \hidden, \more
  .endif
.endm

@ What an edge hides is in 32nds of a pixel here, and is scaled to 256ths at the end. Each step of
@ that waits for the last, so the gaps are filled with the edges of the next block.
@
@   in    r0 mask, r1 blocks, r2 count, r3 Edges
@   r3       the next block                    d0-d3    what each edge hides at its worse end
@   r4-r7    the four edges' slopes            d4       the mask so far
@   r8-r11   their offsets                     d16-d19  each edge's drops
@   r12, lr  two of d0-d3, on their way        d20-d23  what each edge hides in each lane
.macro cover name, round, fresh
begin \name
    push        {r4-r11, lr}
    vldmia      r3, {d4-d5}
    ldm         r3, {r4-r11}
    lane_numbers q3, d6, r3, r12
    edge_drops
    ldr         r3, [r1], #4
    two_edges   r4, r5, r8, r9
    two_amounts d0, d1
    two_edges   r6, r7, r10, r11
    two_amounts d2, d3
    subs        r2, r2, #1
1:  ldrgt       r3, [r1], #4
    vqsub.u8    q10, q0, q8
    vqsub.u8    q11, q1, q9
    two_edges   r4, r5, r8, r9
  .if !\fresh
    vld1.8      {d4}, [r0]
  .endif
    combine     \round, q10, q11
    two_amounts d0, d1
    combine     \round, d20, d21
    two_edges   r6, r7, r10, r11
    subs        r2, r2, #1
    vqshl.u8    d20, d20, #3
    usat        r12, #8, r12, asr #8
    usat        lr, #8, lr, asr #8
    vdup.8      d2, r12
  .if \fresh || !\round
    vmvn        d20, d20
  .else
    vqsub.u8    d20, d4, d20
  .endif
    vdup.8      d3, lr
  .if !\fresh && !\round
    vmin.u8     d20, d20, d4
  .endif
    vst1.8      {d20}, [r0]!
    bge         1b
    pop         {r4-r11, pc}
end \name
.endm

cover neon_cover_round_fresh, 1, 1
cover neon_cover_round, 1, 0
cover neon_cover_mitred_fresh, 0, 1
cover neon_cover_mitred, 0, 0

@ The top halves of 0 to 7 times a step. Needs the lane numbers in q0 and q1, as 32-bit lanes.
.macro lane_steps low, high, step
    vdup.32     q3, \step
    vmul.i32    q2, q0, q3
    vmul.i32    q3, q1, q3
    vshrn.i32   \low, q2, #16
    vshrn.i32   \high, q3, #16
.endm

@ Loads the texel at each of the eight indices in q10 and q11 with the one to its right, into d0-d3.
@ A single ldr may have any alignment on ARMv7. Needs the texels in r3, and clobbers r10-r12 and lr.
.macro load_texels
    vmov        r10, r11, d20
    vmov        r12, lr, d21
    ldr         r10, [r3, r10, lsl #1]
    ldr         r11, [r3, r11, lsl #1]
    ldr         r12, [r3, r12, lsl #1]
    ldr         lr, [r3, lr, lsl #1]
    vmov        d0, r10, r11
    vmov        r10, r11, d22
    vmov        d1, r12, lr
    vmov        r12, lr, d23
    ldr         r10, [r3, r10, lsl #1]
    ldr         r11, [r3, r11, lsl #1]
    ldr         r12, [r3, r12, lsl #1]
    ldr         lr, [r3, lr, lsl #1]
    vmov        d2, r10, r11
    vmov        d3, r12, lr
.endm

@ The u and v of the first pixel of the block in r10, into r12 and lr.
.macro block_uv
    smlawb      r12, r5, r10, r4
    smlawb      lr, r8, r10, r7
    smlawt      r12, r6, r10, r12
    smlawt      lr, r9, r10, lr
.endm

@ Lights the normals that `load_texels` left, into a register for the left texels and one for the right.
.macro lean left, right
    vuzp.16     q0, q1
    vuzp.8      q0, q1
    vmull.s8    q8, d0, d12
    vmull.s8    q9, d1, d12
    vmlal.s8    q8, d2, d13
    vmlal.s8    q9, d3, d13
    vabs.s16    q8, q8
    vabs.s16    q9, q9
    vqshrn.u16  \left, q8, #6
    vqshrn.u16  \right, q9, #6
.endm

@ Coordinates are cut to their top 16 bits, then shifted to a texel and seven bits of fraction.
@ A turn filters one block while it finds the texels of the next. vuzp parts the texels: q0 gets their
@ first bytes, left texels then right, and q1 their second bytes, which are the texels below.
@
@   in    r0 target, r1 Sampler, r2 UvSteps
@   r1       next block                        d4, d5    weights across and down, to 128
@   r2       blocks left                       d6, d7    128 less those
@   r3       texels                            d8        stride
@   r4-r6    u: at the origin, across, down    q5        128
@   r7-r9    v: the same                       d12, d13  the light, for normals
@   r10      the next block                    q10, q11  each lane's texel index
@   r12, lr  u and v at its first pixel        q12, q13  u and v across a block
@   d14, d15 the upper normals, lit            q14, q15  the shifts of u and v
.macro sample name, normals
begin \name
    push        {r4-r11, lr}
    vpush       {d8-d15}
    ldm         r2, {r4-r9}
    lane_numbers q2, d4, r3, r12
    vmovl.u16   q0, d4
    vmovl.u16   q1, d5
    lane_steps  d24, d25, r5
    lane_steps  d26, d27, r8
    ldm         r1!, {r2, r3, r10, r11, r12}
    sub         r2, r2, #9                  @ bits + 7 - 16: vshl shifts right by a negative count
    sub         r3, r3, #9
    vdup.16     q14, r2
    vdup.16     q15, r3
    vdup.16     d8, r10
    vmov.i8     q5, #128
  .if \normals
    vdup.8      d12, r11
    vdup.8      d13, r12
  .endif
    ldr         r3, [r1], #4
    ldm         r1, {r1, r2}
    ldr         r10, [r1], #4
    lsr         r4, r4, #16
    lsr         r7, r7, #16
    block_uv
    vdup.16     q10, r12
    vdup.16     q11, lr
    vadd.i16    q10, q10, q12
    vadd.i16    q11, q11, q13
    vshl.u16    q10, q10, q14
    vshl.u16    q11, q11, q15
    vmovn.i16   d4, q10
    vmovn.i16   d5, q11
    vshr.u16    q8, q10, #7
    vshr.u16    q9, q11, #7
    vmovl.u16   q10, d16
    vmovl.u16   q11, d17
    vmlal.u16   q10, d18, d8
    vmlal.u16   q11, d19, d8
1:  vbic        q2, q2, q5                  @ & 127
    load_texels
  .if \normals
    lean        d14, d15
    vaddw.u16   q10, q10, d8
    vaddw.u16   q11, q11, d8
    load_texels
    lean        d2, d3
    vmov        q0, q7
  .endif
    subs        r2, r2, #1
    ldrgt       r10, [r1], #4
    vsub.i8     q3, q5, q2
  .if !\normals
    vuzp.16     q0, q1
  .endif
    block_uv
  .if !\normals
    vuzp.8      q0, q1
  .endif
    vdup.16     q10, r12
    vdup.16     q11, lr
    vmull.u8    q8, d0, d6
    vmull.u8    q9, d2, d6
    vmlal.u8    q8, d1, d4
    vmlal.u8    q9, d3, d4
    vadd.i16    q10, q10, q12
    vadd.i16    q11, q11, q13
    vrshrn.i16  d0, q8, #7
    vrshrn.i16  d1, q9, #7
    vshl.u16    q10, q10, q14
    vshl.u16    q11, q11, q15
    vmull.u8    q1, d0, d7
    vmlal.u8    q1, d1, d5
    vshr.u16    q8, q10, #7
    vshr.u16    q9, q11, #7
    vrshrn.i16  d0, q1, #7
    vmovn.i16   d4, q10
    vmovn.i16   d5, q11
    vmovl.u16   q10, d16
    vmovl.u16   q11, d17
    vmlal.u16   q10, d18, d8
    vmlal.u16   q11, d19, d8
    vst1.8      {d0}, [r0]!
    bgt         1b
    vpop        {d8-d15}
    pop         {r4-r11, pc}
end \name
.endm

sample neon_sample, 0
sample neon_light_scratches, 1

@ The kernels that paint load a Target into r2-r7, and go through its blocks with these macros. Each
@ turn finds the next block's address while it waits for its own products.
@
@   r2    pixels                               r7    next block of the source
@   r3    stride << 16 | 1                     r12   the block, and soon the next
@   r4    next entry of the list               lr    the block's address
@   r5    blocks left                          r0    the next one's index
@   r6    next Lanes of the mask               r1    bytes to the row that is preloaded
@
@ The source is Lanes of texels for a grain, and eight whole pixels for a texture.

@ A large patch has left the cache since it was last painted on, and three rows of a thin polygon
@ take about as long as a read from memory.
.macro first_block
    ldr         r12, [r4], #4
    lsr         r1, r3, #16
    smuad       r0, r12, r3
    add         r1, r1, r1, lsl #1
    lsl         r1, r1, #2
    add         lr, r2, r0, lsl #2
.endm

.macro fetch_next_block
    pld         [lr, r1]
    subs        r5, r5, #1
    ldrgt       r12, [r4], #4
.endm

@ Stores d0-d3, and goes back to the label 1 if there is another block.
.macro store_and_repeat
    smuad       r0, r12, r3
    vst4.8      {d0-d3}, [lr]
    add         lr, r2, r0, lsl #2
    bgt         1b
.endm

@ `varies` is 0 for a solid colour, 1 with a gradient, 2 with a grain too.
@
@   in    r0 Target, r1 Paint
@   r8       t at the block                    q7       t across a block
@   r10, r11 t's slopes, and its offset        d22      t, then the coverage or the mix's weight
@   d0-d3    the planes under the paint        d23      128 less the weight
@   d4-d7    the paint's planes                d24      opacity
@   d8-d10   the gradient's planes             d25      128
@   d11-d13  the grain's planes                q13-q15  the base's planes << 8
.macro paint name, mix, varies
begin \name
    push        {r4-r11, lr}
    ldm         r0, {r2-r7}
    ldm         r1, {r0, r1, r8-r11}
    spread      r0, d4, d5, d6
    lsr         r0, r0, #8
    vdup.8      d7, r0
  .if \varies
    vpush       {d8-d15}
    vshll.u8    q13, d4, #8
    vshll.u8    q14, d5, #8
    vshll.u8    q15, d6, #8
    spread      r1, d8, d9, d10
    lane_numbers q7, d14, r0, r12
    vdup.16     q0, r10
    vmul.i16    q7, q7, q0
  .endif
  .if \varies == 2
    spread      r8, d11, d12, d13
  .endif
  .if \mix
    vdup.8      d24, r9
    vmov.i8     d25, #128
  .endif
    first_block
1:
  .if \varies
    smlad       r8, r12, r10, r11
    fetch_next_block
    ssat        r8, #16, r8
    vdup.16     q11, r8
    vld4.8      {d0-d3}, [lr]
    vqadd.s16   q11, q11, q7
   .if \varies == 2
    vld1.8      {d20}, [r7]!
    vqshrun.s16 d22, q11, #6
    vmull.u8    q8, d11, d20
    vmull.u8    q9, d12, d20
    vmull.u8    q10, d13, d20
    vmlal.u8    q8, d8, d22
    vmlal.u8    q9, d9, d22
    vmlal.u8    q10, d10, d22
   .else
    vqshrun.s16 d22, q11, #6
    vmull.u8    q8, d8, d22
    vmull.u8    q9, d9, d22
    vmull.u8    q10, d10, d22
   .endif
  .endif
    vld1.8      {d22}, [r6]!
  .if !\varies
    fetch_next_block
  .endif
  .if \mix
    vmull.u8    q11, d22, d24
  .endif
  .if \varies
    vaddhn.i16  d4, q8, q13
    vaddhn.i16  d5, q9, q14
    vaddhn.i16  d6, q10, q15
  .else
    vld4.8      {d0-d3}, [lr]
  .endif
  .if \mix
    vrshrn.i16  d22, q11, #8
    vmull.u8    q8, d4, d22
    vsub.i8     d23, d25, d22
    vmull.u8    q9, d5, d22
    vmull.u8    q10, d6, d22
    vmlal.u8    q8, d0, d23
    vmlal.u8    q9, d1, d23
    vmlal.u8    q10, d2, d23
    vrshrn.i16  d0, q8, #7
    vmull.u8    q8, d7, d22
    vmlal.u8    q8, d3, d23
    vrshrn.i16  d1, q9, #7
    vrshrn.i16  d2, q10, #7
    vrshrn.i16  d3, q8, #7
  .else
    vmull.u8    q8, d4, d22
    vmull.u8    q9, d5, d22
    vmull.u8    q10, d6, d22
    vmull.u8    q11, d7, d22
    vrshrn.i16  d16, q8, #8
    vrshrn.i16  d17, q9, #8
    vrshrn.i16  d18, q10, #8
    vrshrn.i16  d19, q11, #8
    vqadd.u8    q0, q0, q8
    vqadd.u8    q1, q1, q9
  .endif
    store_and_repeat
  .if \varies
    vpop        {d8-d15}
  .endif
    pop         {r4-r11, pc}
end \name
.endm

paint neon_add_solid, 0, 0
paint neon_add_gradient, 0, 1
paint neon_add_grain, 0, 2
paint neon_mix_solid, 1, 0
paint neon_mix_gradient, 1, 1
paint neon_mix_grain, 1, 2

@   in    r0 Target, r1 the colour
@   d0-d3    the pixels' planes                d16-d18  the colour, times what they lack
@   d4-d6    the colour's planes               d19      the alpha that they lack
begin neon_seal
    push        {r4-r5, lr}
    ldm         r0, {r2-r5}
    spread      r1, d4, d5, d6
    first_block
1:  vld4.8      {d0-d3}, [lr]
    fetch_next_block
    vmvn        d19, d3
    vmull.u8    q10, d4, d19
    vmull.u8    q11, d5, d19
    vmull.u8    q12, d6, d19
    vrshrn.i16  d16, q10, #8
    vrshrn.i16  d17, q11, #8
    vrshrn.i16  d18, q12, #8
    vqadd.u8    q0, q0, q8
    vqadd.u8    q1, q1, q9                  @ with d19, which makes the alpha 255
    store_and_repeat
    pop         {r4-r5, pc}
end neon_seal

@   in    r0 Target
@   d0-d3    the pixels' planes                d4       the share that is kept, to 128
begin neon_keep
    push        {r4-r6, lr}
    ldm         r0, {r2-r6}
    first_block
1:  vld1.8      {d4}, [r6]!
    fetch_next_block
    vrshr.u8    d4, d4, #1
    vld4.8      {d0-d3}, [lr]
    vmull.u8    q8, d0, d4
    vmull.u8    q9, d1, d4
    vmull.u8    q10, d2, d4
    vmull.u8    q11, d3, d4
    vrshrn.i16  d0, q8, #7
    vrshrn.i16  d1, q9, #7
    vrshrn.i16  d2, q10, #7
    vrshrn.i16  d3, q11, #7
    store_and_repeat
    pop         {r4-r6, pc}
end neon_keep

@ The texels at four addresses with those to their right, and the same of the row below.
.macro four_squares upper0, upper1, upper2, upper3, lower0, lower1, lower2, lower3
    vld1.32     {\upper0}, [r4], r10
    vld1.32     {\upper1}, [r5], r10
    vld1.32     {\upper2}, [r6], r10
    vld1.32     {\upper3}, [r7], r10
    vldr        \lower0, [r4]
    vldr        \lower1, [r5]
    vldr        \lower2, [r6]
    vldr        \lower3, [r7]
.endm

@ From four texels' x and y, in the halves of r4-r7, to their addresses.
.macro four_addresses
    smlad       r4, r4, r9, r3
    smlad       r5, r5, r9, r3
    smlad       r6, r6, r9, r3
    smlad       r7, r7, r9, r3
.endm

@ x and y are in alternate lanes.
@
@   in    r0 target, r1 Gatherer, r2 ImageSteps
@   r1       next block                        d8-d10   the origin, and the steps across and down
@   r2       blocks left                       d11      the last texel that has a next one
@   r3       the image's pixels                q6, q7   the first four lanes, from the first
@   r4-r7    four texels                       q14      four steps across
@   r9       row bytes << 16 | pixel bytes     q15      the block's first pixel
@   r10      row bytes                         r8       bytes to where the rows below look
begin neon_gather
    push        {r4-r10, lr}
    vpush       {d8-d15}
    ldm         r2, {r3-r8}
    vmov        d8, r3, r6
    vmov        d9, r4, r7
    vmov        d10, r5, r8
    ldm         r1, {r1-r3, r4, r10}
    vdup.32     d11, r4
    lsl         r10, r10, #2
    lsl         r9, r10, #16
    orr         r9, r9, #4
    asr         r5, r5, #14                 @ four rows down
    asr         r8, r8, #14
    pkhbt       r8, r5, r8, lsl #16
    smuad       r8, r8, r9
    vmov.i32    d12, #0
    vmov        d13, d9
    vshl.i32    d14, d9, #1
    vshl.i32    d28, d9, #2
    vadd.i32    d15, d14, d9
    vmov        d29, d28
1:  ldr         r12, [r1], #4
    vmov        d30, d8
    uxth        lr, r12
    lsr         r12, r12, #16
    vmov        d0, lr, r12
    vmla.i32    d30, d9, d0[0]
    vmla.i32    d30, d10, d0[1]
    vmov        d31, d30
    vadd.i32    q0, q15, q6
    vadd.i32    q1, q15, q7
    vshrn.i32   d4, q0, #16
    vshrn.i32   d5, q1, #16
    vaddhn.i32  d6, q0, q14
    vaddhn.i32  d7, q1, q14
    vmin.s16    d4, d4, d11
    vmin.s16    d5, d5, d11
    vmin.s16    d6, d6, d11
    vmin.s16    d7, d7, d11
    vqshlu.s16  q2, q2, #0                  @ clamps at zero
    vqshlu.s16  q3, q3, #0
    vmov        r4, r5, d4
    vmov        r6, r7, d5
    four_addresses
    pld         [r4, r8]
    four_squares d0, d1, d2, d3, d16, d17, d18, d19
    vmov        r4, r5, d6
    vmov        r6, r7, d7
    four_addresses
    vhadd.u8    q0, q0, q8
    vhadd.u8    q1, q1, q9
    pld         [r4, r8]
    four_squares d4, d5, d6, d7, d16, d17, d18, d19
    vuzp.32     q0, q1
    vhadd.u8    q2, q2, q8
    vhadd.u8    q3, q3, q9
    vrhadd.u8   q0, q0, q1
    vuzp.32     q2, q3
    subs        r2, r2, #1
    vrhadd.u8   q1, q2, q3
    vst1.32     {d0-d3}, [r0]!
    bgt         1b
    vpop        {d8-d15}
    pop         {r4-r10, pc}
end neon_gather

@   in    r0 Target, r1 Tint
@   d0-d3    the planes under the texture      d24      coverage
@   d4-d7    the texture's planes              d25      its alpha times the coverage
@   d22-d24  later, what it hides              d26-d28  the tint's planes
@   d8       opacity                           d29-d31  the sheen's planes
begin neon_blend_texture
    push        {r4-r7, lr}
    ldm         r0, {r2-r7}
    vpush       {d8}
    ldm         r1, {r0, r1, r12}
    vdup.8      d8, r12
    spread      r0, d26, d27, d28
    spread      r1, d29, d30, d31
    first_block
1:  vld4.8      {d4-d7}, [r7]!
    vld1.8      {d24}, [r6]!
    fetch_next_block
    vmull.u8    q11, d24, d8
    vmull.u8    q8, d4, d26
    vshrn.i16   d24, q11, #7
    vmull.u8    q9, d5, d27
    vmull.u8    q10, d6, d28
    vmull.u8    q11, d7, d24
    vmlal.u8    q8, d7, d29
    vmlal.u8    q9, d7, d30
    vmlal.u8    q10, d7, d31
    vld4.8      {d0-d3}, [lr]
    vrshrn.i16  d25, q11, #8
    vshrn.i16   d4, q8, #8
    vshrn.i16   d5, q9, #8
    vshrn.i16   d6, q10, #8
    weigh       d4, d5, d6, d4, d5, d6, d24
    weigh       d22, d23, d24, d0, d1, d2, d25
    vsub.i8     q0, q0, q11
    vsub.i8     d2, d2, d24
    vqadd.u8    q0, q0, q2
    vqadd.u8    d2, d2, d6
    store_and_repeat
    vpop        {d8}
    pop         {r4-r7, pc}
end neon_blend_texture
