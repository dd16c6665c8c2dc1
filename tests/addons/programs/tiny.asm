; A tape that ends inside the system variables, as the smallest machine code programs do. Its one
; BASIC line lies over D_FILE and VARS, and its display file ends in JP (HL).

D_FILE          equ $400C
NEWLINE         equ $76

                org  $4009
line:           nop                                 ; with the jump, a line's number and length
                jp   start
                db   $F9, $D4, $1C, $7E             ; RAND USR, and a number:
                db   $8F, $00, $12                  ; 16393, with E_LINE as its fraction
                dw   edit_line
                ds   15                             ; CH_ADD to S_TOP
                db   $FF, $FF, $FF, 55              ; LAST_K, debounce, MARGIN
                dw   line                           ; NXTLIN
                ds   9                              ; OLDPPC to SEED
                dw   $FFFF                          ; FRAMES
                ds   5                              ; COORDS to S_POSN
                db   $40                            ; CDFLAG: SLOW

start:          ld   hl,display
                ld   (D_FILE),hl
                jr   $

display:        db   NEWLINE
                db   $39, $2E, $33, $3E, NEWLINE    ; TINY
                jp   (hl)
                db   $80
edit_line:
