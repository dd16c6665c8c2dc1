; Switching on, and NEW.

RAM_LIMIT           equ $8000   ; the search for RAM stops here
GOSUB_END           equ $3E     ; the high byte under the last GOSUB entry

; Clear the RAM, find its size and enter the editor. NEW stays below RAMTOP, so
; that machine code kept above it survives.
;   In:       HL = the limit (`start` only)
section_start macro
            local wipe,probe,at_limit,fill_row
do_new:     call display_off
            ld   hl,(RAMTOP)
start:      ld   d,h
            ld   e,l
            ld   a,SYSTEM/256-1
            dec  hl
wipe:       ld   (hl),0
            dec  hl
            cp   h
            jr   nz,wipe
            inc  hl
            dec  (hl)                   ; ERR_NR: now the only byte that is not zero
probe:      inc  h                      ; RAM ends at its own echo, or an empty socket
            ld   a,h
            cp   d
            jr   nc,at_limit
            ld   a,(hl)
            and  a
            jr   z,probe
            ex   de,hl
at_limit:   ex   de,hl
            ld   (RAMTOP),hl
            dec  hl
            ld   (hl),GOSUB_END
            dec  hl
            ld   sp,hl
            dec  hl
            dec  hl
            ld   (ERR_SP),hl
            ld   iy,SYSTEM
            ld   a,high font
            ld   i,a
            im   1
            ld   (iy+CDFLAG-SYSTEM),1 shl SLOW_WANTED
            ld   hl,PROGRAM
            ld   (D_FILE),hl
            ld   b,ROWS+1
            call empty_rows
            ld   (VARS),hl
            call do_clear
            ld   bc,ROWS*256+1
fill_row:   push bc                     ; far quicker than leaving it to CLS
            call set_position
            pop  bc
            djnz fill_row
            call clear_printer_buffer
            jp   edit_new_line
            endm

; Programs tell Sinclair's editions apart by PEEK 54, 3823 or 3901, to choose
; which addresses to call. Ours are the third edition's, so we answer as it does.
section_edition_byte macro
edition_byte_3823:
            db   205
            endm

; The revision tells the emulator which entry points an image has. Programs take
; any value but $FF just below the font to mean a ZXpand's firmware.
section_revision macro
revision:   db   REVISION
no_zxpand:  db   $FF
            endm
