; Moving numbers and strings on and off the calculator stack. A string is held
; there as its address and length.

; Push the string of BC characters at DE, unless only the syntax is being
; checked, and note that the value is a string.
;   Changes:  F, HL
section_stack_aedcb macro
stack_string:
            res  NUMERIC,(iy+FLAGS-SYSTEM)
            call only_when_running

; Push the five bytes A, E, D, C, B.
;   Changes:  F, HL
stack_aedcb:
            call room_for_operand
            ld   hl,(STKEND)
            ld   (hl),a
            inc  hl
            ld   (hl),e
            inc  hl
            ld   (hl),d
            inc  hl
            ld   (hl),c
            inc  hl
            ld   (hl),b
            inc  hl
            ld   (STKEND),hl
            ret
            endm

; As pop_aedcb, unless only the syntax is being checked.
section_pop_aedcb macro
pop_string: call only_when_running

; Pop five bytes into A, E, D, C, B: for a string, DE = text and BC = length.
;   Changes:  HL
pop_aedcb:  ld   hl,(STKEND)
            dec  hl
            ld   b,(hl)
            dec  hl
            ld   c,(hl)
            dec  hl
            ld   d,(hl)
            dec  hl
            ld   e,(hl)
            dec  hl
            ld   a,(hl)
            ld   (STKEND),hl
            ret
            endm

; Push the number that follows HL. `stack_unchecked` never gives report 4.
;   Out:      HL = its last byte
;   Changes:  F, BC, DE
section_stack_number macro
stack_number:
            call room_for_operand
stack_unchecked:
            ld   bc,NUMBER_SIZE
            inc  hl
            ld   de,(STKEND)
            ldir
            ld   (STKEND),de
            dec  hl
            ret
            endm

; Pop a number into the bytes that follow HL. `pop_into` pops C bytes.
;   Out:      DE = just past them
;   Changes:  F, BC, HL
section_pop_number macro
pop_number: ld   c,NUMBER_SIZE
pop_into:   ld   b,0
            inc  hl
            ex   de,hl
            ld   hl,(STKEND)
            and  a
            sbc  hl,bc
            ld   (STKEND),hl
            ldir
            ret
            endm

; Pop a number from 0 to 65535, rounded, or give report B.
;   Out:      BC = the number
;   Changes:  AF, DE, HL
section_pop_address macro
            local too_big
pop_address:
            call pop_to_bc
            jr   c,too_big
            ret  z
too_big:    report REPORT_RANGE
            endm

; Pop a number from -255 to 255, rounded, or give report B.
;   Out:      A = its magnitude; NZ and C = -1 if it is negative, or else C = 1
;   Changes:  B, DE, HL
section_pop_byte macro
            local signed
pop_byte:   call pop_to_a
            ld   c,1
            jr   z,signed
            ld   c,-1
signed:     ret  nc
            report REPORT_RANGE
            endm

; Pop two numbers as pop_byte does.
;   Out:      B = the top one, A = C = the other; D and E = their signs
;   Changes:  F, HL
section_pop_coordinates macro
pop_coordinates:
            call pop_byte
            ld   b,a
            push bc
            call pop_byte
            ld   e,c
            pop  bc
            ld   d,c
            ld   c,a
            ret
            endm
