; Numbers as decimal text, for PRINT and STR$, and scaling by powers of ten.

DECIMAL_PRECISION   equ 8               ; significant digits shown
DECIMAL_DIGITS_END  equ MEMBOT+24       ; up to 10 digits lie below this byte
DECIMAL_PLAIN_LOW   equ -5              ; the powers of ten shown without an E
DECIMAL_PLAIN_HIGH  equ 12

; Pop a number and print it. The three steps that follow run on into each other.
section_print_number macro
print_number proc
            local magnitude
            needs 17
            call calc_pointers
            inc  hl
            bit  7,(hl)
            res  7,(hl)
            ld   a,CH_MINUS
            call nz,print_char
            call calc_pointers  ; printing may have moved it
            ld   a,(hl)
            or   a
            jr   nz,magnitude
            ld   (STKEND),hl
            jp   print_digit
magnitude:  needs 39
            ld   a,(hl)
            endp

; Pop a positive number and find its first 8 to 10 digits.
;   In:       A = its exponent
;   Out:      HL = the digits, as 0 to 9, with a 0 after them;
;             B = the power of ten of the first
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
            ld   a,(hl)         ; the exponent of what is left
            ex   de,hl
            pop  hl
            dec  hl
            ld   (hl),c
            pop  bc
            or   a
            ld   a,b
            jr   nz,next_digit
            ld   (STKEND),de
            endp

; Round digits to DECIMAL_PRECISION, and drop the zeros that then end them.
;   In:       HL = the digits, B = the power of ten of the first
;   Out:      HL and B likewise; C = how many digits are left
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
            endp

; Print digits with their point, their zeros, or an E and a power.
;   In:       HL = the digits, C = how many, B = the power of ten of the first
decimal_lay_out proc
            local whole,point,fraction,small,zeros,scientific,signed
            local next_digit,digit
            ld   a,b
            sub  DECIMAL_PLAIN_LOW
            cp   DECIMAL_PLAIN_HIGH-DECIMAL_PLAIN_LOW+1
            jr   nc,scientific
            inc  b              ; places before the point
            jp   m,small
            jr   nz,whole
            ld   a,CH_0         ; 0.1, but .01
            rst  RST_PRINT
            jr   point

whole:      call next_digit
            djnz whole
point:      inc  c
            dec  c
            ret  z
            ld   a,CH_POINT
            rst  RST_PRINT
fraction:   call next_digit
            inc  c
            dec  c
            jr   nz,fraction
            ret

small:      ld   a,CH_POINT
            rst  RST_PRINT
            ld   a,CH_0
zeros:      rst  RST_PRINT      ; the printer changes A, and so gets .0XYZ1,
            inc  b              ; as the original's does
            jr   nz,zeros
            jr   fraction

scientific: push bc
            ld   b,1
            call whole          ; leaves B = 0
            ld   a,CH_E
            rst  RST_PRINT
            pop  af
            ld   e,CH_PLUS
            or   a
            jp   p,signed
            neg
            inc  e              ; CH_MINUS
signed:     ld   c,a
            ld   a,e
            rst  RST_PRINT
            jp   print_decimal

; Print the next of the C digits at HL, or 0 if they have run out.
next_digit: ld   a,c
            or   a
            jr   z,digit
            dec  c
            ld   a,(hl)
            inc  hl
digit:      jp   print_digit
            endp
            endm

; x y -> x times ten to the power y, in steps of 10000000 and then of 10. Each
; step rounds, so their order decides the last bits.
section_calc_scale macro
calc_scale  proc
            local next_step,have_step
            call calc_truncate
            call float_pop_limited      ; 255 is past the range of any x
            ld   b,CALC_MULTIPLY
            jr   z,next_step
            ld   b,CALC_DIVIDE
next_step:  or   a
            ret  z
            ld   c,CALC_TEN_MILLION
            sub  7
            jr   nc,have_step
            add  a,6
            dec  c              ; CALC_TEN
have_step:  push af
            push bc
            call calc_pointers
            call calc_constant
            CALC_PACE 12300
            pop  bc
            rst  RST_CALCULATE
            db   CALC_CODE_IN_B,CALC_END ; B comes back from BERG
            pop  af
            jr   next_step
            endp
            endm
