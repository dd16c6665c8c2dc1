; Comparing and making strings. New strings are made in the workspace.

; Pop the strings y and x, and find which comes first by character codes.
;   Out:      Z if they are equal, else carry if x comes first
section_calc_order_strings macro
calc_order_strings proc
            local next_character,y_ended,decided
            needs 9
            CALC_PACE 1350
            call pop_aedcb
            push bc
            push de
            call pop_aedcb              ; x is DE, with BC characters to go
            pop  hl                     ; y is HL, with its count on the stack
next_character:
            ex   (sp),hl
            ld   a,h
            or   l
            dec  hl
            ex   (sp),hl
            jr   z,y_ended
            ld   a,b
            or   c
            sub  1
            jr   c,decided
            dec  bc
            ld   a,(de)
            cp   (hl)
            inc  de
            inc  hl
            jr   z,next_character
            jr   decided
y_ended:    or   b
            or   c
decided:    pop  hl
            ret
            endp
            endm

; x y -> the string x followed by the string y
section_calc_join macro
calc_join:  CALC_PACE 1200
            call pop_aedcb
            push de
            push bc
            call pop_aedcb
            pop  hl
            push hl
            push de
            push bc
            add  hl,bc
            sbc  a,a                    ; a length that wraps must not fit
            or   h
            ld   b,a
            ld   c,l
            push bc             ; for the original's depth of stack
            call calc_new_string
            pop  bc
            pop  bc
            pop  hl
            call copy_bytes
            pop  bc
            pop  hl
            jp   copy_bytes
            endm

; Push a new string, for the caller to fill in.
;   In:       BC = its length
;   Out:      DE = its first byte; BC is kept
section_calc_new_string macro
calc_new_string:
            rst  RST_WORKSPACE
            call stack_aedcb    ; not JP, for the original's depth of stack
            ret
            endm

; y -> y as PRINT would show it. The number is printed to a row in the workspace.
; Within LPRINT it goes to the printer instead, as on the original, and the
; string is empty.
section_calc_str macro
calc_str:   ld   bc,1
            rst  RST_WORKSPACE
            ld   a,NEWLINE
            ld   (de),a
            ld   hl,(DF_CC)
            push hl
            ld   hl,(S_POSN)
            push hl
            push de
            ld   (DF_CC),de
            ld   e,d            ; $40 or more: not the end of a row or the screen
            ld   (S_POSN),de
            call print_number
            pop  de
            ld   hl,(DF_CC)
            call measure_range
            ex   de,hl
            pop  hl
            ld   (S_POSN),hl
            pop  hl
            ld   (DF_CC),hl
            jp   stack_string
            endm

; y -> a string of the one character whose code is y
section_calc_chr macro
calc_chr:   CALC_PACE 1200
            call pop_byte
            jp   nz,out_of_range
            push af
            ld   bc,1
            call calc_new_string
            pop  af
            ld   (de),a
            ret
            endm
