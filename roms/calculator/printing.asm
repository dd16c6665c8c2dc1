; Numbers as decimal text, for PRINT and STR$, and scaling by powers of ten.

DECIMAL_PRECISION   equ 8               ; significant digits shown
DECIMAL_TEXT        equ MEMBOT          ; up to 14 characters
DECIMAL_DIGITS_END  equ MEMBOT+24       ; up to 10 digits lie below this byte
DECIMAL_PLAIN_LOW   equ -5              ; the powers of ten shown without an E
DECIMAL_PLAIN_HIGH  equ 12

; Pop a number and print it.
section_print_number macro
print_number proc
            local next_character
            call decimal_text
            ld   b,c
next_character:
            ld   a,(hl)
            inc  hl
            rst  RST_PRINT
            djnz next_character
            ret
            endp
            endm

; Pop a number and write it out.
;   Out:      HL = the text, BC = its length
section_decimal_text macro
decimal_text proc
            local lay_out,magnitude
            call calc_pointers
            inc  hl
            ld   a,(hl)
            push af
            res  7,(hl)
            dec  hl
            ld   a,(hl)
            or   a
            jr   nz,magnitude
            ld   (STKEND),hl            ; zero is its own single digit
            ld   bc,1
            jr   lay_out
magnitude:  call decimal_digits
            call decimal_round

lay_out:    ld   de,DECIMAL_TEXT
            pop  af
            rla
            ld   a,CH_MINUS
            call c,decimal_put
            call decimal_lay_out
            ld   hl,DECIMAL_TEXT
            ld   a,e
            sub  l
            ld   c,a
            ld   b,0
            ret
            endp
            endm

; Pop a positive number and find its first 8 to 10 digits.
;   In:       A = its exponent
;   Out:      HL = the digits, as 0 to 9, with a 0 after them;
;             B = the power of ten of the first
section_decimal_digits macro
decimal_digits proc
            local signed,next_digit
            call stack_a
            rst  RST_CALCULATE          ; estimate the power, n
            CALC_PUSH $88,$00,$80,0,0   ; 128.5
            db   CALC_SUBTRACT,CALC_LOG_2,CALC_MULTIPLY,CALC_INT
            CALC_PUSH $84,$00,0,0,0     ; 8
            db   CALC_SUBTRACT,CALC_STORE+1,CALC_NEGATE,CALC_SCALE
            db   CALC_HALF,CALC_ADD,CALC_INT
            db   CALC_RECALL+1,CALC_END
            call pop_to_a               ; n - 8, the power of the last digit
            jr   z,signed
            neg
signed:     dec  a
            ld   hl,DECIMAL_DIGITS_END
            ld   (hl),0

next_digit: inc  a
            push af
            push hl
            rst  RST_CALCULATE
            db   CALC_TEN,CALC_MODULO,CALC_SWAP,CALC_END
            CALC_PACE 6500
            call pop_to_a
            ld   a,(hl)                 ; the exponent of what is left
            pop  hl
            dec  hl
            ld   (hl),c
            pop  bc
            or   a
            ld   a,b
            jr   nz,next_digit
            push hl
            rst  RST_CALCULATE
            db   CALC_DROP,CALC_END     ; B comes back from BERG
            pop  hl
            ret
            endp
            endm

; Round digits to DECIMAL_PRECISION, and drop the zeros that then end them.
;   In:       HL = the digits, B = the power of ten of the first
;   Out:      HL and B likewise; C = how many digits are left
section_decimal_round macro
decimal_round proc
            local previous,drop,last
            push hl
            ld   de,DECIMAL_PRECISION
            ld   c,e
            add  hl,de
            ld   a,(hl)
            add  a,-5                   ; carry rounds up
previous:   dec  hl
            ld   a,(hl)
            adc  a,d
            jr   z,drop
            cp   10
            jr   nz,last
            scf
drop:       dec  c
            jr   nz,previous
            inc  c                      ; all were nines: 1, a place higher
            ld   a,c
            inc  b
last:       ld   (hl),a
            pop  hl
            ret
            endp
            endm

; Write digits with their point, their zeros, or an E and a power.
;   In:       HL = the digits, C = how many, B = the power of ten of the first;
;             DE = where the text goes
;   Out:      DE = the end of the text
section_decimal_lay_out macro
decimal_lay_out proc
            local whole,point,fraction,small,zeros,scientific,signed,tens
            ld   a,b
            sub  DECIMAL_PLAIN_LOW
            cp   DECIMAL_PLAIN_HIGH-DECIMAL_PLAIN_LOW+1
            jr   nc,scientific
            inc  b                      ; places before the point
            jp   m,small
            jr   nz,whole
            call decimal_put_zero       ; 0.1, but .01
            jr   point

whole:      call decimal_put_next
            djnz whole
point:      inc  c
            dec  c
            ret  z
            call decimal_put_point
fraction:   call decimal_put_next
            inc  c
            dec  c
            jr   nz,fraction
            ret

small:      call decimal_put_point
zeros:      call decimal_put_zero
            inc  b
            jr   nz,zeros
            jr   fraction

scientific: push bc
            ld   b,1
            call whole
            ld   a,CH_E
            call decimal_put
            pop  af
            ld   b,CH_PLUS
            or   a
            jp   p,signed
            neg
            ld   b,CH_MINUS
signed:     ex   de,hl
            ld   (hl),b
            inc  hl
            ex   de,hl
            dec  c                      ; from 0, as every digit has been used
tens:       inc  c
            sub  10
            jr   nc,tens
            add  a,10
            ld   b,a
            ld   a,c
            or   a
            call nz,decimal_put_digit
            ld   a,b
            jr   decimal_put_digit
            endp

; Add to the text at DE, and step DE on: the next of the C digits at HL, or 0
; if they have run out; a zero; the digit A; the character A; a point.
;   Changes:  AF; decimal_put_next also counts C down and steps HL on
decimal_put_next:
            ld   a,c
            or   a
            jr   z,decimal_put_digit
            dec  c
            ld   a,(hl)
            inc  hl
decimal_put_digit:
            add  a,CH_0
decimal_put:
            ld   (de),a
            inc  de
            ret
decimal_put_zero:
            xor  a
            jr   decimal_put_digit
decimal_put_point:
            ld   a,CH_POINT
            jr   decimal_put
            endm

; x y -> x times ten to the power y, in steps of 10000000 and then of 10. Each
; step rounds, so their order decides the last bits.
section_calc_scale macro
calc_scale  proc
            local next_step,by_ten,stepped
            call calc_truncate
            call float_pop_limited      ; 255 is past the range of any x
            ld   b,CALC_MULTIPLY
            jr   z,next_step
            ld   b,CALC_DIVIDE
next_step:  or   a
            ret  z
            sub  7
            jr   c,by_ten
            push af
            rst  RST_CALCULATE
            db   CALC_TEN_MILLION,CALC_END
            jr   stepped
by_ten:     add  a,6
            push af
            rst  RST_CALCULATE
            db   CALC_TEN,CALC_END
stepped:    push bc
            rst  RST_CALCULATE
            db   CALC_CODE_IN_B,CALC_END
            CALC_PACE 12000
            pop  bc
            pop  af
            jr   next_step
            endp
            endm
