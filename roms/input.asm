; INPUT. The statement notes its target and hands over to the editor, which
; comes back to check_reply and accept_reply.

SAVED_POSITION      equ T_ADDR  ; S_POSN while the editor has the screen

; INPUT. Does not return: accept_reply takes up the program again.
section_input macro
            local edit,direct
do_input:   call find_target
            call end_of_statement
            bit  7,(iy+PPC+1-SYSTEM)
            jr   nz,direct
            needs 14
            ld   hl,(S_POSN)
            ld   (SAVED_POSITION),hl
            call empty_edit_line
            ld   (iy+X_PTR+1-SYSTEM),0 ; with 48K, the reply could lie there
            ld   hl,FLAGX
            set  IN_INPUT,(hl)
            set  NUMERIC_INPUT,(hl)
            bit  NUMERIC,(iy+FLAGS-SYSTEM)
            jr   nz,edit
            res  NUMERIC_INPUT,(hl)
            needs 14
            ld   hl,(E_LINE)
            ld   (hl),CH_QUOTE
            inc  hl
            ld   (hl),CH_CURSOR
            inc  hl
            ld   (hl),CH_QUOTE
            call end_edit_line
edit:       pop  af
            jp   edit_line
direct:     report REPORT_DIRECT_INPUT
            endm

; A reply is an expression of the right type, or anything that starts with STOP.
section_check_reply macro
check_reply:
            call start_of_edit_line
            cp   TOKEN_STOP
            ret  z
            ld   a,(FLAGX)
            call expect_type
            call end_of_statement ; which does not come back
            endm

; Give the screen back to the program, and finish the statement.
section_accept_reply macro
            local row_is_full,evaluate
accept_reply:
            ld   hl,statement_end
            push hl
            call clear_lower_screen
            ld   (iy+FLAGS-SYSTEM),1 shl RUNNING
            ld   (iy+DF_SZ-SYSTEM),LOWER_ROWS
            ld   bc,(SAVED_POSITION)
            push bc
            dec  c
            jr   z,row_is_full          ; perhaps only by a comma, so it must not grow
            pop  bc
            call set_position
            jr   evaluate
row_is_full:
            call next_row
            dec  hl
            ld   (DF_CC),hl
            pop  bc
            ld   (S_POSN),bc
evaluate:   call start_of_edit_line
            cp   TOKEN_STOP
            jp   z,interrupted
            ld   a,(FLAGX)
            call expect_type
            jp   assign
            endm
