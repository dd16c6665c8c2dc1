; What the machine-code games know of the ZX81. Each is assembled for the REM of a first line:
;   pasmo --bin NAME.asm NAME.bin && zeddy build NAME.bin -o NAME.p

D_FILE          equ $400C
FRAMES          equ $4034
FONT            equ $1E00
DIGIT_0         equ $1C
LETTER_A        equ $26
END_OF_TEXT     equ $FF

; Each key is its half-row's address, and its bit there.
KEY_5           equ $F710
KEY_7           equ $EF08
KEY_8           equ $EF04
KEY_0           equ $EF01
KEY_Q           equ $FB01
KEY_SPACE       equ $7F01

; Sets Z if the key is down.  Changes: AF
TEST_KEY        macro key
                ld   a,high key
                in   a,($FE)
                and  low key
                endm

                org  16514
                jp   start

; Sets Z if 0 or SPACE is down.  Changes: AF
test_fire:      TEST_KEY KEY_0
                ret  z
                TEST_KEY KEY_SPACE
                ret

; The ZX81's code for a capital, a digit or a space, since the assembler knows only ASCII.
;   In and out: A.  Changes: F
from_ascii:     sub  ' '
                ret  z
                add  a,DIGIT_0 + ' ' - '0'
                cp   LETTER_A
                ret  c
                sub  'A' - '9' - 1
                ret

; A random byte in A, from a 16-bit shift register.  Changes: F
random:         push hl
                push bc
                ld   hl,(seed)
                ld   b,8
random_bit:     add  hl,hl
                jr   nc,random_next
                ld   a,l
                xor  $2D
                ld   l,a
random_next:    djnz random_bit
                ld   (seed),hl
                ld   a,h
                pop  bc
                pop  hl
                ret

; Makes the random bytes depend on how long the player took to begin.  Changes: HL
randomise:      ld   hl,(FRAMES)
                set  7,h            ; a register of zeros would stay so
                ld   (seed),hl
                ret

seed:           dw   1
