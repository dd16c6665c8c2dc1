; The mathematical functions, mostly in byte code. Every step rounds, so the
; formulas are followed to the letter: a tidier one would give other last bits.
; Each operation is entered with HL on the top value, y.

; y -> y+y
section_calc_double macro
calc_double:
            rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_ADD,CALC_RETURN
            endm

; y -> y-1
section_calc_less_one macro
calc_less_one:
            rst  RST_CALCULATE
            db   CALC_ONE,CALC_SUBTRACT,CALC_RETURN
            endm

; x y -> x-y*q q, where q = INT (x/y). A negative q gives a wrong remainder, as
; on the original, because INT has then used the memory that held y.
section_calc_modulo macro
calc_modulo:
            rst  RST_CALCULATE
            db   CALC_STORE+0,CALC_DROP,CALC_DUPLICATE
            db   CALC_RECALL+0,CALC_DIVIDE,CALC_INT             ; x q
            db   CALC_DUPLICATE,CALC_RECALL+0,CALC_MULTIPLY     ; x q y*q
            db   CALC_SWAP,CALC_STORE+0,CALC_DROP
            db   CALC_SUBTRACT,CALC_RECALL+0,CALC_RETURN
            endm

; z -> the Chebyshev series of the packed coefficients that follow the code, by
; Clenshaw's recurrence. With b and c starting at 0, each coefficient A does
;   d = c;  c = b;  b = c*(z+z) - d + A
; and the result is b - d. The running b stays on the stack.
section_calc_series macro
calc_series proc
            local twice_z,term_c,term_d,next_term
twice_z     equ  0                      ; memories
term_c      equ  1
term_d      equ  2
            needs 31
            pop  hl             ; the coefficients are now on top
            ld   a,c
            and  $1F
            ld   b,a
            rst  RST_CALCULATE
            db   CALC_DOUBLE,CALC_STORE+twice_z,CALC_DROP
            db   CALC_ZERO,CALC_STORE+term_c,CALC_END
next_term:  rst  RST_CALCULATE
            db   CALC_RECALL+term_c,CALC_STORE+term_d,CALC_DROP
            db   CALC_STORE+term_c,CALC_RECALL+twice_z,CALC_MULTIPLY
            db   CALC_RECALL+term_d,CALC_SUBTRACT,CALC_END
            pop  hl
            push bc
            call calc_unpack
            ex   (sp),hl
            ld   b,h
            rst  RST_CALCULATE
            db   CALC_ADD,CALC_END
            djnz next_term
            rst  RST_CALCULATE
            db   CALC_RECALL+term_d,CALC_SUBTRACT,CALC_END
            pop  hl
            jp   calc_resume
            endp
            endm

; y -> LN y. With y = f * 2**n and f from 0.8 to 1.6, that is n * LN 2 + LN f.
section_calc_ln macro
calc_ln     proc
            local positive,split
            rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_IS_POSITIVE
            CALC_BRANCH CALC_JUMP_IF,positive
            db   CALC_END
            report REPORT_ARGUMENT
positive:   db   CALC_END
            ld   a,(hl)
            ld   (hl),FLOAT_HALF
            push af
            rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_FOUR_FIFTHS,CALC_SUBTRACT
            db   CALC_IS_POSITIVE,CALC_DROP,CALC_END
            pop  bc
            ld   a,(de)
            or   a
            jr   nz,split
            inc  (hl)
            dec  b
split:      ld   a,b
            call stack_a
            rst  RST_CALCULATE
            CALC_PUSH $88,$00,0,0,0     ; 128
            db   CALC_SUBTRACT,CALC_LN_2,CALC_MULTIPLY,CALC_SWAP
            db   CALC_HALF,CALC_SUBTRACT,CALC_HALF,CALC_SUBTRACT    ; u = f-1
            db   CALC_DUPLICATE
            CALC_PUSH $82,$20,0,0,0     ; 2.5
            db   CALC_MULTIPLY,CALC_HALF,CALC_SUBTRACT
            db   CALC_SERIES+12
            PACKED $61,$AC,$00,$00,$00
            PACKED $64,$09,$00,$00,$00
            PACKED $66,$DA,$A5,$00,$00
            PACKED $69,$30,$C5,$00,$00
            PACKED $6C,$90,$AA,$00,$00
            PACKED $6E,$70,$6F,$61,$00
            PACKED $71,$CB,$DA,$96,$00
            PACKED $74,$31,$9F,$B4,$00
            PACKED $77,$A0,$FE,$5C,$FC
            PACKED $7A,$1B,$43,$CA,$36
            PACKED $7D,$A7,$9C,$7E,$5E
            PACKED $80,$6E,$23,$80,$93
            db   CALC_MULTIPLY,CALC_ADD,CALC_RETURN
            endp
            endm

