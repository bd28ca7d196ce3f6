; What the DOS programs share.
;
; `starwheel bake` writes a scene's values at the symbols whose names begin with patch_. It finds
; them in NASM's map, so the code round them is free to move.

VIDEO           equ 10h         ; BIOS services
KEYBOARD        equ 16h
TEXT_MODE       equ 03h
MODE_13H        equ 13h
SCREEN_SEGMENT  equ 0A000h
WIDTH           equ 320
HEIGHT          equ 200
DAC_INDEX       equ 3C8h        ; The next port takes red, green and blue, and steps the index.
VGA_STATUS      equ 3DAh
IN_RETRACE      equ 8
ESCAPE          equ 27

        cpu 386
        org 100h

; Waits for a retrace to begin, so that one retrace never serves two frames. BL carries the last
; reading from one use to the next. Changes AX and DX.
%macro wait_for_retrace 0
        mov dx, VGA_STATUS
%%poll: in al, dx
        and al, IN_RETRACE
        cmp al, bl
        xchg ax, bx
        jbe %%poll
%endmacro

; Takes the next key into AL, and its scan code into AH, or jumps if there is none.
%macro read_key_or_jump 1
        mov ah, 1
        int KEYBOARD
        jz %1
        mov ah, 0
        int KEYBOARD
%endmacro

%macro return_to_dos 0
        mov ax, TEXT_MODE
        int VIDEO
        ret
%endmacro
