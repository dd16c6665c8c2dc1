; Add, subtract, multiply and divide, and whole parts. The four operations
; touch no memory and never need more of the stack than their operands had.
;
; An "unpacked" number fills one set of registers:
;   C = exponent, bit 7 of B = sign, DEHL = mantissa with its top bit restored.
; With two operands both sets are full, and it never matters which set is the
; main one: each operation starts by pushing HL', and float_store ends it by
; popping HL' into whichever set is left as the alternate.

; Pop y and then x, unpacked.
;   Out:      x in the main set, Z if it is zero; y in the alternate set
section_float_pop_both macro
float_pop_both:
            call float_pop
            exx

; Pop a number, unpacked.
;   Out:      Z if it is zero
;   Changes:  none of the alternate set
float_pop:  call pop_aedcb
            ld   h,c
            ld   l,b
            ld   c,a
            ld   b,e
            ld   e,d
            ld   d,b
            or   a
            ret  z
            set  7,d
            ret
            endm

; Turn an unpacked mantissa and its sign into 40 bits of two's complement.
;   Out:      BDEHL
;   Changes:  AF
section_float_signed macro
float_signed:
            sla  b
            ld   b,0
            ret  nc

; Negate BDEHL.
;   Out:      A = the new B
float_negate_wide:
            push bc
            ld   b,d
            ld   c,e
            ex   de,hl
            xor  a
            ld   h,a
            ld   l,a
            sbc  hl,de
            ex   de,hl
            ld   h,a
            ld   l,a
            sbc  hl,bc
            ex   de,hl
            pop  bc
            sbc  a,b
            ld   b,a
            ret
            endm

; Shift BDEHL right, keeping its sign.
;   Out:      carry = the bit that fell off
section_float_halve_wide macro
float_halve_wide:
            sra  b
            rr   d
            rr   e
            rr   h
            rr   l
            ret
            endm

; x y -> x-y
;   In:       HL = y
section_calc_subtract macro
calc_subtract:
            ld   a,(hl)
            or   a
            jp   z,calc_drop
            call calc_negate

; x y -> x+y. There are no guard bits: the smaller operand is rounded to the
; places of the larger, with ties going up whatever its sign.
calc_add    proc
            local ordered,aligning,aligned,positive
            exx
            push hl
            call float_pop_both
            ld   a,c
            exx
            sub  c
            jr   nc,ordered
            neg
            exx
ordered:    cp   33                     ; the main set has the smaller exponent
            exx
            jp   nc,float_store         ; too small to change the larger
            push af
            call float_signed
            pop  af
            push bc
            exx
            ld   c,a
            call float_signed
            xor  a
            cp   c
            jr   z,aligned
aligning:   call float_halve_wide
            dec  c
            jr   nz,aligning

aligned:    ld   a,b                    ; the carry rounds the smaller operand
            push de
            push hl
            exx
            pop  bc
            adc  hl,bc
            pop  bc
            ex   de,hl
            adc  hl,bc
            ex   de,hl
            pop  bc
            adc  a,b
            ld   b,a
            exx
            ld   b,a                    ; the sign, for float_finish
            exx
            jp   p,positive
            call float_negate_wide
            cpl                         ; a sum of 33 bits loses its last, and
            and  l                      ; ties go up: towards zero, here
            ld   l,a
positive:   call float_halve_wide       ; makes room for the 33rd bit
            ld   a,b
            rra
            inc  bc
            jp   float_finish
            endp
            endm

; x y -> x/y, by long division to 33 bits. When the first of them is 0, none is
; left to round with, and the quotient is cut off: the original's known fault.
;   In:       HL = y
section_calc_divide macro
calc_divide proc
            local next_bit,overflowed,fits,decided,finished
            ld   a,(hl)
            neg                         ; to divide, add 256 less the exponent
            jp   z,float_overflow
            ld   (hl),a
            exx
            push hl
            call float_pop_both
            jp   z,float_zero
            push bc
            push de
            exx
            ex   (sp),hl                ; high words: HL remainder, DE divisor
            exx
            pop  de                     ; low words likewise
            exx
            push bc
            exx
            ld   a,33
            or   a

next_bit:   jr   c,overflowed
            sbc  hl,de
            exx
            sbc  hl,de
            jr   nc,fits
            exx
            add  hl,de
            exx
            adc  hl,de
            or   a
            jr   decided
overflowed: or   a                      ; a remainder of 33 bits always fits
            sbc  hl,de
            exx
            sbc  hl,de
fits:       scf
decided:    exx
            dec  a
            jr   z,finished
            rl   c                      ; the quotient grows in the two BCs
            rl   b
            exx
            rl   c
            rl   b
            exx
            add  hl,hl
            exx
            adc  hl,hl
            exx
            jr   next_bit

finished:   rra                         ; the 33rd bit
            ld   h,b
            ld   l,c
            exx
            push bc
            ld   hl,FLOAT_ONE-256
            jr   float_combine
            endp

