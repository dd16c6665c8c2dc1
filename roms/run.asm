; Running lines, choosing statements and ending with a report. The same code
; checks a line's syntax, with RUNNING clear: then it reads everything and does
; nothing.

DIRECT_COMMAND      equ -2      ; PPC when no program line is running

; Run the line at NXTLIN, and go on from there. A keyword at NXTLIN, rather than
; a line number, is the direct command, and CH_ADD is on it already. SP is left
; alone, since programs move it to free the top of memory.
section_run_line macro
            local program_line,run
hook_line:  ld   hl,(NXTLIN)
            call read_line_head
            ccf
            jr   nc,program_line
            ld   hl,(D_FILE)
            jr   run
program_line:
            ld   (PPC),de
            push hl
            call advance
            call clear_workspace
            pop  hl
            add  hl,bc
            inc  hl
            call break_key
run:        ld   (NXTLIN),hl
            ld   hl,FLAGS
            set  RUNNING,(hl)
            res  TO_PRINTER,(hl)
            ld   (iy+X_PTR+1-SYSTEM),$C0 ; out of the way, where the original puts it
            ld   hl,statement_end
            push hl
            jp   statement_unless_break
            endm

; Run the statement at DE, and go on with the line at HL.
section_statement_end macro
run_text:   ld   (NXTLIN),hl
            ex   de,hl
            call char_at
            call fresh_statement

; Statements and reports both come back here.
statement_end:
            bit  7,(iy+ERR_NR-SYSTEM)
            jp   z,hook_report
            ld   hl,(NXTLIN)
            ld   a,(hl)
            cp   LINE_LIMIT
            jp   c,hook_line
            jp   hook_report
            endm

; Show the report, note where CONT is to go, and enter the editor. A full memory
; may leave room for only a part of it, as on the original. Nothing can wait on
; the stack here: see report_l.
section_show_report macro
            local resume_there,noted,line
hook_report:
            bit  BUFFER_EMPTY,(iy+PR_CC-SYSTEM)
            call z,flush_printer
show_report:
            call clear_workspace
            ld   (iy+FLAGX-SYSTEM),0
            ld   (iy+FLAGS-SYSTEM),1 shl RUNNING
            ld   bc,256+LEFT_EDGE
            call set_position
            call take_error
            ld   hl,(PPC)
            jr   z,noted
            cp   REPORT_STOP+1
            jr   nz,resume_there
            inc  hl
resume_there:
            ld   (OLDPPC),hl
noted:      add  a,CH_0
            call list_code
            ld   a,CH_SLASH
            rst  RST_PRINT
            ld   bc,(PPC)
            bit  7,b
            jr   z,line
            ld   bc,0
line:       call print_decimal
            call reset_edit_line
            call take_error
            jp   wait_for_key
            endm

; What follows a statement's keyword. These go in the top bits of its routine's
; address. For all but OWN_SYNTAX, the routine runs with everything read.
OWN_SYNTAX          equ $0000   ; the routine reads it, even in a syntax check
NOTHING             equ $2000
OPTIONAL_INTEGER    equ $4000   ; passed in BC; 0 if absent
ONE_NUMBER          equ $6000   ; passed on the calculator stack
TWO_NUMBERS         equ $8000   ; likewise

; As `statement`, but first forget any report. A cartridge leaves 0 in ERR_NR.
section_statement macro
            local optional,one_number,optional_integer,loaded
fresh_statement:
            scf

; The same, but with no carry give report D.
statement_unless_break:
            ld   (iy+ERR_NR-SYSTEM),REPORT_OK
            jp   nc,interrupted