; y -> SQR y, which is y ** 1/2
section_calc_power macro
calc_sqr:   rst  RST_CALCULATE
            db   CALC_DUPLICATE
            CALC_BRANCH CALC_JUMP_IF,calc_root
            db   CALC_RETURN

; x y -> x ** y, which is EXP (y * LN x) even for a whole y
calc_power  proc
            local nonzero,infinite
            rst  RST_CALCULATE
            db   CALC_SWAP,CALC_DUPLICATE
            CALC_BRANCH CALC_JUMP_IF,nonzero
            db   CALC_DROP,CALC_DUPLICATE,CALC_IS_NEGATIVE
            CALC_BRANCH CALC_JUMP_IF,infinite
            db   CALC_NOT,CALC_RETURN   ; 0**0 is 1
infinite:   db   CALC_ZERO,CALC_ZERO,CALC_ZERO ; as much memory as the original needs
            db   CALC_DIVIDE    ; report 6
calc_root:  db   CALC_HALF,CALC_SWAP
nonzero:    db   CALC_LN,CALC_MULTIPLY,CALC_END
            endp

; y -> EXP y. With y / LN 2 = n + f and n whole, that is 2**f * 2**n.
calc_exp    proc
            local whole,downwards,vanishes
whole       equ  3                      ; a memory that the series leaves alone
            rst  RST_CALCULATE
            db   CALC_INVERSE_LN_2,CALC_MULTIPLY
            db   CALC_DUPLICATE,CALC_INT,CALC_STORE+whole,CALC_SUBTRACT
            db   CALC_DOUBLE,CALC_LESS_ONE
            db   CALC_SERIES+8
            PACKED $63,$36,$00,$00,$00
            PACKED $68,$65,$66,$00,$00
            PACKED $6D,$78,$65,$40,$00
            PACKED $72,$60,$32,$C9,$00
            PACKED $77,$21,$F7,$AF,$24
            PACKED $7B,$2F,$B0,$B0,$14
            PACKED $7E,$7E,$BB,$94,$58
            PACKED $81,$3A,$7E,$F8,$CF
            db   CALC_RECALL+whole,CALC_END
            call float_pop_limited
            jr   nz,downwards
            add  a,(hl)
            ld   (hl),a
            ret  nc
            jp   float_overflow
downwards:  ld   b,a
            ld   a,(hl)
            sub  b
            ld   (hl),a
            jr   z,vanishes
            ret  nc
vanishes:   or   a
            jp   calc_truth
            endp
            endm

; An angle in radians -> the angle from -1 to 1 quarter turns with the same sine.
;   Out:      memory 0 is true if the angle was mirrored, so that its cosine has
;             changed sign
section_calc_reduce_angle macro
calc_reduce_angle proc
            local mirror
            rst  RST_CALCULATE
            db   CALC_INVERSE_TWO_PI,CALC_MULTIPLY
            db   CALC_DUPLICATE,CALC_HALF,CALC_ADD,CALC_INT,CALC_SUBTRACT
            db   CALC_DOUBLE,CALC_DOUBLE                    ; from -2 to 2
            db   CALC_DUPLICATE,CALC_ABS,CALC_LESS_ONE
            db   CALC_DUPLICATE,CALC_IS_POSITIVE,CALC_STORE+0
            CALC_BRANCH CALC_JUMP_IF,mirror
            db   CALC_DROP,CALC_RETURN
mirror:     db   CALC_LESS_ONE,CALC_SWAP,CALC_SGN,CALC_MULTIPLY
            db   CALC_NEGATE,CALC_RETURN
            endp
            endm