; x y -> x*y, by shifting and adding.
calc_multiply proc
            local next_bit,shift
            exx
            push hl
            call float_pop_both
            jr   z,float_zero
            exx
            inc  c
            dec  c
            jr   z,float_zero
            push bc
            ld   b,h
            ld   c,l
            push de
            exx
            ex   (sp),hl
            exx
            pop  de                     ; low words: BC multiplier, DE multiplicand
            xor  a
            sbc  hl,hl                  ; the product grows in the two HLs
            exx
            push bc
            ld   b,h                    ; high words likewise
            ld   c,l
            sbc  hl,hl
            ld   a,33                   ; the first turn only fetches a bit

next_bit:   jr   nc,shift
            exx
            add  hl,de
            exx
            adc  hl,de
shift:      rr   h
            rr   l
            exx
            rr   h
            rr   l
            exx
            rr   b                      ; as the multiplier leaves the BCs, the
            rr   c                      ; product's lower half moves in
            exx
            rr   b
            rr   c
            exx
            dec  a
            jr   nz,next_bit
            ld   a,b
            push hl
            ld   hl,-FLOAT_HALF
            endp

; Give a product or a quotient its sign and exponent, and finish it.
;   In:       on the machine stack, from the top: the mantissa's high word, each
;             operand's unpacked BC, and HL'. The low word is in the other HL.
;             A = the bits that follow; HL = what to add to the two exponents
float_combine:
            exx
            pop  de
            exx
            pop  de
            pop  bc
            push af
            ld   a,b
            xor  d
            ld   b,0
            ld   d,b
            add  hl,bc
            add  hl,de
            ld   b,a
            pop  af
            push hl
            exx
            pop  bc

; Normalise and round a result, and push it.
;   In:       DEHL = mantissa, A = the bits that follow, BC = signed exponent,
;             bit 7 of B' = sign; HL' on the machine stack
float_finish proc
            local normalise,normal,rounded,underflow,signed
            exx
            ld   c,33
normalise:  exx
            bit  7,d
            jr   nz,normal
            add  a,a
            adc  hl,hl
            rl   e
            rl   d
            dec  bc
            exx
            dec  c
            jr   nz,normalise
float_zero: ld   b,-1

; An exponent of exactly 0 gives the smallest number; any lower gives zero.
underflow:  xor  a
            ld   d,a
            ld   e,a
            ld   h,a
            ld   l,a
            inc  b
            ld   c,b
            jr   z,float_store
            jr   signed

normal:     dec  bc
            bit  7,b
            inc  bc
            jr   nz,underflow
            rla
            jr   nc,rounded
            inc  l
            jr   nz,rounded
            inc  h
            jr   nz,rounded
            inc  de
            ld   a,d
            or   e
            jr   nz,rounded
            inc  bc                     ; the sign will replace the top bit anyway
rounded:    inc  b
            djnz float_overflow
signed:     exx
            ld   a,b
            exx
            ld   b,a
            endp

; Push an unpacked number where an operand was, and restore HL'.
;   In:       HL' on the machine stack
float_store:
            rl   d
            rl   b
            rr   d
            push hl
            ld   hl,(STKEND)
            ld   (hl),c
            inc  hl
            ld   (hl),d
            inc  hl
            ld   (hl),e
            inc  hl
            pop  de
            ld   (hl),d
            inc  hl
            ld   (hl),e
            inc  hl
            ld   (STKEND),hl
            pop  hl
            exx
            ret

float_overflow:
            rst  RST_REPORT
            db   REPORT_OVERFLOW
            endm

; y -> the largest whole number that is not above y. A negative y leaves its
; truncated value in memory 0.
;   In:       HL = y, DE = STKEND
section_calc_int macro
calc_int    proc
            local positive
            inc  hl
            bit  7,(hl)
            dec  hl
            jr   z,positive
            rst  RST_CALCULATE
            db   CALC_DUPLICATE,CALC_TRUNCATE,CALC_STORE+0
            db   CALC_SWAP,CALC_RECALL+0,CALC_SUBTRACT  ; whole, fraction
            db   CALC_IS_NEGATIVE,CALC_END
            CALC_PACE 3000
            xor  a
            cp   (hl)
            adc  a,NEEDS_BC+21  ; a byte more if there was a fraction
            call check_a
            jp   calc_subtract
positive:   needs 17
            CALC_PACE 1750
            endp

; y -> y without its fraction
;   In:       HL = y, DE = STKEND
calc_truncate proc
            local next_byte,next_bit
            ld   a,FLOAT_HALF
            cp   (hl)
            jp   nc,calc_truth          ; below 1, so zero
            ld   a,FLOAT_WHOLE-1
            sub  (hl)
            ret  c
            inc  a                      ; bits of fraction
            ex   de,hl
            ld   c,0
next_byte:  dec  hl
            sub  8
            jr   c,next_bit
            ld   (hl),c
            jr   next_byte
next_bit:   scf                         ; A = minus the bits to keep
            rr   c
            inc  a
            jr   nz,next_bit
            ld   a,(hl)
            and  c
            ld   (hl),a
            ret
            endp
            endm