; Run or check the statement at CH_ADD.
statement:  rst  RST_THIS_CHAR
            cp   NEWLINE
            ret  z
            keep_pace 265
            ld   c,a
            rst  RST_NEXT_CHAR
            ld   a,c
            sub  TOKEN_LPRINT
            jp   c,syntax_error
            ld   hl,statements
            call add_a_to_hl
            add  hl,de
            add  hl,de
            ld   a,(hl)
            ld   (T_ADDR),a
            ld   (iy+T_ADDR+1-SYSTEM),T_ADDR_HIGH
            inc  hl
            ld   e,(hl)
            inc  hl
            ld   d,(hl)
            ld   a,d
            and  $1F
            ld   h,a
            ld   l,e
            push hl
            xor  d
            ret  z
            cp   high OPTIONAL_INTEGER
            jr   c,end_of_statement
            jr   z,optional
            cp   high ONE_NUMBER
            jr   z,one_number
            call expect_two_numbers
            jr   end_of_statement
optional:   rst  RST_THIS_CHAR
            cp   NEWLINE
            jr   nz,optional_integer
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jr   z,accept_statement
            needs 23
            ld   bc,0
            ret
one_number: call expect_number

; Call this, with nothing else on the stack, when a statement has been read to
; its end. In a syntax check it makes sure that the line ends here too, and
; leaves the statement.
end_of_statement:
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            ret  nz
            rst  RST_THIS_CHAR
            cp   NEWLINE
            jp   nz,syntax_error
accept_statement:
            pop  af
do_rem:     ret

; The rest of `statement`, for the number after RAND, RUN or LIST. If a USR in it
; has loaded a tape, T_ADDR is the tape's, and the original stops with report C.
; That is how RAND USR 836 keeps a program from starting.
optional_integer:
            call expect_integer
            ld   hl,(T_ADDR)
            ld   a,l
            cp   T_ADDR_OF_SAVE
            jr   z,loaded
            ld   a,h
            cp   T_ADDR_HIGH
            jr   z,end_of_statement
loaded:     report REPORT_SYNTAX
            endm

; An entry in `statements`. T_ADDR is no pointer of ours, but it gets the value
; that the original has as the statement's first expression is read: plot_pixel
; goes by it, and some programs add up the system variables to check their load.
T_ADDR_HIGH         equ $0C
T_ADDR_OF_SAVE      equ $8D

keyword     macro t_addr_low,syntax,routine
            db   t_addr_low
            dw   syntax+routine
            endm

; An entry for each keyword from LPRINT to COPY.
section_statements macro
statements: keyword $B5,OWN_SYNTAX,do_lprint
            keyword $B8,OPTIONAL_INTEGER,do_llist
            keyword $59,NOTHING,do_stop
            keyword $AC,NOTHING,do_slow
            keyword $AF,NOTHING,do_fast
            keyword $00,NOTHING,do_new
            keyword $A5,NOTHING,do_scroll
            keyword $90,NOTHING,do_cont
            keyword $72,OWN_SYNTAX,do_dim
            keyword $75,OWN_SYNTAX,do_rem
            keyword $61,OWN_SYNTAX,do_for
            keyword $4C,ONE_NUMBER,goto_value
            keyword $55,ONE_NUMBER,do_gosub
            keyword $00,OWN_SYNTAX,do_input
            keyword $8A,OWN_SYNTAX,do_load
            keyword $7E,OPTIONAL_INTEGER,do_list
            keyword $4B,OWN_SYNTAX,do_let
            keyword $A8,ONE_NUMBER,pause_for_value
            keyword $68,OWN_SYNTAX,do_next
            keyword $81,TWO_NUMBERS,do_poke
            keyword $6B,OWN_SYNTAX,do_print
            keyword $99,TWO_NUMBERS,do_plot
            keyword $7B,OPTIONAL_INTEGER,do_run
            keyword T_ADDR_OF_SAVE,OWN_SYNTAX,do_save
            keyword $87,OPTIONAL_INTEGER,do_rand
            keyword $50,OWN_SYNTAX,do_if
            keyword $96,NOTHING,do_cls
            keyword $9F,TWO_NUMBERS,do_plot ; UNPLOT
            keyword $93,NOTHING,do_clear
            keyword $5C,NOTHING,do_return
            keyword $B2,NOTHING,do_copy
            endm

; In a syntax check, return from the routine that called this one.
;   Changes:  F, HL
section_only_when_running macro
only_when_running:
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            ret  nz
            pop  hl
            ret
            endm
