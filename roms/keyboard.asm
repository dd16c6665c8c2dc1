; The keyboard: scanning it, BREAK, and what each key means.

KEYS                equ 39      ; without SHIFT
MARGIN_60_HZ        equ 31
MARGIN_50_HZ        equ 55
BREAK_ROW           equ $7F     ; the half-row that has SPACE in bit 0

; Codes of the keys that act instead of typing. The low three bits of a mode
; key's code are the MODE that it selects.
KEY_UP              equ $70
KEY_DOWN            equ $71
KEY_LEFT            equ $72
KEY_RIGHT           equ $73
KEY_GRAPHICS        equ $74
KEY_EDIT            equ $75
KEY_RUBOUT          equ $77
KEY_LETTERS         equ $78
KEY_FUNCTION        equ $79

; Read the keys, and set MARGIN from the link that says 50 or 60 Hz. The first
; read starts VSYNC if the NMI is off. Always takes 755 T-states.
;   Out:      L = a 0 for each half-row with a key down, SHIFT apart
;             H = a 0 in bit 0 for SHIFT, and in bits 1-5 for each column
;             no carry
;   Changes:  AF, BC, D
section_scan_keys macro
            local half_row
scan_keys:  ld   bc,$FE00+PORT_KEYS
            ld   hl,$FFFF
            in   a,(c)
            or   1                      ; SHIFT comes later
half_row:   or   $E0
            add  a,1                    ; carry if no key is down
            rr   l
            dec  a
            and  h
            ld   h,a
            rlc  d                      ; 16 T-states for the pair
            rlc  d
            rlc  b
            in   a,(c)
            jr   c,half_row
            rrca                        ; B has come round to SHIFT's half-row again
            rl   h
            and  $20                    ; set for 50 Hz
            ld   d,a
            rrca
            add  a,d
            rrca                        ; the 24 lines between the two margins
            add  a,MARGIN_60_HZ
            ld   (MARGIN),a
            ret
            endm

; Find a key in key_codes.
;   In:       BC = the result of scan_keys, with a key other than SHIFT down
;   Out:      carry and HL = the key's entry, or no carry for several keys
;             A = DE = its number, from 1
;   Changes:  BC
section_decode_key macro
            local find_row,find_column
decode_key: ld   a,-6
            sra  b
            jr   c,find_row
            add  a,KEYS
find_row:   add  a,5
            scf
            rr   c
            jr   c,find_row
            inc  c
            ret  nz
find_column:
            inc  a
            sra  b
            jr   c,find_column
            inc  b
            ret  nz
            ld   hl,key_codes-1
            call add_a_to_hl
            scf
            ret
            endm

; Test for BREAK. As programs do this on every line, it also forgets any key
; pressed so far: that key was not meant for the next INPUT.
;   Out:      no carry if SPACE is down
;   Changes:  AF
section_break_key macro
break_key:  ld   a,BREAK_ROW
            in   a,(PORT_KEYS)
            rra
forget_key: res  KEY_READY,(iy+CDFLAG-SYSTEM)
            ld   a,$FF
            ld   (DEBOUNCE),a
            ret
            endm

; What the key in LAST_K types or does, given the cursor's mode.
;   Out:      carry and A = the code, or no carry for several keys
;   Changes:  BC, DE, HL
section_translate_key macro
            local other_table,done,k_or_l
translate_key:
            ld   bc,(LAST_K)
            ld   a,(MODE)
            and  1
            or   b
            ld   b,a                    ; the F cursor ignores SHIFT
            call decode_key
            ret  nc
            ld   a,(MODE)
            ld   b,a
            and  a
            ld   a,(hl)
            jr   z,k_or_l
            ld   e,function_codes-key_codes
            dec  b
            jr   z,other_table
            cp   NEWLINE
            jr   z,other_table  ; both tables give it KEY_LETTERS
            ld   e,graphic_codes-shifted_codes
            cp   $40
            jr   nc,other_table
            or   INVERSE
            scf
            ret
other_table:
            add  hl,de
            ld   a,(hl)
done:       scf
            ret
k_or_l:     bit  L_MODE,(iy+FLAGS-SYSTEM)
            jr   nz,done
            call is_letter
            jr   nc,done
            add  a,TOKEN_NEW-CH_A
            scf
            ret
            endm

; Each key's code, by half-row from the outside in. Programs read the first two
; tables.
section_key_codes macro
key_codes:  db   CH_Z,CH_X,CH_C,CH_V
            db   CH_A,CH_S,CH_D,CH_F,CH_G
            db   CH_Q,CH_W,CH_E,CH_R,CH_T
            db   CH_0+1,CH_0+2,CH_0+3,CH_0+4,CH_0+5
            db   CH_0,CH_0+9,CH_0+8,CH_0+7,CH_0+6
            db   CH_P,CH_O,CH_I,CH_U,CH_Y
            db   NEWLINE
            db   CH_L,CH_K,CH_J,CH_H
            db   CH_SPACE,CH_POINT
            db   CH_M,CH_N,CH_B

; With SHIFT.
shifted_codes:
            db   CH_COLON,CH_SEMICOLON,CH_QUERY,CH_SLASH
            db   TOKEN_STOP,TOKEN_LPRINT,TOKEN_SLOW,TOKEN_FAST,TOKEN_LLIST
            db   TOKEN_QUOTE,TOKEN_OR,TOKEN_STEP,TOKEN_AT_MOST,TOKEN_UNEQUAL
            db   KEY_EDIT,TOKEN_AND,TOKEN_THEN,TOKEN_TO,KEY_LEFT
            db   KEY_RUBOUT,KEY_GRAPHICS,KEY_RIGHT,KEY_UP,KEY_DOWN
            db   CH_QUOTE,CH_CLOSE,CH_OPEN,CH_DOLLAR,TOKEN_AT_LEAST
            db   KEY_FUNCTION,CH_EQUALS,CH_PLUS,CH_MINUS,TOKEN_POWER
            db   CH_POUND,CH_COMMA,CH_GREATER,CH_LESS,CH_TIMES

; With the F cursor.
function_codes:
            db   TOKEN_LN,TOKEN_EXP,TOKEN_AT,KEY_LETTERS
            db   TOKEN_ASN,TOKEN_ACS,TOKEN_ATN,TOKEN_SGN,TOKEN_ABS
            db   TOKEN_SIN,TOKEN_COS,TOKEN_TAN,TOKEN_INT,TOKEN_RND
            ds   10,KEY_LETTERS
            db   TOKEN_TAB,TOKEN_PEEK,TOKEN_CODE,TOKEN_CHR,TOKEN_STR
            db   KEY_LETTERS,TOKEN_USR,TOKEN_LEN,TOKEN_VAL,TOKEN_SQR
            db   KEY_LETTERS,KEY_LETTERS,TOKEN_PI,TOKEN_NOT,TOKEN_INKEY

; With the G cursor and SHIFT. Keys whose shifted code is a sign give its
; inverse instead, and have 0 here. The first four keys are all such, so
; this table overlaps the last.
graphic_codes equ $-4
            db   $08,$0A,$09,$8A,$89
            db   $81,$82,$07,$84,$06
            db   $01,$02,$87,$04,$05
            db   KEY_RUBOUT,KEY_LETTERS,$85,$03,$83
            db   0,0,0,0,$86
            db   KEY_LETTERS,0,0,0,$88
            endm
