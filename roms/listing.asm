; LIST, the automatic listing, and the showing of the line being typed.

LISTED_LINE         equ STRLEN  ; the number of the line that a listing has reached
PROGRAM_CURSOR      equ INVERSE+CH_GREATER
SYNTAX_MARKER       equ INVERSE+CH_S
K_CURSOR            equ INVERSE+CH_K
L_CURSOR            equ INVERSE+CH_L
F_CURSOR            equ INVERSE+CH_F
G_CURSOR            equ INVERSE+CH_G

; The automatic listing, which a full screen or a full memory may cut short.
section_list macro
            local line,mark
list_from_top:
            call do_cls
            ld   hl,(S_TOP)
            call find_line
            jr   z,line
            ex   de,hl          ; from the line before one that is missing
            jr   line

; LIST and LLIST. Each line is taken to start after the last NEWLINE printed,
; whatever the lengths say: programs hide machine code from LIST that way.
;   In:       BC = the first line, which also gets the program cursor
do_llist:   set  TO_PRINTER,(iy+FLAGS-SYSTEM)
do_list:    ld   a,b
            and  LINE_LIMIT-1
            ld   h,a
            ld   l,c
            ld   (E_PPC),hl
            call find_line
line:       call read_line_head
            ret  nc
            ld   (LISTED_LINE),de
            ld   b,d
            ld   c,e
            xor  a
            push hl
            call print_padded
            ld   hl,(E_PPC)
            xor  a
            sbc  hl,de
            jr   nz,mark
            ld   a,PROGRAM_CURSOR
mark:       call print_as_gap
            pop  hl
            inc  hl
            call list_text
            jr   line
            endm

; Show the line being typed, in the lower screen.
section_list_text macro
            local next,end_line,cursor,by_mode,print
show_edit_line:
            call clear_lower_screen
            ld   hl,(E_LINE)

; Print a line's text and its NEWLINE, with any cursor and syntax marker.
;   In:       HL = the text
;   Out:      HL = just past it
;   Changes:  AF, BC, DE
list_text:  ld   (CH_ADD),hl    ; a pointer that follows the text if a row grows
            ld   de,(X_PTR)
            and  a
            sbc  hl,de
            ld   a,SYNTAX_MARKER
            call z,print_char
            ld   hl,(CH_ADD)
            call read_text
            ld   (CH_ADD),hl
            cp   NEWLINE
            jr   z,end_line
            cp   CH_CURSOR
            jr   z,cursor
            call list_code
next:       ld   hl,(CH_ADD)
            jr   list_text
end_line:   rst  RST_PRINT
            ret
cursor:     ld   b,K_CURSOR
            bit  L_MODE,(iy+FLAGS-SYSTEM)
            jr   z,by_mode
            inc  b
by_mode:    ld   a,(MODE)
            and  a
            jr   z,print
            ld   b,F_CURSOR
            dec  a
            jr   z,print
            inc  b
print:      ld   a,b
            push bc
            push bc             ; twice, for the original's depth of stack
            call screen_char    ; not by RST: the cursor leaves NO_SPACE as it is
            pop  bc
            pop  bc
            jr   next
            endm

; Read the character at HL, passing over the hidden values of numbers.
;   Out:      A = the character, HL = just past it
;   Changes:  F, DE
section_read_text macro
read_text:  ld   a,(hl)
            inc  hl
            cp   CH_NUMBER
            ret  nz
            ld   de,NUMBER_SIZE
            add  hl,de
            jr   read_text
            endm
