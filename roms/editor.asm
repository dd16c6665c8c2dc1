; The editor. The line being typed lies at E_LINE, with CH_CURSOR in it. The
; loops here run with an empty stack, so a report only ends the routine that
; they have called; take_error then tells what happened.

LOWER_ROWS          equ 2
LAST_LINE           equ 9999

; Start a new line, and list the program so that the line with the program
; cursor shows in full.
section_editor macro
            local from_top,show,poll
edit_new_line:
            call reset_edit_line
edit_with_listing:
            call take_error
            ld   hl,(E_PPC)
            ld   de,(S_TOP)
            and  a
            sbc  hl,de
            jr   nc,from_top
            add  hl,de
            ld   (S_TOP),hl
from_top:   call list_from_top
            call take_error
            jr   z,edit_line
            call scroll_listing
            jr   c,edit_with_listing

; Show the line, growing the lower screen until it fits. In a full memory that
; also frees the rows of the listing.
edit_line:  call strip_numbers
            call find_cursor
            call take_error
show:       call show_edit_line
            call take_error
            jr   z,wait_for_key
            ld   hl,DF_SZ
            ld   a,(hl)
            cp   ROWS
            jr   nc,wait_for_key
            inc  (hl)
            jr   show

; Wait for a key and act on it. In FAST, `frame` does the waiting.
wait_for_key:
            call resume_display         ; HL = CDFLAG
hook_key_wait:
            bit  DISPLAY_ON,(hl)
            call z,frame
poll:       bit  KEY_READY,(hl)
            jr   z,poll
hook_key_taken:
            call forget_key
            ld   (iy+X_PTR+1-SYSTEM),0
            call translate_key
            call c,obey_key
            jr   edit_line
            endm

; Choose a later S_TOP after a listing was cut short. If it had begun the line
; before the cursor's, scroll by one; if not, jump to that line.
;   Out:      carry if it is worth listing again
section_scroll_listing macro
            local by_one,set_top
scroll_listing:
            ld   de,(E_PPC)
            ld   hl,(S_TOP)
            push hl
            sbc  hl,de
            pop  bc
            ret  nc
            ld   hl,(LISTED_LINE)
            sbc  hl,de          ; and the carry
            ret  nc
            add  hl,de
            inc  hl
            and  a
            sbc  hl,bc
            jr   z,by_one
            push bc
            ex   de,hl
            call find_line
            pop  bc
            ld   hl,(CH_ADD)    ; as far as the listing got
            scf
            sbc  hl,de
            ex   de,hl
            jr   c,set_top
by_one:     ld   h,b
            ld   l,c
            inc  hl
            call find_line
set_top:    ld   d,(hl)
            inc  hl
            ld   e,(hl)
            ld   (S_TOP),de
            scf
            ret
            endm

; Collect the outcome of a call from the editor, and clear it.
;   Out:      A = the report's code, Z if there was none; no carry
;   Changes:  HL
section_take_error macro
take_error: ld   hl,ERR_NR
            ld   a,(hl)
            ld   (hl),REPORT_OK
            inc  a
            and  a
            ret
            endm

; Type a character, or run the routine of a key that acts. That gets HL = the
; cursor, with Z set if it is at the start of the line.
;   In:       A = the key's code
section_obey_key macro
            local type,routines
obey_key:   ld   c,a
            res  0,(iy+MODE-SYSTEM)     ; the F cursor lasts for one key
            sub  KEY_UP
            cp   KEY_FUNCTION+1-KEY_UP
            jr   nc,type
            ld   hl,routines
            call add_a_to_hl
            add  hl,de
            ld   e,(hl)
            inc  hl
            ld   d,(hl)
            push de
            call find_cursor
            ld   de,(E_LINE)
            ld   a,(de)
            cp   CH_CURSOR
            ret
type:       push bc
            call find_cursor
            call open_byte
            inc  hl
            pop  bc
            ld   (hl),c
            ret
routines:   dw   key_up,key_down,key_left,key_right,key_mode
            dw   key_edit,key_newline,key_rubout,key_mode,key_mode
            endm

; FUNCTION, GRAPHICS, and the way back from either.
;   In:       C = the key's code
section_key_mode macro
key_mode:   ld   a,c
            and  7
            ld   (MODE),a
            ret
            endm

; Exchange the cursor with its neighbour, if it has one on that side.
section_key_sideways macro
key_left:   ret  z
            dec  hl
key_right:  ld   b,(hl)
            inc  hl
            ld   a,(hl)
            cp   NEWLINE
            ret  z
            ld   (hl),b
            dec  hl
            ld   (hl),a
            ret
            endm

; RUBOUT: delete the character before the cursor, if there is one.
section_key_rubout macro
key_rubout: ret  z
            dec  hl

; Delete the byte at HL.
delete_byte:
            ld   bc,1
            jp   close_gap
            endm

; Move the program cursor, and list again instead of returning. Not in INPUT.
section_key_up_down macro
            local move
key_up:     ld   hl,(E_PPC)
            call find_line
            ex   de,hl
            jr   move
key_down:   ld   hl,(E_PPC)
            inc  hl
            call find_line
move:       bit  IN_INPUT,(iy+FLAGX-SYSTEM)
            ret  nz
            call read_nearest_head
            ld   (E_PPC),de
            pop  af
            jp   edit_with_listing
            endm


; EDIT: replace the line being typed by the one with the program cursor. If
; that does not fit, or during INPUT, or if the line being typed was too long to
; show, the line is just emptied.
section_key_edit macro
            local copy
