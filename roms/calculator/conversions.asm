; Numbers in from program text and registers, and out to registers.

; Push the number written at CH_ADD, such as 12.5E-3. Any run of digits in it
; may be empty.
;   In:       A = the character at CH_ADD
;   Out:      A = the first character after the number, with CH_ADD on it
section_stack_literal macro
stack_literal proc
            local place,next_decimal,exponent,skip_sign,power
place       equ  0                      ; the memory for .1, .01 and so on
            push bc             ; as deep in the stack as the power is
            call stack_integer
            pop  bc
            cp   CH_POINT
            jr   nz,exponent
            needs 25
            rst  RST_CALCULATE
            db   CALC_ONE,CALC_STORE+place,CALC_DROP,CALC_END
next_decimal:
            rst  RST_NEXT_CHAR
            call decimal_stack_digit
            jr   nc,exponent
            needs 30
            rst  RST_CALCULATE
            db   CALC_RECALL+place,CALC_TEN,CALC_DIVIDE,CALC_STORE+place
            db   CALC_MULTIPLY,CALC_ADD,CALC_END
            jr   next_decimal

exponent:   cp   CH_E
            ret  nz
            rst  RST_NEXT_CHAR
            ld   b,CALC_ABS             ; what the power's sign does to it
            cp   CH_PLUS
            jr   z,skip_sign
            cp   CH_MINUS
            jr   nz,power
            ld   b,CALC_NEGATE
skip_sign:  rst  RST_NEXT_CHAR
power:      push bc
            call stack_integer
            pop  bc
            rst  RST_CALCULATE
            db   CALC_CODE_IN_B,CALC_SCALE,CALC_END
            rst  RST_THIS_CHAR
            ret
            endp
            endm

; The waiting half of CALC_PACE. The byte after the call is the number of turns.
;   Changes:  B
section_calc_wait macro
            local turn
calc_wait:  ex   (sp),hl
            ld   b,(hl)
            inc  hl
            ex   (sp),hl
turn:       ex   (sp),hl
            ex   (sp),hl
            djnz turn
            ret
            endm

; Push A, or BC, as an unsigned whole number.
;   Out:      HL = the number, DE = STKEND, no carry; IY = SYSTEM, which is how
;             machine code that has used IY gets it back
;   Changes:  no memory
section_stack_a macro
stack_a:    ld   c,a
            ld   b,0
stack_bc    proc
            local convert
            ld   iy,SYSTEM
            needs 23
            call convert
            call calc_pointers
            or   a
            ret

convert:    push bc
            ld   b,0                    ; the sign, for float_finish
            exx
            ex   (sp),hl                ; HL' is saved, as float_finish expects
            ex   de,hl
            ld   a,d
            or   e
            jp   z,float_zero
            xor  a
            ld   h,a
            ld   l,a
            ld   bc,FLOAT_WORD
            jp   float_finish
            endp
            endm

; Push the value of the digits at CH_ADD, which is 0 if there are none.
;   In:       A = the character at CH_ADD
;   Out:      A = the first character after the digits, with CH_ADD on it
;   Changes:  no memory
section_stack_integer macro
stack_integer proc
            local next_digit
            push af
            rst  RST_CALCULATE
            db   CALC_ZERO,CALC_END
            pop  af
next_digit: call decimal_stack_digit
            ret  nc
            needs 23
            rst  RST_CALCULATE
            db   CALC_SWAP,CALC_TEN,CALC_MULTIPLY,CALC_ADD,CALC_END
            CALC_PACE 2800
            rst  RST_NEXT_CHAR
            jr   next_digit
            endp
            endm

; Push a character's value, if it is a digit.
;   In:       A = the character
;   Out:      carry if it was pushed; otherwise A is kept
section_decimal_stack_digit macro
decimal_stack_digit:
            cp   CH_0+10
            ret  nc
            cp   CH_0
            ccf
            ret  nc
            sub  CH_0
            call stack_a
            scf
            ret
            endm

; The string y -> the code of its first character, or 0 if it is empty
section_calc_code macro
            local have_code
calc_code:  call pop_aedcb
            ld   a,b
            or   c
            jr   z,have_code
            ld   a,(de)
            jr   have_code

; y -> the byte at that address
calc_peek:  call pop_address
hook_peek:  ld   a,(bc)
have_code:  jp   stack_a
            endm

; The string y -> its length
section_calc_len macro
calc_len:   call pop_aedcb
            jp   stack_bc
            endm

; Pop a number, and round its magnitude to a whole one.
;   Out:      BC = the magnitude, A = C; carry if it is over 65535;
;             NZ if the number was negative; HL = the new top value, DE = STKEND
;   Changes:  no memory, and none of the alternate set
section_pop_to_bc macro
pop_to_bc:  call float_pop_word
float_deliver_word:
            push de
            push af
            call calc_pointers
            pop  af
            bit  7,b
            pop  bc
            ld   a,c
            ret
            endm

; The work of pop_to_bc.
;   Out:      DE = the magnitude, carry if it is over 65535; bit 7 of B = sign
section_float_pop_word macro
float_pop_word proc
            local shift,round
            call float_pop
            ld   a,FLOAT_WORD
            sub  c                      ; places to shift
            ret  c
            jr   z,round
            cp   17
            jr   c,shift
            ld   de,0
            ret
shift:      srl  d
            rr   e
            rr   h
            dec  a
            jr   nz,shift
round:      rl   h                      ; the half
            ex   de,hl
            ld   de,0
            adc  hl,de
            ex   de,hl
            ret
            endp
            endm

; Pop a number to A as pop_to_a does, but let 255 stand for anything larger.
;   Out:      A = the magnitude; NZ if the number was negative; HL = top value
section_float_pop_limited macro
float_pop_limited:
            call pop_to_a
            ret  nc
            ld   a,255
            ret
            endm

; As pop_to_bc, but with carry if the magnitude is over 255.
section_pop_to_a macro
            local deliver
pop_to_a:   call float_pop_word
            jr   c,deliver
            xor  a
            cp   d
deliver:    jp   float_deliver_word
            endm
