; Keywords: their codes, their spelling and the spaces round them.

TOKEN_RND           equ $40
TOKEN_INKEY         equ $41
TOKEN_PI            equ $42
TOKEN_QUOTE         equ $C0
TOKEN_AT            equ $C1
TOKEN_TAB           equ $C2
TOKEN_CODE          equ $C4
TOKEN_VAL           equ $C5
TOKEN_LEN           equ $C6
TOKEN_SIN           equ $C7
TOKEN_COS           equ $C8
TOKEN_TAN           equ $C9
TOKEN_ASN           equ $CA
TOKEN_ACS           equ $CB
TOKEN_ATN           equ $CC
TOKEN_LN            equ $CD
TOKEN_EXP           equ $CE
TOKEN_INT           equ $CF
TOKEN_SQR           equ $D0
TOKEN_SGN           equ $D1
TOKEN_ABS           equ $D2
TOKEN_PEEK          equ $D3
TOKEN_USR           equ $D4
TOKEN_STR           equ $D5
TOKEN_CHR           equ $D6
TOKEN_NOT           equ $D7
TOKEN_POWER         equ $D8
TOKEN_OR            equ $D9
TOKEN_AND           equ $DA
TOKEN_AT_MOST       equ $DB
TOKEN_AT_LEAST      equ $DC
TOKEN_UNEQUAL       equ $DD
TOKEN_THEN          equ $DE
TOKEN_TO            equ $DF
TOKEN_STEP          equ $E0
TOKEN_LPRINT        equ $E1
TOKEN_LLIST         equ $E2
TOKEN_STOP          equ $E3
TOKEN_SLOW          equ $E4
TOKEN_FAST          equ $E5
TOKEN_NEW           equ $E6
TOKEN_NEXT          equ $F3
TOKEN_UNPLOT        equ $FC

LAST                equ $80     ; marks the last character of a keyword

; Print any code: a character, a keyword, or ? if it has no meaning.
;   In:       A = the code
;   Changes:  AF
section_print_code macro
print_code: bit  6,a
            jp   z,print_char
            call print_keyword  ; not JP, for the original's depth of stack
            ret
            endm

; The same, in a listing.
section_print_keyword macro
            local spell
list_code:  bit  6,a
            jp   z,print_char

; Print a keyword. Those that are words end with a space, except RND, INKEY$ and
; PI. From OR up they start with one too, unless a space has just been printed.
;   In:       A = its code
;   Changes:  AF
print_keyword:
            push bc
            call find_keyword
            jr   nc,spell
            xor  a
            bit  NO_SPACE,(iy+FLAGS-SYSTEM)
            call z,print_char
spell:      ld   a,(bc)
            and  $7F
            rst  RST_PRINT
            ld   a,(bc)
            inc  bc
            add  a,a
            jr   nc,spell
            jp   end_keyword
            endm

; The rest of print_keyword.
;   In:       A = twice the last character, BC = just past it
section_end_keyword macro
            local word,decided
end_keyword:
            cp   2*CH_DOLLAR
            jr   z,word
            cp   2*CH_A
            jr   c,decided
word:       ld   a,low unspaced_keywords
            cp   c
decided:    pop  bc
            ret  c
            xor  a

; Print A as a space that also serves as the one before a following keyword.
print_as_gap:
            set  NO_SPACE,(iy+FLAGS-SYSTEM)
            exx
            push hl
            jp   any_device
            endm

; Find a keyword's spelling.
;   In:       A = its code
;   Out:      BC = its first character; carry if it starts with a space
;   Changes:  A
section_find_keyword macro
            local numbered,skip
find_keyword:
            ld   bc,keywords
            or   a
            jp   p,numbered
            and  $3F
numbered:   cp   TOKEN_PI+1
            ret  nc
            push hl
            ld   hl,keywords
            ld   b,a
            inc  b
skip:       bit  7,(hl)
            inc  hl
            jr   z,skip
            djnz skip
            ex   (sp),hl
            pop  bc
            sub  TOKEN_OR-TOKEN_QUOTE
            cp   $100-TOKEN_OR
            ret  nc
            ld   a,(bc)
            add  a,-CH_A
            ret
            endm