key_edit:   call empty_edit_line
            call clear_lower_screen
            bit  IN_INPUT,(iy+FLAGX-SYSTEM)
            ret  nz
            ld   a,(DF_SZ)
            cp   ROWS
            jp   z,reset_edit_line
            ld   hl,(E_PPC)
            call find_line
            call read_nearest_head
            jr   c,copy
            pop  af
            jp   edit_new_line
copy:       needs 21            ; for the digits
            ld   a,NEEDS_BC-2
            call check_room_by
            ld   b,d
            ld   c,e
            ld   de,(E_LINE)    ; to screen_char, a row that will grow
            ld   (DF_CC),de
            xor  a
            call print_padded
            push hl
            ld   b,(hl)
            dec  hl
            ld   c,(hl)         ; the text, and the cursor in place of its NEWLINE
            ld   hl,(DF_CC)
            push bc
            call open_unchecked
            pop  bc
            inc  hl
            ld   (hl),CH_CURSOR
            inc  hl
            ex   de,hl
            pop  hl
            inc  hl
            dec  bc
            jp   copy_bytes
            endm

; NEWLINE: check the line, and then store it, run it or give it to INPUT. It
; drops its return address first, to call with an empty stack.
section_key_newline macro
            local accepted,next_line,unnumbered
key_newline:
            pop  af
            call check_edit_line
            call take_error
            jr   z,accepted
hook_syntax_error:
            bit  IN_INPUT,(iy+FLAGX-SYSTEM)
            jp   z,edit_with_listing
            jp   edit_line
accepted:   call find_cursor
            call delete_byte
            bit  IN_INPUT,(iy+FLAGX-SYSTEM)
            jp   nz,accept_reply
            call read_line_number
            ld   a,b
            or   c
            jr   z,unnumbered
            call display_off            ; the display file is about to move
            call store_line
            call resume_display
next_line:  jp   edit_new_line
unnumbered: ld   hl,DIRECT_COMMAND
            ld   (PPC),hl
            rst  RST_THIS_CHAR
            cp   NEWLINE
            jr   z,next_line
            ld   (iy+DF_SZ-SYSTEM),LOWER_ROWS
            call do_cls
            ld   (iy+FLAGS-SYSTEM),0
            ld   hl,(CH_ADD)
            ld   (NXTLIN),hl
            jp   hook_line
            endm

; Check the syntax of the line being typed, putting its numbers' values in it.
; Gives a report, with X_PTR at the fault, if it is wrong.
section_check_edit_line macro
check_edit_line:
            call clear_lower_screen ; in a full memory the check needs that room
            res  RUNNING,(iy+FLAGS-SYSTEM)
            bit  IN_INPUT,(iy+FLAGX-SYSTEM)
            jp   nz,check_reply
            ld   a,(RAMTOP+1)
            cp   high FULL_SCREEN_RAMTOP
            call c,do_cls       ; and this
            call read_line_number
            jp   statement
            endm

; Read the number at the start of the line being typed.
;   Out:      BC = the number, or 0 for none; CH_ADD = what follows
section_read_line_number macro
            local too_big
read_line_number:
            ld   hl,MEMBOT      ; a stack there works however full the memory is
            ld   (STKEND),hl
            call start_of_edit_line
            call stack_integer
            call pop_to_bc
            call clear_stack
            jr   c,too_big
            ld   hl,-(LAST_LINE+1)
            add  hl,bc
            ret  nc
too_big:    report REPORT_SYNTAX
            endm

; Point CH_ADD at the first character of the line being typed, or of the text
; at HL.
;   Out:      A = that character, HL = CH_ADD
section_start_of_edit_line macro
start_of_edit_line:
            ld   hl,(E_LINE)
start_of_text:
            dec  hl
            jp   advance
            endm

; Put the text at CH_ADD in the program, in place of any line with the same
; number. With no text, only delete.
;   In:       BC = the line's number
section_store_line macro
store_line: ld   (E_PPC),bc
            ld   h,b
            ld   l,c
            call find_line
            call z,delete_item
            push hl
            rst  RST_THIS_CHAR
            pop  de
            cp   NEWLINE
            ret  z
            push de
            call do_cls                 ; frees memory in a small RAM
            ld   de,(CH_ADD)
            ld   hl,(STKBOT)
            call measure_range
            pop  hl
            push bc
            inc  bc
            inc  bc
            inc  bc
            inc  bc
            dec  hl             ; so that D_FILE moves even if the line goes last
            push hl
            call open_gap
            pop  hl
            inc  hl
            ld   de,(E_PPC)
            ld   (hl),d
            inc  hl
            ld   (hl),e
            pop  bc
            call write_length
            ld   hl,(CH_ADD)
            ldir
            ret
            endm

; Find the cursor in the line being typed, and set L_MODE to suit its place.
;   Out:      HL = the cursor
;   Changes:  AF, DE
section_find_cursor macro
            local set_mode,search
find_cursor:
            ld   hl,(E_LINE)
            bit  IN_INPUT,(iy+FLAGX-SYSTEM)
set_mode:   res  L_MODE,(iy+FLAGS-SYSTEM) ; Z if a keyword is due
            jr   z,search
            set  L_MODE,(iy+FLAGS-SYSTEM)
search:     call read_text
            cp   CH_A
            jr   c,search       ; spaces, signs and digits change nothing
            cp   TOKEN_THEN
            jr   z,set_mode
            cp   CH_CURSOR
            jr   nz,set_mode
            dec  hl
            ret
            endm

; Take the hidden values out of the line being typed, as its digits may change.
section_strip_numbers macro
            local next,test
strip_numbers:
            ld   hl,(E_LINE)
            dec  hl
next:       inc  hl
test:       ld   a,(hl)
            cp   NEWLINE
            ret  z
            cp   CH_NUMBER
            jr   nz,next
            ld   bc,1+NUMBER_SIZE
            call close_gap
            jr   test
            endm
