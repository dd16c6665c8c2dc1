; The byte-code interpreter behind RST 28, and the operations that only move
; values or steer it.
;
; The address of the next code lives on the machine stack, so operations can
; use RST 28 themselves, and VAL and USR can do anything. An operation is an
; ordinary subroutine that keeps STKEND true. It is entered with
;   HL = the top value, DE = STKEND, B = BERG, C = its code.

; Make sure that a value can be pushed, or give report 4.
;   Out:      BC = NUMBER_SIZE
;   Changes:  F
section_room_for_number macro
room_for_number:
            ld   bc,NUMBER_SIZE
            push hl
            ld   l,NEEDS_BC+NUMBER_SIZE+8
            jp   check_l
            endm

; Run the byte codes that follow the RST 28, up to CALC_END.
;   In:       B goes to BERG, for comparisons, CALC_LOOP and CALC_CODE_IN_B
;   Out:      HL = the top value, DE = STKEND, B = BERG
section_calculator macro
calculator  proc
            local next_code,plain
            ld   a,b
            ld   (BERG),a
next_code:  pop  hl
calc_resume:                            ; HL = the next code
            ld   b,(hl)
            inc  hl
            push hl
            ld   hl,next_code
            push hl
calc_perform:                           ; B = a code
            ld   a,b
            ld   c,b
            or   a
            jp   p,plain
            rlca                        ; one of the four groups of 32 codes
            rlca
            rlca
            and  3
            add  a,CALC_PLAIN_CODES
plain:      ld   e,a
            ld   d,0
            ld   hl,calc_operations
            add  hl,de
            add  hl,de
            ld   e,(hl)
            inc  hl
            ld   d,(hl)
            push de
            ld   a,(BERG)
            ld   b,a
            endp

; Find the top of the stack.
;   Out:      HL = the top value, DE = STKEND
;   Changes:  F
calc_pointers:
            ld   hl,(STKEND)

; Go one value down the stack.
;   Out:      DE = the old HL, HL = the value below it
;   Changes:  F
calc_step_down:
            ex   de,hl
            ld   hl,-NUMBER_SIZE
            add  hl,de
            ret
            endm

section_calc_operations macro
calc_operations:
            dw   calc_jump_if,calc_swap,calc_drop,calc_subtract         ; $00
            dw   calc_multiply,calc_divide,calc_power,calc_or           ; $04
            dw   calc_and,calc_compare,calc_compare,calc_compare        ; $08
            dw   calc_compare,calc_compare,calc_compare,calc_add        ; $0C
            dw   calc_and,calc_compare,calc_compare,calc_compare        ; $10
            dw   calc_compare,calc_compare,calc_compare,calc_join       ; $14
            dw   calc_negate,calc_code,calc_val,calc_len                ; $18
            dw   calc_sin,calc_cos,calc_tan,calc_asn                    ; $1C
            dw   calc_acs,calc_atn,calc_ln,calc_exp                     ; $20
            dw   calc_int,calc_sqr,calc_sgn,calc_abs                    ; $24
            dw   calc_peek,calc_usr,calc_str,calc_chr                   ; $28
            dw   calc_not,calc_duplicate,calc_modulo,calc_jump          ; $2C
            dw   calc_literal,calc_loop,calc_is_negative,calc_is_positive ; $30
            dw   calc_end,calc_reduce_angle,calc_truncate,calc_perform  ; $34
            dw   calc_scale,calc_double,calc_less_one,calc_return       ; $38
            if $ != calc_operations+2*CALC_PLAIN_CODES
            .error The table of operations does not match CALC_PLAIN_CODES
            endif
            dw   calc_series,calc_constant,calc_store,calc_recall       ; $80 on
            endm

; The two ways out. On the machine stack are the way back to the interpreter,
; the address after the code, and the caller's own return address.
section_calc_return macro
calc_return:
            pop  af
calc_end:   pop  af
            ret
            endm

; y ->
;   Out:      Z if y was zero, no carry
section_calc_drop macro
calc_drop:  ld   (STKEND),hl
            ld   a,(hl)
            or   a
            ret
            endm

; The three jumps. Each finds its offset through the machine stack.
section_calc_loop macro
calc_loop:  dec  (iy+BERG-SYSTEM)
            jr   calc_jump_unless_zero
