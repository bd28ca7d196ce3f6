; The Outlaw Triad starfield for DOS, quirks included. It must fit in 256 bytes.

%include "vga.inc"

LENS            equ 256
SHADES          equ 16

struc star
.x:     resw 1
.y:     resw 1
.z:     resw 1
.last:  resw 1                  ; The pixel that it drew last.
endstruc

        mov ax, MODE_13H
        int VIDEO
        push SCREEN_SEGMENT
        pop es

; Black, then greys from 63 down in fours, then black to the end.
        mov dx, DAC_INDEX
        xor ax, ax
        out dx, al
        inc dx
        mov cx, 256
        mov ah, 67
shade:  times 3 out dx, al
        sub ah, 4
        ja .lit
        mov ah, 0
.lit:   mov al, ah
        loop shade

        mov bp, 1996            ; The generator's state.
patch_seed equ $ - 2
        mov di, first_spawn
        call each_star

frame:  wait_for_retrace
        push bx
        mov di, update
        call each_star
        pop bx
        read_key_or_jump frame
        cmp al, ESCAPE
        jne frame
        return_to_dos

; Calls DI with SI at each star in turn.
each_star:
        mov si, stars
        mov cx, 250
patch_count equ $ - 2
.next:  push cx
        call di
        pop cx
        add si, star_size
        loop .next
        ret

update: cmp word [si + star.z], 0
        jle spawn
        mov bx, [si + star.last]
        mov byte [es:bx], 0
        mov ax, [si + star.y]
        call project
        add ax, HEIGHT / 2
        cmp ax, HEIGHT
        jae spawn
        imul bx, ax, WIDTH
        mov ax, [si + star.x]
        call project
        add ax, WIDTH / 2
        cmp ax, WIDTH
        jae spawn
        add bx, ax
        mov [si + star.last], bx
        mov ax, [si + star.z]
        shr ax, 4
        cmp al, SHADES
        jbe .plot
        mov al, SHADES
.plot:  mov [es:bx], al
        sub word [si + star.z], byte 1
patch_speed equ $ - 1
        ret

project:
        mov dx, LENS
        imul dx
        idiv word [si + star.z]
        ret

first_spawn:
        and word [si + star.last], 0
spawn:  mov bx, WIDTH
        call random
        mov [si + star.x], dx
        mov bx, HEIGHT
        call random
        mov [si + star.y], dx
        mov word [si + star.z], 256
patch_start_depth equ $ - 2
        ret

; DX = a number from -BX / 2 up to but not including BX / 2.
random: lea ax, [bp + 1234]
        xor al, ah
        rol ah, 1
        add ax, 4321
        ror al, 1
        xor ah, al
        mov bp, ax
        xor dx, dx
        div bx
        shr bx, 1
        sub dx, bx
        ret

stars:                          ; The table lies in the free memory after the program.
