* Plays a table in the layout "bubbles" on a low-resolution Atari ST screen.
* At each vertical blank, erase the frame that this screen last showed, then draw the next.
*
* Both routines take:
*   a0    a frame's records, and leave it at the next frame's
*   a1    the screen
*   a2    the sprites, for drawing
*   d0.w  the number of bubbles, minus 1
* They change d0 to d3, a3 and a4, and leave planes 2 and 3 alone.
*
* A bubble covers two columns of 16 pixels. One that is not shifted covers only the first, and its
* second may lie off the screen.

ROW_BYTES       equ     160
COLUMN_BYTES    equ     8
BUBBLE_ROWS     equ     16
TO_NEXT_COLUMN  equ     COLUMN_BYTES-BUBBLE_ROWS*ROW_BYTES

erase_bubbles:
        move.w  (a0)+,d1                ; the offset
        move.w  (a0)+,d2                ; the shift, or -1 if hidden
        bmi.s   erase_next
        lea     0(a1,d1.w),a3
        beq.s   erase_last              ; lea keeps the flags
        bsr.s   erase_column
erase_last:
        bsr.s   erase_column
erase_next:
        dbra    d0,erase_bubbles
        rts

erase_column:
        moveq   #BUBBLE_ROWS-1,d3
erase_row:
        clr.l   (a3)                    ; planes 0 and 1
        lea     ROW_BYTES(a3),a3
        dbra    d3,erase_row
        lea     TO_NEXT_COLUMN(a3),a3
        rts

draw_bubbles:
        move.w  (a0)+,d1
        move.w  (a0)+,d2
        bmi.s   draw_next
        lea     0(a1,d1.w),a3
        lsl.w   #7,d2                   ; 128 bytes a shift
        lea     0(a2,d2.w),a4
        beq.s   draw_last
        bsr.s   draw_column
draw_last:
        bsr.s   draw_column
draw_next:
        dbra    d0,draw_bubbles
        rts

draw_column:
        moveq   #BUBBLE_ROWS-1,d3
draw_row:
        move.l  (a4)+,d1
        or.l    d1,(a3)
        lea     ROW_BYTES(a3),a3
        dbra    d3,draw_row
        lea     TO_NEXT_COLUMN(a3),a3
        rts
