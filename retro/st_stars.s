* Plays a table in the layout "st" on a low-resolution Atari ST screen.
* At each vertical blank, erase the frame that this screen last showed, then draw the next.
*
* Both routines take:
*   a0    a frame's records, and leave it at the next frame's
*   a1    the screen
*   d0.w  the number of stars, minus 1
* They change d0 to d2. A hidden star has an empty mask, and so needs no test.

erase_stars:
        move.w  (a0),d1                 ; the word's offset
        addq.l  #4,a0
        clr.w   0(a1,d1.w)
        dbra    d0,erase_stars
        rts

draw_stars:
        move.w  (a0)+,d1
        move.w  (a0)+,d2                ; the pixel's bit
        or.w    d2,0(a1,d1.w)
        dbra    d0,draw_stars
        rts
