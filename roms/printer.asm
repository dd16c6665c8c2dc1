; The ZX Printer, and the row of text that waits for it in PRBUFF.

BUFFER_EMPTY        equ 7       ; a bit of PR_CC
BUFFER_END          equ PRBUFF+COLUMNS
COPY_ROWS           equ 22
STYLUS_ON           equ $80
MOTOR_STOP          equ $04
MOTOR_SLOW          equ $02

; Add a character to the buffer. NEWLINE prints the buffer, and so does a
; character that finds it full.
;   In:       A = the character
;   Out:      A = the low byte of its place, as on the original
;   Changes:  F, BC, DE, HL
section_printer_char macro
            local fits
printer_char:
            cp   NEWLINE
            jp   z,flush_printer
            ld   c,a
            ld   a,(PR_CC)
            and  $7F
            cp   low BUFFER_END
            jr   c,fits
            call flush_printer
            ld   a,low PRBUFF
fits:       ld   l,a
            ld   h,high PRBUFF
            ld   (hl),c
            inc  a
            ld   (PR_CC),a
            dec  a
            ret
            endm

; Move to column C of the buffer.
;   Changes:  AF
section_printer_column macro
printer_column:
            ld   a,c
            add  a,low PRBUFF
            ld   (PR_CC),a
            ret
            endm

; COPY. `flush_printer` prints the buffer instead, and `copy_rows` D rows from HL.
; All empty the buffer, even when no printer is fitted, and give report D for BREAK.
;   Changes:  AF, DE, HL
section_copy macro
do_copy:    ld   d,COPY_ROWS
            ld   hl,(D_FILE)
            inc  hl
            jr   copy_rows
flush_printer:
            ld   d,1
            ld   hl,PRBUFF
copy_rows:  push bc
            call display_off
            call print_rows
            ld   a,MOTOR_STOP
            out  (PORT_PRINTER),a
            call clear_printer_buffer
            call resume_display
            pop  bc
            call break_key
            ret  c
            report REPORT_BREAK
            endm

; Print D rows of text from HL, giving up at BREAK or if there is no printer.
;   Changes:  AF, BC, DE, HL
section_print_rows macro
            local line,start_motor,find_edge,cell,dot,line_done,row_done,burn
            local find_dot
print_rows: ld   e,0                    ; the line within the row
line:       ld   c,0
            ld   a,d
            dec  a
            jr   nz,start_motor
            ld   a,e
            cp   6
            jr   c,start_motor
            ld   c,MOTOR_SLOW           ; for the last two lines, so that it stops in time
start_motor:
            ld   a,c
            out  (PORT_PRINTER),a
find_edge:  call break_key
            ret  nc
            in   a,(PORT_PRINTER)
            add  a,a
            ret  m                      ; nothing is fitted
            jr   nc,find_edge
            push hl
cell:       ld   a,(hl)
            inc  hl
            cp   NEWLINE
            jr   z,line_done
            push hl
            add  a,a
            push af                     ; carry for an inverse character
            add  a,a
            add  a,a
            ld   h,font/512
            rl   h
            or   e
            ld   l,a
            pop  af
            sbc  a,a
            xor  (hl)
            ld   h,a
            ld   b,8
dot:        ld   a,h
            and  STYLUS_ON
            call burn
            add  hl,hl
            djnz dot
            pop  hl
            jr   cell
line_done:  xor  a
            call burn
            inc  e
            bit  3,e
            jr   nz,row_done
            pop  hl
            jr   line
row_done:   pop  af
            dec  d
            jr   nz,print_rows
            ret
burn:       or   c
            push af
find_dot:   in   a,(PORT_PRINTER)
            rra
            jr   nc,find_dot
            pop  af
            out  (PORT_PRINTER),a
            ret
            endm

; Empty the buffer without printing it.
;   Changes:  B, HL
section_clear_printer_buffer macro
            local cell
clear_printer_buffer:
            ld   (iy+PR_CC-SYSTEM),1 shl BUFFER_EMPTY or PRBUFF-SYSTEM
            ld   hl,BUFFER_END
            ld   (hl),NEWLINE
            ld   b,COLUMNS
cell:       dec  hl
            ld   (hl),CH_SPACE
            djnz cell
            ret
            endm
