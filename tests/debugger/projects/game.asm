; Draws three bars on the screen. Both pasmo and sjasmplus assemble it.

D_FILE  equ $400C
BLOCK   equ $80
SPACE   equ 0
_9      equ $25                 ; the character, as many projects name it
BARS    equ 3

twice   macro register
        inc register
        inc register
        endm

        org 16514
start:  ld c,4
        ld b,BARS
bar:    push bc
        call draw
        call rest
        pop bc
        twice c
        twice c
        djnz bar
        if BARS > 5
        ld bc,0
        else
        ld bc,(lives)
        endif
        ret

lives:  db 3, 0
title:  db "A;B", 'C'
        ds 2
        include "draw.inc"
