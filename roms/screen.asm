; Writing in the display file. A row may be shorter than 32 characters, as it is
; after SCROLL or in a small RAM, and grows when something is printed beyond its
; end. Positions are counted as in S_POSN: B runs from 24 at the top to 1 at the
; bottom, and C from 33 at the left to 1 past the right.

LEFT_EDGE           equ COLUMNS+1
FULL_SCREEN_RAMTOP  equ $4D00   ; below this, CLS leaves the rows empty
PLOT_ROWS           equ 44
UNPLOT_FROM         equ $9E     ; T_ADDR's low byte selects PLOT from $1E to $9D

; The rest of RST 10, which has saved the registers and tested A.
section_print_on_device macro
            local done,printer
print_on_device:
            jr   z,any_device
not_a_gap:  res  NO_SPACE,(iy+FLAGS-SYSTEM)
any_device: bit  TO_PRINTER,(iy+FLAGS-SYSTEM)
            jr   nz,printer
            call screen_char
done:       pop  hl
            exx
            ret
printer:    call printer_char
            jr   done
            endm

; Put a character at the print position, and move on. Row DF_SZ, the first of
; the lower screen, gives report 5. The editor prints below it, until it runs
; off the bottom.
;   In:       A = the character, or NEWLINE
;   Changes:  F, BC, DE, HL
section_screen_char macro
            local wrap,store
wrap:       call next_row
            pop  af
screen_char:
            ld   d,a
            ld   bc,(S_POSN)
            ld   a,b
            cp   (iy+DF_SZ-SYSTEM)
            jr   z,screen_full
            and  a
            jr   z,screen_full
            ld   a,d
            cp   NEWLINE
            jr   z,new_line
            push af
            dec  c
            jr   z,wrap
            ld   hl,(DF_CC)
            ld   a,(hl)
            cp   NEWLINE
            jr   nz,store
            call open_byte
            inc  hl
store:      pop  af
            ld   (hl),a
            inc  hl
            ld   (DF_CC),hl
            dec  (iy+S_POSN-SYSTEM)
            ret
new_line:   set  NO_SPACE,(iy+FLAGS-SYSTEM)
next_row:   dec  b
            ld   c,LEFT_EDGE
            jp   set_position
screen_full:
            ld   l,REPORT_SCREEN_FULL
            jp   report_l
            endm

; PRINT AT. For the printer only the column counts.
;   In:       B = the row from 0, C = the column from 0
;   Out:      HL = DF_CC
;   Changes:  AF, BC, DE
section_print_at macro
            local back,found
print_at:   ld   a,ROWS-1
            sub  b
            jp   c,out_of_range
            inc  a
            ld   b,a

; The same, with the row counted as in S_POSN.
move_in_upper_screen:
            ld   a,(DF_SZ)
            cp   b
            jp   nc,screen_full
            ld   a,COLUMNS-1
            cp   c
            jp   c,out_of_range

; The same again, with no checks.
move_to_column:
            bit  TO_PRINTER,(iy+FLAGS-SYSTEM)
            jp   nz,printer_column
            ld   a,LEFT_EDGE
            sub  c
            ld   c,a
            ds   3              ; NOPs, up to the next entry point

; Set the print position, lengthening its row with spaces if need be. Rows are
; counted from the end, so the time taken is greatest at the top of the screen,
; as games expect.
;   In:       BC = the position
;   Out:      HL = DF_CC
;   Changes:  AF, BC, DE
set_position:
            ld   (S_POSN),bc
            ld   hl,(VARS)
            ld   a,LEFT_EDGE+1
            sub  c
            ld   c,a
            inc  b
            ld   a,NEWLINE
back:       dec  hl
            cp   (hl)
            jr   nz,back
            djnz back
            inc  hl
            cpir                        ; leaves BC = the spaces that are missing
            dec  hl
            ld   a,c
            and  a
            jr   z,found
            call insert_bytes
            call blank_bytes
            ex   de,hl