calc_jump_if:
            call calc_drop
            jr   calc_jump_unless_zero
calc_jump:  or   c
calc_jump_unless_zero proc
            local offset
            pop  hl
            pop  hl
            ld   a,1
            jr   z,offset
            ld   a,(hl)
offset:     ld   e,a
            rla
            sbc  a,a
            ld   d,a
            add  hl,de
            jp   calc_resume
            endp
            endm

; -> the packed number that follows the code
section_calc_literal macro
calc_literal:
            pop  hl
            pop  hl
            call calc_unpack
            jp   calc_resume
            endm

; Push a packed number (see PACKED). If its first byte has no exponent in it,
; the second byte is the exponent less PACKED_BIAS.
;   In:       HL = the packed number
;   Out:      HL = the byte after it
section_calc_unpack macro
calc_unpack proc
            local biased
            call room_for_number
            ex   de,hl
            ld   hl,(STKEND)
            push hl
            or   a
            call calc_truth             ; zeros, for a short mantissa
            ex   de,hl
            pop  de
            ld   a,(hl)
            rlca
            rlca
            and  3
            ld   c,a
            inc  c
            ld   a,(hl)
            inc  hl
            and  PACKED_EXPONENT
            jr   nz,biased
            ld   a,(hl)
            inc  hl
biased:     add  a,PACKED_BIAS
            ld   (de),a
            inc  de
            ldir
            ret
            endp
            endm

; x y -> y x
;   In:       HL = y
section_calc_swap macro
calc_swap   proc
            local next_byte
            call calc_step_down
            ld   b,NUMBER_SIZE
next_byte:  ld   c,(hl)
            ld   a,(de)
            ld   (hl),a
            ld   a,c
            ld   (de),a
            inc  de
            inc  hl
            djnz next_byte
            ret
            endp
            endm

; y -> y, copied to a memory
section_calc_store macro
calc_store: push hl
            ld   hl,(MEM)
            call calc_select
            ex   de,hl
            pop  hl
            ld   c,NUMBER_SIZE
            ldir
            ret
            endm

; -> a constant, or a memory
section_calc_constant macro
calc_constant:
            ld   hl,calc_constants
            jr   calc_push_selected
calc_recall:
            ld   hl,(MEM)
calc_push_selected:
            call calc_select

; y -> y y, or with HL elsewhere, a copy of that value
calc_duplicate:
            call room_for_number
            ldir
            ld   (STKEND),de
            ret
            endm

; Find the value that a code's low five bits choose from a row of them.
;   In:       HL = the row, C = the code
;   Out:      HL = the value, B = 0
section_calc_select macro
calc_select:
            ld   a,c
            and  $1F
            ld   c,a
            add  a,a
            add  a,a
            add  a,c
            ld   c,a
            ld   b,0
            add  hl,bc
            ret
            endm

section_calc_constants macro
calc_constants:
            db   $00,$00,$00,$00,$00    ; CALC_ZERO
            db   $81,$00,$00,$00,$00    ; CALC_ONE
            db   $80,$00,$00,$00,$00    ; CALC_HALF
            db   $81,$49,$0F,$DA,$A2    ; CALC_HALF_PI
            db   $84,$20,$00,$00,$00    ; CALC_TEN
            db   $98,$18,$96,$80,$00    ; CALC_TEN_MILLION
            db   $7F,$1A,$20,$9A,$85    ; CALC_LOG_2
            db   $80,$31,$72,$17,$F8    ; CALC_LN_2
            db   $81,$38,$AA,$3B,$29    ; CALC_INVERSE_LN_2
            db   $7E,$22,$F9,$83,$6E    ; CALC_INVERSE_TWO_PI
            db   $80,$4C,$CC,$CC,$CD    ; CALC_FOUR_FIFTHS
            db   $91,$00,$00,$80,$00    ; CALC_RND_MODULUS
            endm

; Copy a value, or give report 4 if there would be no room to push it.
;   In:       HL = the value, DE = where to
;   Out:      HL and DE just past each, BC = 0
section_copy_number macro
copy_number:
            call room_for_number
            ldir
            ret
            endm
