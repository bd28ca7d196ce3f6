; The spiral's keys, at most one a frame. They change the operands of the code above.

LEFT            equ 'K'         ; Scan codes. As in the original, these capitals work too.
RIGHT           equ 'M'
UP              equ 'H'
DOWN            equ 'P'
SYSTEM          equ 15h
WAIT_A_WHILE    equ 86h         ; For CX:DX microseconds.

        read_key_or_jump frame
        test al, al
        jnz speed_keys
        mov al, ah

speed_keys:
        mov ah, 0
        cmp al, ' '
        je .set
        mov ah, [patch_speed]
        inc ah
        cmp al, RIGHT
        je .limit
        sub ah, 2
        cmp al, LEFT
        jne picture_keys
.limit: mov al, ah
        sub al, -10             ; One unsigned comparison tests both ends of the range.
patch_least_speed equ $ - 1
        cmp al, 20
patch_speed_span equ $ - 1
        ja next_frame
.set:   mov [patch_speed], ah
next_frame:
        jmp frame

picture_keys:
        mov dx, 1
        cmp al, UP
        je .scale
        neg dx
        cmp al, DOWN
        je .scale
        mov ah, RED
        cmp al, 'r'
        je .toggle
        mov ah, GREEN
        cmp al, 'g'
        je .toggle
        mov ah, BLUE
        cmp al, 'b'
        je .toggle
        cmp al, ESCAPE
        je quit
        sub al, '0'
        cmp al, 9
        ja next_frame
        mov [patch_arms], al
        jmp rest

.scale: add dx, [patch_scale]
        jz next_frame           ; Past either end.
        mov [patch_scale], dx
        jmp rest

.toggle:
        xor [patch_channels], ah

; These keys change the whole screen at once, so one that is held down would strobe.
rest:   mov cl, 6               ; 0.39 seconds
patch_rest equ $ - 1
        xor dx, dx
        mov ah, WAIT_A_WHILE
        int SYSTEM
        jmp paint

quit:   return_to_dos

patch_arms:
        dw 3
