; Page zero: the restarts, both interrupts and the way out to a report.

; RST 00: switch on.
section_restarts macro
            local draw,same_row,report_inline
reset:      out  (PORT_NMI_OFF),a
            ld   hl,RAM_LIMIT
            jp   start

; RST 08: stop with the report in the next byte, noting the place for the
; syntax marker.
report_here:
            ld   hl,(CH_ADD)
            ld   (X_PTR),hl
            jr   report_inline

; RST 10: print a character on the screen, or the printer if TO_PRINTER is set.
;   In:       A = $00-$3F, $80-$BF or NEWLINE
;   Changes:  F, BC', DE', and for the printer A
print_char: exx
            push hl
            and  a
            jp   print_on_device

syntax_error:
            report REPORT_SYNTAX

; RST 18: the character at CH_ADD, or the first after it if that is a space.
;   Out:      A = the character, HL = CH_ADD
this_char:  ld   hl,(CH_ADD)
            ld   a,(hl)
            and  a
            ret  nz
            jr   advance

; RST 20: move CH_ADD on, over spaces and the editor's cursor. `advance` does
; the same from HL.
;   Out:      A = the character, HL = CH_ADD
next_char:  ld   hl,(CH_ADD)
advance:    inc  hl
            ld   a,(hl)
            jp   test_char

; RST 28: the calculator. Its byte codes follow.
calculate:  jp   calculator

out_of_range:
            report REPORT_RANGE
wrong_subscript:
            report REPORT_SUBSCRIPT
            ds   1

; RST 30: lengthen the workspace, which lasts until the next line.
;   In:       BC = how many bytes
;   Out:      DE = the first of them
;   Changes:  AF, HL
make_workspace:
            ld   hl,(STKBOT)
            jp   grow_workspace

; See `edition_byte_3823`.
edition_byte_54:
            db   136
            ds   1

; INT: a scan line has ended, because R's bit 6 fell. Either way to the next
; line takes 58 T-states, which makes the line 207; the way out takes 39.
;   In:       A = the seed for R, B = rows left, C = lines left in this row,
;             HL = this row, the return address = the next row
line_interrupt:
            dec  c
            jp   nz,same_row
            pop  hl
            dec  b
            ret  z
            set  3,c                    ; C = 8, in the 8 T-states that balance the paths
draw:       ld   r,a
            ei
jump_to_hl: jp   (hl)
same_row:   pop  de
            ret  z                      ; never taken: 5 T-states
            jr   draw

; Move CH_ADD on by one, or to just after HL, or to HL. These pass over the
; editor's cursor, but not over spaces.
;   Out:      A = the character, HL = CH_ADD
step_char:  ld   hl,(CH_ADD)
char_after: inc  hl
char_at:    ld   a,(hl)
            cp   CH_CURSOR
            jr   z,char_after
            ld   (CH_ADD),hl
            ret

report_inline:
            pop  hl
            ld   l,(hl)

; Stop with a report. Control returns to the address kept at ERR_SP. The editor
; and the line runner call with nothing else on the stack, so to them a report
; looks like an early return with ERR_NR set.
;   In:       L = the report
report_l:   ld   (iy+ERR_NR-SYSTEM),l
            ld   sp,(ERR_SP)
            call resume_display
            jp   clear_stack
            endm

; The rest of RST 20.
section_test_char macro
test_char:  and  a
            jp   z,advance
            cp   CH_CURSOR
            jp   z,advance
            ld   (CH_ADD),hl
            ret
            endm

; The rest of RST 30.
section_grow_workspace macro
grow_workspace:
            call insert_bytes
            inc  hl
            ld   (STKBOT),hl
            ret
            endm

; NMI: a blank line has begun. A' counts them up to zero while the program runs.
; Counting takes 32 T-states. On the last line the CPU halts for one more NMI,
; which takes 39, and so reaches the driver at IX 84 T-states after HSYNC.
section_margin_interrupt macro
            local resume,last_line
margin_interrupt:
            ex   af,af'
            inc  a
            jp   m,resume
            jr   z,last_line
resume:     ex   af,af'
            ret
last_line:  ex   af,af'
            push af
            push bc
            push de
            push hl
            ld   hl,(D_FILE)
            set  7,h
            halt
            out  (PORT_NMI_OFF),a
            jp   (ix)
            endm

; Reports that many routines jump to, each a section so that it can fill a small gap.
section_unknown_variable macro
unknown_variable:
            report REPORT_NO_VARIABLE
            endm

section_interrupted macro
interrupted:
            report REPORT_BREAK
            endm
