@ From a polygon to its edges, its rows and its blocks. `portable/outlines.rs` defines each result.
@ NEON's multiply-add rounds twice, as the portable twins do.

@   in    r0 target, r1 polygon, r2 count, r3 Placement
@   d0       the grid's origin                 d6       the last corner from the first, swapped
@   d1       its density, and the reach        d7       the two sums of the area
@   d2       its size                          d16, d17 a corner, and the same from the first
@   d3       the polygon's last corner         d4, d5   the least and the greatest corner
begin neon_place_corners
    add         r12, r1, r2, lsl #3
    vldr        d3, [r12, #-8]
    vldmia      r3!, {d0-d2}
    vmov.i32    q3, #0
    vmov        d4, d3
    vmov        d5, d3
    vsub.f32    d18, d3, d0
    vld1.32     {d16}, [r1]!
1:  vmul.f32    d19, d18, d1[0]
    vsub.f32    d17, d16, d3
    vmin.f32    d4, d4, d16
    vmax.f32    d5, d5, d16
    vsub.f32    d18, d16, d0
    subs        r2, r2, #1
    vldmiagt    r1!, {d16}
    vmla.f32    d7, d6, d17
    vst1.32     {d19}, [r0]!
    vrev64.32   d6, d17
    bgt         1b
    vmov        d17, d0
    vmov        d16, d0
    vmul.f32    d20, d18, d1[0]
    vmov.f32    d22, #1.0
    vdup.32     d23, d1[1]
    vsub.f32    q2, q2, q8
    vsub.f32    d24, d22, d23
    vadd.f32    d25, d22, d23
    vmla.f32    q12, q2, d1[0]
    vmov        d21, d20
    vmov        d3, d2
    vsub.f32    s0, s15, s14
    vst1.32     {d20-d21}, [r0]!
    vcvt.u32.f32 q12, q12                   @ which holds them to 0
    vst1.32     {d20-d21}, [r0]
    vstr        s0, [r3, #16]
    vmin.u32    q12, q12, q1
    vst1.32     {d24-d25}, [r3]
    bx          lr
end neon_place_corners

@ An edge in each lane. Floats that are not negative are compared as integers, which is quicker.
@
@   in    r0 Sides, r1 Edges, r2 rows, r3 how many rows    out   r0 how many edges are not too short
@   d0       the scale, and the limit          q8, q9   x and y of each edge's start, then of both ends
@   d1       the top row, and the shortest     q10, q11 along each edge; then its slopes as floats
@   r4       the bounds' columns               q12, q13 its slopes
@   r5       whether the rows are fresh        q14      whether it is long enough
@   q1       each edge's column, as a float    q15      its span, then the scale over that
begin neon_narrow
    push        {r4-r5}
    ldm         r0!, {r4, r12}
    add         r5, r4, #8
    vld2.32     {d16-d19}, [r4]
    vld2.32     {d4-d7}, [r5]
    vldmia      r0!, {d0-d1}
    ldm         r0, {r4, r5}
    cmp         r12, #0
    vsub.f32    q10, q8, q2
    vsub.f32    q11, q3, q9
    vadd.f32    q8, q8, q2
    vadd.f32    q9, q9, q3
    vmov        q2, q10
    vmov        q3, q11
    vbic.i32    q2, #0x80000000
    vbic.i32    q3, #0x80000000
    vdup.32     q14, d1[1]
    vadd.f32    q15, q2, q3
    vcgt.u32    q14, q15, q14
    beq         1f
    vmax.u32    q1, q2, q3                  @ a feathered edge spans its length times its width
    vmin.u32    q2, q2, q3
    vld1.32     {d24-d25}, [r12]
    vmov.f32    q3, #0.96875
    vmov.f32    q13, #0.390625
    vmul.f32    q1, q1, q3
    vmov.f32    q3, #1.5
    vmla.f32    q1, q2, q13
    vcgt.s32    q3, q12, q3
    vmul.f32    q1, q1, q12
    vbit        q15, q1, q3
1:  vrecpe.f32  q2, q15
    vrecps.f32  q15, q15, q2
    vmul.f32    q2, q2, d0[0]
    vmul.f32    q15, q15, q2
    vpadd.i32   d2, d28, d29
    vand        q15, q15, q14
    vpadd.i32   d2, d2, d2
    vmul.f32    q12, q11, q15
    vmul.f32    q13, q10, q15
    vmov.32     r0, d2[0]
    vcvt.s32.f32 q12, q12
    vcvt.s32.f32 q13, q13
    vcvt.f32.s32 q10, q12
    vcvt.f32.s32 q11, q13
    vmul.f32    q8, q8, q10
    vmla.f32    q8, q9, q11                 @ twice the slopes' product with the edge's middle
    vrecpe.f32  q2, q10
    vrecps.f32  q10, q10, q2
    vcvt.s32.f32 q9, q8
    vmov.i32    q3, #0
    vmov.i32    q15, #4096
    vmax.s32    q3, q3, q12
    vorr.i32    q15, #128
    vmul.f32    q10, q10, q2                @ 1 over the slope across
    vsub.i32    q15, q15, q3
    vshl.i32    q3, q3, #3
    vshr.s32    q9, q9, #1
    vadd.i32    q15, q15, q3                @ half a pixel, Edges::ROUNDING and Edges::rise
    vmovn.i32   d4, q12
    vsub.i32    q15, q15, q9
    vsli.32     q12, q13, #16
    vand        q13, q15, q14
    vmov.f32    q15, #0.5
    vdup.32     q1, d0[1]
    vst1.32     {d24-d27}, [r1]

@ Four rows a turn. Their columns are stepped in 256ths, from a float that cannot overflow.
@
@   q11      what a row takes from a column    q2       all ones for a left edge, then its limit
@   q12, q13 the same in 256ths, and twice it  q3       the same for a right edge
@   q15      what four rows take               d0, d1   the rows' first columns, and their ends
    vmla.f32    q1, q8, q15
    vmov        d5, d4
    vmls.f32    q1, q11, d1[0]
    vmul.f32    q11, q11, q10
    vmov.f32    q14, #1.0
    vcgt.s16    q3, q2, #0
    vclt.s16    q2, q2, #0
    vmla.f32    q14, q1, q10
    vmov.i16    q9, #0x8000
    vmvn        q2, q2
    vcvt.s32.f32 q12, q11, #8
    vmvn        q3, q3
    veor        q3, q3, q9                  @ the least for a right edge, and else the greatest
    vmvn        q9, q9
    veor        q2, q2, q9                  @ the greatest for a left edge, and else the least
    vmov.f32    q15, #4.0
    vqadd.s32   q13, q12, q12
    vmul.f32    q15, q15, q11
    vdup.16     d2, r4
    lsr         r4, r4, #16
    vdup.16     d3, r4
2:  vcvt.s32.f32 q8, q14, #8
    vsub.f32    q14, q14, q15
    vqsub.s32   q9, q8, q12
    vqsub.s32   q10, q8, q13
    vqsub.s32   q11, q9, q13
    vqshrn.s32  d16, q8, #8
    vqshrn.s32  d17, q9, #8
    vqshrn.s32  d18, q10, #8
    vqshrn.s32  d19, q11, #8
    vmin.s16    q10, q8, q2
    vmax.s16    q8, q8, q3
    vmin.s16    q11, q9, q2
    vmax.s16    q9, q9, q3
    vpmax.s16   d0, d20, d21
    vpmin.s16   d1, d16, d17
    vpmax.s16   d22, d22, d23
    vpmin.s16   d18, d18, d19
    cmp         r5, #0
    bne         3f
    vld2.16     {d2-d3}, [r2]
3:  vpmax.s16   d0, d0, d22
    vpmin.s16   d1, d1, d18
    subs        r3, r3, #4
    vmax.s16    d0, d0, d2
    vmin.s16    d1, d1, d3
    vst2.16     {d0-d1}, [r2]!
    bgt         2b
    rsb         r0, r0, #0
    pop         {r4-r5}
    bx          lr
end neon_narrow

@ Most rows have at most four blocks, so four are written whether they are needed or not.
@
@   in    r0 target, r1 rows, r2 RowList       out   r0 how many blocks
@   r0    next block to write                  r4    the row's next block
@   r1    next row                             r5    the row's pixels left
@   r2    rows left                            r6    width
@   r3    y << 16                              lr    the target's start
begin neon_list_blocks
    push        {r4-r9, lr}
    ldm         r2, {r2, r3, r6}
    mov         lr, r0
1:  ldrsh       r4, [r1], #2
    ldrsh       r5, [r1], #2
    usat        r4, #15, r4
    cmp         r5, r6
    movgt       r5, r6
    sub         r5, r5, r4
    add         r4, r4, r3
    add         r5, r5, #7
2:  add         r7, r4, #8
    add         r8, r4, #16
    add         r9, r4, #24
    cmp         r5, #39
    usat        r12, #15, r5, asr #3
    stm         r0, {r4, r7-r9}
    bgt         3f
    add         r0, r0, r12, lsl #2
    add         r3, r3, #0x10000
    subs        r2, r2, #1
    bgt         1b
    sub         r0, r0, lr
    lsr         r0, r0, #2
    pop         {r4-r9, pc}
3:  add         r0, r0, #16
    add         r4, r4, #32
    sub         r5, r5, #32
    b           2b
end neon_list_blocks