found:      ld   (DF_CC),hl
            ret
            endm

; CLS. `clear_rows` clears only the last B rows.
;   Out:      the print position is at the first of them
;   Changes:  AF, BC, DE, HL
section_cls macro
do_cls:     ld   b,ROWS
clear_rows: res  TO_PRINTER,(iy+FLAGS-SYSTEM)
            ld   c,LEFT_EDGE
            push bc
            call set_position
            pop  bc
            ld   a,(RAMTOP+1)
            cp   high FULL_SCREEN_RAMTOP
            jp   nc,fill_rows
            call empty_rows
            ex   de,hl
            ld   hl,(VARS)
            jp   close_range
            endm

; Make B rows from HL full rows of spaces. Short rows grow a cell at a time,
; which gives the long CLS that programs expect after scrolling.
;   Changes:  AF, BC, DE, HL
section_fill_rows macro
            local cell,find_end
fill_rows:  ld   c,COLUMNS
cell:       push bc
            ld   a,(hl)
            cp   NEWLINE
            call z,insert_byte
            ld   (hl),CH_SPACE
            inc  hl
            keep_pace 270
            pop  bc
            dec  c
            jr   nz,cell
find_end:   ld   a,(hl)
            inc  hl
            cp   NEWLINE
            jr   nz,find_end
            djnz fill_rows
            ret
            endm

; Clear the lower screen, and move to its second row, where the editor prints.
;   Changes:  AF, BC, DE, HL
section_clear_lower_screen macro
clear_lower_screen:
            ld   b,(iy+DF_SZ-SYSTEM)
            inc  b
            dec  b
            jp   z,screen_full
            push bc
            call clear_rows
            pop  bc
            jp   new_line
            endm

; Write B empty rows at HL.
;   Out:      HL = just past them
;   Changes:  B
section_empty_rows macro
empty_rows: ld   (hl),NEWLINE
            inc  hl
            djnz empty_rows
            ret
            endm

; SCROLL: add an empty row to the upper screen, move there, and drop the top row.
;   Changes:  AF, BC, DE, HL
section_scroll macro
do_scroll:  ld   b,(iy+DF_SZ-SYSTEM)
            ld   c,LEFT_EDGE
            call set_position
            dec  hl
            push hl
            call open_byte      ; doubles the NEWLINE there
            pop  hl
            inc  hl
            ld   (DF_CC),hl
            inc  (iy+S_POSN+1-SYSTEM)
            ld   hl,(D_FILE)
            inc  hl
            ld   d,h
            ld   e,l
            ld   a,NEWLINE
            ld   b,h                    ; more than any row's length
            cpir
            jp   close_range
            endm

; PLOT and UNPLOT, which T_ADDR tells apart.
section_plot macro
            local upper,left,graphic,write,convert
do_plot:    call pop_coordinates

; Change one pixel. A cell's four pixels are bits 0-3 of a pattern. Patterns 0-7
; are those characters; the others are the inverses of their complements.
;   In:       C = x, B = y
;   Changes:  AF, BC, DE, HL, BC', DE'
plot_pixel: ld   (COORDS),bc
plot_unnoted:
            ld   a,PLOT_ROWS-1
            sub  b
            jp   c,out_of_range
            rra
            ld   b,a
            ld   a,%0001
            jr   nc,upper
            ld   a,%0100
upper:      srl  c
            jr   nc,left
            add  a,a
left:       push af
            call print_at
            ld   a,(hl)
            and  $7F-7
            ld   a,(hl)
            jr   z,graphic
            xor  a                      ; anything else counts as blank
graphic:    call convert
            pop  bc
            or   b
            ld   c,a
            ld   a,(T_ADDR)
            sub  UNPLOT_FROM
            ld   a,c
            jp   m,write
            xor  b
write:      call convert
            rst  RST_PRINT
            ret
convert:    cp   8
            ret  c
            xor  INVERSE+%1111
            ret
            endm
