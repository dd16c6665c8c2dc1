; PRINT and LPRINT, and the printing of strings and whole numbers.

TAB_STOP            equ 16

; PRINT and LPRINT. Items may be empty; a row ends unless ; or , comes last.
section_print macro
            local item,comma,separated,end_row
do_lprint:  set  TO_PRINTER,(iy+FLAGS-SYSTEM)
do_print:   rst  RST_THIS_CHAR
            cp   NEWLINE
            jr   z,end_row
item:       cp   CH_SEMICOLON
            jr   z,separated
            cp   CH_COMMA
            jr   z,comma
            call print_item
            rst  RST_THIS_CHAR
            cp   CH_SEMICOLON
            jr   z,separated
            cp   CH_COMMA
            jr   nz,end_row
comma:      call print_comma
separated:  rst  RST_NEXT_CHAR
            cp   NEWLINE
            jr   nz,item
            ret
end_row:    call end_of_statement
            ld   a,NEWLINE
            rst  RST_PRINT
            ret
            endm

; Read one item of PRINT and print it.
;   In:       A = its first character
section_print_item macro
            local at,tab,next_row,this_row
print_item: cp   TOKEN_AT
            jr   z,at
            cp   TOKEN_TAB
            jr   z,tab
            call expression
            call only_when_running
            bit  NUMERIC,(iy+FLAGS-SYSTEM)
            jp   nz,print_number
            call pop_aedcb
            jp   print_string
at:         rst  RST_NEXT_CHAR
            call expect_two_numbers
            call only_when_running
            call pop_coordinates
            ld   c,b
            ld   b,a
            jp   print_at
tab:        rst  RST_NEXT_CHAR
            call expect_number
            call only_when_running
            call pop_byte
            jp   nz,out_of_range
            and  COLUMNS-1
            ld   c,a
            call start_tabbing
            scf
            sbc  a,c
            jr   c,this_row
            bit  TO_PRINTER,(iy+FLAGS-SYSTEM)
            jr   z,next_row
            call flush_printer
            jr   this_row
next_row:   dec  b
this_row:   jp   move_in_upper_screen
            endm

; A comma: print a space, and move to the middle or the end of the row.
section_print_comma macro
            local move
print_comma:
            call only_when_running
            xor  a
            rst  RST_PRINT
            call start_tabbing
            add  a,TAB_STOP-1
            and  -TAB_STOP
            ld   c,a
            bit  TO_PRINTER,(iy+FLAGS-SYSTEM)
            jr   nz,move
            cp   COLUMNS
            jr   nz,move
            ld   (iy+S_POSN-SYSTEM),1   ; the row counts as full, but does not grow
            ret
move:       call move_to_column ; not JP, for the original's depth of stack
            ret
            endm

; Find the print position for a TAB or a comma, which count as a space.
;   Out:      A = the column, from 0 to 32; B = the row as in S_POSN
section_start_tabbing macro
start_tabbing:
            set  NO_SPACE,(iy+FLAGS-SYSTEM)
            ld   b,(iy+S_POSN+1-SYSTEM)
            ld   a,LEFT_EDGE
            sub  (iy+S_POSN-SYSTEM)
            bit  TO_PRINTER,(iy+FLAGS-SYSTEM)
            ret  z
            ld   a,(PR_CC)
            sub  low PRBUFF
            and  $7F
            ret
            endm

; Print a string, spelling out its keywords.
;   In:       DE = its text, BC = its length
;   Out:      DE = just past it
;   Changes:  AF, BC, HL
section_print_string macro
            local print
print_string:
            ld   a,b
            or   c
            dec  bc
            ret  z
            ld   a,(de)
            inc  de
            ld   (X_PTR),de             ; a pointer that follows the text if a row grows
            cp   TOKEN_QUOTE
            jr   nz,print
            ld   a,CH_QUOTE
print:      call print_code
            ld   de,(X_PTR)
            jr   print_string
            endm

; Print BC, from 0 to 9999. `print_padded` puts the character in A, or nothing
; if A is $FF, in place of leading zeros.
;   Changes:  AF, BC
section_print_decimal macro
print_decimal:
            ld   a,$FF
print_padded:
            push de
            push hl
            ld   e,a
            ld   h,b
            ld   l,c
            jp   print_four_places
            endm

; Print the line number at HL, high byte first, in four places.
;   Out:      HL = its low byte
;   Changes:  AF, BC
section_print_line_number macro
print_line_number:
            ld   b,(hl)
            inc  hl
            ld   c,(hl)
            xor  a
            jp   print_padded
            endm

; The rest of print_padded. Programs that have printed a fifth place come here.
;   In:       HL = the number, E = the padding; two words on the stack
section_print_four_places macro
print_four_places:
            ld   bc,-1000
            call print_place
            ld   bc,-100
            call print_place
            ld   c,-10
            call print_place
            ld   a,l
            call print_digit
            pop  hl
            pop  de
            ret
            endm

; Print one place of a number, and take it off.
;   In:       HL = the number, BC = minus the place's value,
;             E = what to print for a zero, or $FF for nothing
;   Out:      HL = the rest; E = the figure 0 once there has been a digit
;   Changes:  AF
section_print_place macro
            local padding,count
padding:    or   e
            ret  m
            jr   print_char_again
print_place:
            xor  a
count:      inc  a
            add  hl,bc
            jr   c,count
            sbc  hl,bc
            dec  a
            jr   z,padding

; Print the digit A.
print_digit:
            ld   e,CH_0
            add  a,e

; As RST 10. With the second, not even a space serves as a keyword's own.
print_char_again:
            jp   print_char
print_not_gap:
            exx
            push hl
            jp   not_a_gap
            endm
