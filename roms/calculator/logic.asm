; Signs, truth values and comparisons. Each operation is entered with HL on the
; top value, y. Any number but zero is true.

; y -> -1, 0 or 1
section_calc_sgn macro
calc_sgn:   ld   a,(hl)
            or   a
            ret  z
            inc  hl
            ld   c,(hl)
            dec  hl
            push hl
            scf
            call calc_truth
            pop  hl
            bit  7,c
            ret  z

; y -> -y. There is no minus zero.
calc_negate:
            ld   a,(hl)
            or   a
            ret  z
            inc  hl
            ld   a,(hl)
            xor  FLOAT_SIGN
            ld   (hl),a
            ret
            endm

; y -> y without its sign
section_calc_abs macro
calc_abs:   inc  hl
            res  7,(hl)
            ret
            endm

; x y -> 1 if y is true, else x
section_calc_or macro
calc_or:    call calc_drop
            ret  z
            scf
            jr   calc_truth_on_top

; x y -> x if y is true, else five zeros, which are also an empty string
calc_and:   call calc_drop
            ret  nz
calc_truth_on_top:
            push af
            call calc_pointers
            pop  af
            jr   calc_truth

; y -> 1 if y is zero, else 0
calc_not:   ld   a,(hl)
            cp   1
            jr   calc_truth

; y -> 1 if y is below zero, else 0
calc_is_negative:
            inc  hl
            ld   a,(hl)
            dec  hl
            rla
            jr   calc_truth

; y -> 1 if y is above zero, else 0
calc_is_positive:
            inc  hl
            ld   a,(hl)
            dec  hl
            cp   FLOAT_SIGN
            jr   nc,calc_truth
            xor  a
            cp   (hl)

; Write 1 or 0 as the top value of the stack.
;   In:       HL = its place; carry for 1
;   Out:      STKEND is just past it
;   Changes:  AF, B, HL
calc_truth  proc
            local next_byte
            sbc  a,a
            and  FLOAT_ONE
            ld   b,NUMBER_SIZE
next_byte:  ld   (hl),a
            inc  hl
            xor  a
            djnz next_byte
            ld   (STKEND),hl
            ret
            endp

; x y -> 1 or 0: any of the twelve comparisons. Numbers are compared by
; subtracting, with its rounding, so the order of the operands matters.
;   In:       B = the comparison's code
calc_compare proc
            local IF_ZERO,IF_BELOW,IF_ABOVE,REVERSED,STRING_BIT
            local tests,difference,below,zero
IF_ZERO     equ  %001                   ; the differences that make a test true
IF_BELOW    equ  %010
IF_ABOVE    equ  %100
REVERSED    equ  $80                    ; the difference is y-x
STRING_BIT  equ  4                      ; of the code
            ld   a,b
            and  7
            add  a,low (tests-1)
            ld   e,a
            adc  a,high (tests-1)
            sub  e
            ld   d,a
            ld   a,(de)
            push af
            push bc
            rla
            call c,calc_swap
            pop  bc
            call difference
            pop  bc
            jr   z,zero
            jr   c,below
            rr   b
below:      rr   b
zero:       rr   b
            ld   hl,(STKEND)
            jr   calc_truth

; Pop both. Out: Z if their difference is zero, else carry if it is below zero.
difference: bit  STRING_BIT,b
            jp   nz,calc_order_strings
            rst  RST_CALCULATE
            db   CALC_SUBTRACT,CALC_END
            call calc_drop
            inc  hl
            ld   a,(hl)
            rla
            ret

tests:      db   IF_BELOW|IF_ZERO               ; <=
            db   IF_BELOW|IF_ZERO|REVERSED      ; >=
            db   IF_BELOW|IF_ABOVE              ; <>
            db   IF_ABOVE                       ; >
            db   IF_ABOVE|REVERSED              ; <
            db   IF_ZERO                        ; =
            endp
            endm
