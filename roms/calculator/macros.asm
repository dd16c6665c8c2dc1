; Assembler shorthand for the calculator's files.

; A number for CALC_LITERAL or CALC_SERIES, given as its five bytes. It is
; stored without the zeros that end its mantissa, behind a byte that holds the
; mantissa's length less 1 in bits 7-6 and the exponent less PACKED_BIAS.
PACKED_BIAS     equ $50
PACKED_EXPONENT equ $3F

PACKED      macro exponent,m1,m2,m3,m4
            if exponent <= PACKED_BIAS || exponent > PACKED_BIAS+PACKED_EXPONENT
            .error This exponent does not fit the short packed form
            endif
            if m4
            db   $C0+exponent-PACKED_BIAS,m1,m2,m3,m4
            else
            if m3
            db   $80+exponent-PACKED_BIAS,m1,m2,m3
            else
            if m2
            db   $40+exponent-PACKED_BIAS,m1,m2
            else
            db   exponent-PACKED_BIAS,m1
            endif
            endif
            endif
            endm

; Byte code: push a number, given as its five bytes.
CALC_PUSH   macro exponent,m1,m2,m3,m4
            db   CALC_LITERAL
            PACKED exponent,m1,m2,m3,m4
            endm

; Byte code: one of the three jumps, and its offset.
CALC_BRANCH macro jump,target
            db   jump
            db   target-$
            endm

; Wait about this many T-states. BASIC games have no clock but the interpreter,
; so where our method is much quicker than the original's we give the time back.
;   Changes:  B
CALC_PACE_STEP equ 51           ; T-states in a turn of calc_wait

CALC_PACE   macro t_states
            call calc_wait
            db   (t_states-CALC_PACE_STEP)/CALC_PACE_STEP
            endm
