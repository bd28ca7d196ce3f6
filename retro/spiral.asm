; The k29 spiral for DOS: a picture that is painted once, under a palette that turns.
; With -DKEYS it must fit in 256 bytes, and without in 128.

%include "vga.inc"

RED             equ 80h
GREEN           equ 40h
BLUE            equ 20h
END_MARK        equ 10h         ; Shifted out after the channels, which leaves zero.

        mov ax, MODE_13H
        int VIDEO
        mov si, SCREEN_SEGMENT
        mov es, si              ; DS:SI is free memory, through which numbers pass to the FPU.
        fninit
        mov bp, 0               ; The palette entry at which the ramp starts.
patch_ramp_start equ $ - 2

; index = (u * u + v * v) / scale + nearest(atan2(v, u) * arms * 40.75)
paint:  xor cx, cx              ; 65,536 pixels cover the screen wherever DI starts.
.pixel: mov ax, di
        xor dx, dx
        mov bx, WIDTH
        div bx
        sub ax, HEIGHT / 2 - 1  ; v
        mov [si], ax
        fild word [si]
        imul al
        xchg ax, bx
        xchg ax, dx
        sub ax, WIDTH / 2 - 1   ; u
        mov [si], ax
        fild word [si]
        imul ax                 ; Also clears DX for the division.
        add ax, bx
        mov bx, 13
patch_scale equ $ - 2
        div bx
        fpatan
        fmul dword [patch_entries_per_radian]
%ifdef KEYS
        fimul word [patch_arms]
%endif
        fistp word [si]
        add al, [si]
        stosb
        loop .pixel
%ifdef KEYS
        mov bl, IN_RETRACE      ; So that a repaint is followed by a whole new retrace.
%endif

frame:  wait_for_retrace
        mov dl, DAC_INDEX & 0FFh
        xchg ax, bp
        add al, 1
patch_speed equ $ - 1
        out dx, al              ; The ramp never changes: the DAC's index wraps round.
        xchg ax, bp
        inc dx
        mov ch, 1               ; 256 entries, since CX is 0.
.entry: mov al, cl
        cbw
        xor ah, al              ; Folds the count: up to 127, and down again.
        shr ah, 1
        mov bh, GREEN | END_MARK
patch_channels equ $ - 1
        add bh, bh
.channel:
        sbb al, al
        and al, ah
        out dx, al
        add bh, bh
        jnz .channel
        loop .entry

%ifdef KEYS
    %include "spiral_keys.inc"
%else
KEYBOARD_DATA   equ 60h
ESCAPE_SCAN     equ 1

        in al, KEYBOARD_DATA
        add al, al              ; Drops the release bit, so that a quick tap is not missed.
        cmp al, ESCAPE_SCAN * 2
        jne frame
        return_to_dos
%endif

patch_entries_per_radian:       ; Without keys, times the arms.
        dd 40.75