; What a code with no meaning shows, then the keywords from $C0 to $FF, then from $40.
section_keywords macro
keywords:   db   CH_QUERY+LAST
            db   CH_QUOTE,CH_QUOTE+LAST
            db   CH_A,CH_T+LAST
            db   CH_T,CH_A,CH_B+LAST
            db   CH_QUERY+LAST
            db   CH_C,CH_O,CH_D,CH_E+LAST
            db   CH_V,CH_A,CH_L+LAST
            db   CH_L,CH_E,CH_N+LAST
            db   CH_S,CH_I,CH_N+LAST
            db   CH_C,CH_O,CH_S+LAST
            db   CH_T,CH_A,CH_N+LAST
            db   CH_A,CH_S,CH_N+LAST
            db   CH_A,CH_C,CH_S+LAST
            db   CH_A,CH_T,CH_N+LAST
            db   CH_L,CH_N+LAST
            db   CH_E,CH_X,CH_P+LAST
            db   CH_I,CH_N,CH_T+LAST
            db   CH_S,CH_Q,CH_R+LAST
            db   CH_S,CH_G,CH_N+LAST
            db   CH_A,CH_B,CH_S+LAST
            db   CH_P,CH_E,CH_E,CH_K+LAST
            db   CH_U,CH_S,CH_R+LAST
            db   CH_S,CH_T,CH_R
            db   CH_DOLLAR+LAST
            db   CH_C,CH_H,CH_R
            db   CH_DOLLAR+LAST
            db   CH_N,CH_O,CH_T+LAST
            db   CH_TIMES,CH_TIMES+LAST
            db   CH_O,CH_R+LAST
            db   CH_A,CH_N,CH_D+LAST
            db   CH_LESS,CH_EQUALS+LAST
            db   CH_GREATER,CH_EQUALS+LAST
            db   CH_LESS,CH_GREATER+LAST
            db   CH_T,CH_H,CH_E,CH_N+LAST
            db   CH_T,CH_O+LAST
            db   CH_S,CH_T,CH_E,CH_P+LAST
            db   CH_L,CH_P,CH_R,CH_I,CH_N,CH_T+LAST
            db   CH_L,CH_L,CH_I,CH_S,CH_T+LAST
            db   CH_S,CH_T,CH_O,CH_P+LAST
            db   CH_S,CH_L,CH_O,CH_W+LAST
            db   CH_F,CH_A,CH_S,CH_T+LAST
            db   CH_N,CH_E,CH_W+LAST
            db   CH_S,CH_C,CH_R,CH_O,CH_L,CH_L+LAST
            db   CH_C,CH_O,CH_N,CH_T+LAST
            db   CH_D,CH_I,CH_M+LAST
            db   CH_R,CH_E,CH_M+LAST
            db   CH_F,CH_O,CH_R+LAST
            db   CH_G,CH_O,CH_T,CH_O+LAST
            db   CH_G,CH_O,CH_S,CH_U,CH_B+LAST
            db   CH_I,CH_N,CH_P,CH_U,CH_T+LAST
            db   CH_L,CH_O,CH_A,CH_D+LAST
            db   CH_L,CH_I,CH_S,CH_T+LAST
            db   CH_L,CH_E,CH_T+LAST
            db   CH_P,CH_A,CH_U,CH_S,CH_E+LAST
            db   CH_N,CH_E,CH_X,CH_T+LAST
            db   CH_P,CH_O,CH_K,CH_E+LAST
            db   CH_P,CH_R,CH_I,CH_N,CH_T+LAST
            db   CH_P,CH_L,CH_O,CH_T+LAST
            db   CH_R,CH_U,CH_N+LAST
            db   CH_S,CH_A,CH_V,CH_E+LAST
            db   CH_R,CH_A,CH_N,CH_D+LAST
            db   CH_I,CH_F+LAST
            db   CH_C,CH_L,CH_S+LAST
            db   CH_U,CH_N,CH_P,CH_L,CH_O,CH_T+LAST
            db   CH_C,CH_L,CH_E,CH_A,CH_R+LAST
            db   CH_R,CH_E,CH_T,CH_U,CH_R,CH_N+LAST
            db   CH_C,CH_O,CH_P,CH_Y+LAST
unspaced_keywords:
            db   CH_R,CH_N,CH_D+LAST
            db   CH_I,CH_N,CH_K,CH_E,CH_Y
            db   CH_DOLLAR+LAST
            db   CH_P,CH_I+LAST
            endm