; y -> COS y, as the sine of what is left of a quarter turn
section_calc_cos macro
calc_cos:   rst  RST_CALCULATE
            db   CALC_REDUCE_ANGLE,CALC_ABS,CALC_LESS_ONE,CALC_RECALL+0
            CALC_BRANCH CALC_JUMP_IF,calc_reduced_sine
            db   CALC_NEGATE
            CALC_BRANCH CALC_JUMP,calc_reduced_sine

; y -> SIN y
calc_sin:   rst  RST_CALCULATE
            db   CALC_REDUCE_ANGLE
calc_reduced_sine:
            db   CALC_DUPLICATE,CALC_DUPLICATE,CALC_MULTIPLY
            db   CALC_DOUBLE,CALC_LESS_ONE
            db   CALC_SERIES+6
            PACKED $64,$E6,$00,$00,$00
            PACKED $6C,$1F,$0B,$00,$00
            PACKED $73,$8F,$38,$EE,$00
            PACKED $79,$15,$63,$BB,$23
            PACKED $7E,$92,$0D,$CD,$ED
            PACKED $81,$23,$5D,$1B,$EA
            db   CALC_MULTIPLY,CALC_RETURN
            endm

; y -> TAN y
section_calc_tan macro
calc_tan:   rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_SIN,CALC_SWAP,CALC_COS,CALC_DIVIDE
            db   CALC_RETURN
            endm

; y -> ATN y. From a size of 1 upwards, that is ATN (-1/y) plus or minus PI/2.
section_calc_atn macro
calc_atn    proc
            local small,series
            ld   a,(hl)
            cp   FLOAT_ONE
            jr   c,small
            rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_SGN,CALC_HALF_PI,CALC_MULTIPLY,CALC_SWAP
            db   CALC_ONE,CALC_SWAP,CALC_DIVIDE,CALC_NEGATE
            CALC_BRANCH CALC_JUMP,series
small:      rst  RST_CALCULATE
            db   CALC_ZERO,CALC_SWAP
series:     db   CALC_DUPLICATE,CALC_DUPLICATE,CALC_MULTIPLY
            db   CALC_DOUBLE,CALC_LESS_ONE
            db   CALC_SERIES+12
            PACKED $60,$B2,$00,$00,$00
            PACKED $63,$0E,$00,$00,$00
            PACKED $65,$E4,$8D,$00,$00
            PACKED $68,$39,$BC,$00,$00
            PACKED $6B,$98,$FD,$00,$00
            PACKED $6E,$00,$36,$75,$00
            PACKED $70,$DB,$E8,$B4,$00
            PACKED $73,$42,$C4,$00,$00
            PACKED $76,$B5,$09,$36,$BE
            PACKED $79,$36,$73,$1B,$5D
            PACKED $7C,$D8,$DE,$63,$BE
            PACKED $80,$61,$A1,$B3,$0C
            db   CALC_MULTIPLY,CALC_ADD,CALC_RETURN
            endp
            endm

; y -> ASN y, which is twice ATN (y / (SQR (1-y*y) + 1))
section_calc_asn macro
calc_asn:   rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_DUPLICATE,CALC_MULTIPLY
            db   CALC_LESS_ONE,CALC_NEGATE,CALC_SQR,CALC_ONE,CALC_ADD
            db   CALC_DIVIDE,CALC_ATN,CALC_DOUBLE,CALC_RETURN
            endm

; y -> ACS y
section_calc_acs macro
calc_acs:   rst  RST_CALCULATE
            db   CALC_ASN,CALC_HALF_PI,CALC_SUBTRACT,CALC_NEGATE,CALC_RETURN
            endm

; RND: step SEED to 75 * (SEED + 1) mod 65537 - 1, and push SEED / 65536.
section_stack_random macro
stack_random:
            ld   bc,(SEED)
            call stack_bc
            rst  RST_CALCULATE
            db   CALC_ONE,CALC_ADD
            CALC_PUSH $87,$16,0,0,0     ; 75
            db   CALC_MULTIPLY,CALC_RND_MODULUS,CALC_MODULO,CALC_DROP
            db   CALC_LESS_ONE,CALC_DUPLICATE,CALC_END
            call pop_to_bc
            ld   (SEED),bc
            ld   a,(hl)
            sub  16                     ; divides by 65536
            ret  c                      ; zero
            ld   (hl),a
            ret
            endm
