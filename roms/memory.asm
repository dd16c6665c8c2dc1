; BASIC's memory is one run of areas: program, display file, variables, edit
; line, workspace and calculator stack. Making room in one moves all the rest,
; and the nine pointers from D_FILE to STKEND with them.

ROOM_MARGIN         equ 36      ; kept free for calls and the display's interrupts
CHECK_FRAME         equ 4       ; what a check itself has on the stack
NEEDS_BC            equ ROOM_MARGIN-CHECK_FRAME
END_OF_VARIABLES equ $80
LINE_LIMIT          equ $40     ; no line starts with a byte this large

; Report 4 unless memory has room to grow. `check_room_by` wants more bytes than
; BC, and takes NEEDS_BC plus that many in A.
;   In:       BC = by how many bytes
;   Changes:  AF
section_check_room macro
            local compare
check_room: ld   a,NEEDS_BC+2
check_room_by:
            push hl
            ld   l,a
            ld   h,0
            add  hl,bc
            jr   nc,compare
out_of_memory:
            ld   l,REPORT_MEMORY ; not by RST, which would move the syntax marker
            jp   report_l

; The work of `needs`, whose byte follows the call, or for `check_a` is in A.
check_need: ex   (sp),hl
            ld   a,(hl)
            inc  hl
            ex   (sp),hl
check_a:    push hl
            ld   l,a
            jr   check_l

; Report 4 unless an operand can be pushed.
;   Changes:  F
room_for_operand:
            push hl
            ld   l,NEEDS_BC+NUMBER_SIZE+6

; The same for L bytes, margin included, with HL on the stack.
check_l:    ld   h,0
compare:    push de
            ld   de,(STKEND)
            add  hl,de
            pop  de
            jr   c,out_of_memory
            sbc  hl,sp
            pop  hl
            ret  c
            jr   out_of_memory
            endm

; check_room as other people's code expects it. `need_room_at` counts from HL in
; place of STKEND.
;   Out:      DE = the end of the BC bytes; carry
;   Changes:  HL
section_need_room macro
            local full
need_room:  ld   hl,(STKEND)
need_room_at:
            add  hl,bc
            jr   c,full
            ex   de,hl
            ld   hl,-ROOM_MARGIN
            add  hl,sp
            sbc  hl,de
            ccf
            ret  c
full:       jp   out_of_memory
            endm

; Open a gap. What was at HL is then at HL+BC; pointers to HL itself stay.
; `open_byte` opens a gap of one, and `open_unchecked` never gives report 4.
;   In:       HL = where, BC = how many bytes
;   Out:      HL = just before the gap, DE = its last byte
;   Changes:  AF, BC
section_open_gap macro
open_byte:  ld   bc,1
open_gap:   call check_room
open_unchecked:
            call shift_pointers
            ex   de,hl
            ld   de,(STKEND)
            lddr
            ret
            endm

; As open_gap. `insert_byte` opens one byte.
;   Out:      DE = the gap's first byte, HL = its last, BC = its size
;   Changes:  AF
section_insert_bytes macro
insert_byte:
            ld   bc,1
insert_bytes:
            push bc
            call open_gap
            inc  hl
            ex   de,hl
            pop  bc
            ret
            endm

; Delete from DE up to, but not including, HL. `close_gap` deletes BC bytes at HL.
;   Out:      HL = where they were
;   Changes:  AF, BC, DE
section_close_gap macro
close_range:
            call measure_range
close_gap:  push hl
            add  hl,bc
            ex   (sp),hl
            xor  a
            sub  c
            ld   c,a
            sbc  a,a
            sub  b
            ld   b,a
            call shift_pointers
            ex   de,hl
            pop  hl

; Copy BC bytes from HL to DE.
;   Out:      HL = the copy
copy_block: push de
            ldir
            pop  hl
            ret
            endm

; Delete the line or variable at HL.
;   Out:      HL = where it was
;   Changes:  AF, BC, DE
section_delete_item macro
delete_item:
            call next_item
            jp   close_gap
            endm

; Add BC to STKEND and to every other pointer that lies above HL.
;   Out:      DE = the old STKEND, BC = the bytes from HL to there inclusive
;   Changes:  AF
section_shift_pointers macro
            local pointer,stays
shift_pointers:
            ex   de,hl
            ld   hl,D_FILE
pointer:    ld   a,e
            sub  (hl)
            inc  hl
            ld   a,d
            sbc  a,(hl)
            jr   nc,stays
            dec  hl
            ld   a,(hl)
            add  a,c
            ld   (hl),a
            inc  hl
            ld   a,(hl)
            adc  a,b
            ld   (hl),a
stays:      inc  hl
            ld   a,l
            cp   low STKEND
            jr   nz,pointer
            ld   hl,(STKEND)
            push hl
            add  hl,bc
            ld   (STKEND),hl
            pop  hl
            call measure_range
            inc  bc
            ret
            endm

; Step over a program line or a variable.
;   In:       HL = its first byte
;   Out:      DE = the byte after it, BC = its size
;   Changes:  AF
section_next_item macro
            local long_name,line,sized,step
next_item:  ld   d,h
            ld   e,l
            ld   a,(hl)
            cp   LINE_LIMIT
            jr   c,line
            bit  SCALAR,a
            jr   z,sized
            ld   bc,1+NUMBER_SIZE
            add  a,a
            jp   p,long_name
            jr   nc,step
            ld   c,LOOP_SIZE
            dec  hl             ; its one letter has bit 7 set, and so ends a name
long_name:  inc  hl
            bit  7,(hl)
            jr   z,long_name
            jr   step
line:       inc  hl
sized:      inc  hl
            ld   c,(hl)
            inc  hl
            ld   b,(hl)
            inc  hl
step:       add  hl,bc

; Measure from DE up to HL.
;   Out:      BC = the distance; DE and HL exchanged
;   Changes:  F
measure_range:
            and  a
            sbc  hl,de
            ld   b,h
            ld   c,l
            add  hl,de
            ex   de,hl
            ret
            endm

; Find a line, or else the first with a higher number, or the program's end.
;   In:       HL = the number
;   Out:      HL = the line, Z if it has that number, DE = the line before it
;             (or the same, for the first), BC = the number
;   Changes:  AF
section_find_line macro
find_line:  ld   b,h
            ld   c,l
            ld   hl,PROGRAM
            ld   d,h
            ld   e,l
            jp   search_lines
            endm

; The rest of find_line.
section_search_lines macro
            local pass
pass:       push bc
            call next_item
            pop  bc
            ex   de,hl
search_lines:
            ld   a,(hl)
            and  -LINE_LIMIT
            ret  nz
            ld   a,(hl)
            cp   b
            jr   c,pass
            ret  nz
            inc  hl
            ld   a,(hl)
            dec  hl
            cp   c
            jr   c,pass
            ret
            endm

; As read_line_head, but at the program's end read the line at DE instead.
;   Out:      no carry and DE = 0 if there are no lines
section_read_line_head macro
read_nearest_head:
            call read_line_head
            ret  c
            ex   de,hl
            ld   de,0

; Read the head of the line at HL.
;   Out:      carry, DE = its number, BC = its length, HL = just before its text;
;             or no carry at the program's end
;   Changes:  A
read_line_head:
            ld   a,(hl)
            cp   LINE_LIMIT
            ret  nc
            ld   d,a
            inc  hl
            ld   e,(hl)
            inc  hl
            ld   c,(hl)
            inc  hl
            ld   b,(hl)
            ret
            endm

; CLEAR. Each later entry empties less: the variables from HL on, the workspace
; (or from HL), and then only the calculator stack.
;   Changes:  HL
section_clear macro
do_clear:   ld   hl,(VARS)
end_variables_at:
            ld   (hl),END_OF_VARIABLES
            inc  hl
            ld   (E_LINE),hl
clear_workspace:
            ld   hl,(E_LINE)
end_workspace_at:
            ld   (STKBOT),hl
            jp   clear_stack
            ds   1

; Make the line being typed just a cursor, first shrinking the lower screen or
; not. `end_edit_line` ends it after HL.
reset_edit_line:
            ld   (iy+DF_SZ-SYSTEM),LOWER_ROWS
empty_edit_line:
            ld   hl,(E_LINE)
            ld   (hl),CH_CURSOR
end_edit_line:
            inc  hl
            ld   (hl),NEWLINE
            inc  hl
            jr   end_workspace_at

clear_stack:
            ld   hl,MEMBOT
            ld   (MEM),hl
            ld   hl,(STKBOT)
            ld   (STKEND),hl
            ret
            endm

; Copy BC bytes, perhaps none, from DE to new workspace.
;   Out:      DE = the copy, BC kept
;   Changes:  AF, HL
section_copy_to_workspace macro
copy_to_workspace:
            push de
            rst  RST_WORKSPACE
            pop  hl
            push de
            push bc
            call copy_bytes
            pop  bc
            pop  de
            ret
            endm


; Fill BC bytes, perhaps none, from DE with zeros, which are also spaces.
;   Out:      DE = just past them
;   Changes:  AF, BC, HL
section_blank_bytes macro
blank_bytes:
            ld   a,b
            or   c
            ret  z
            ld   h,d
            ld   l,e
            ld   (hl),0
            inc  de
            dec  bc

; LDIR, except that BC may be zero.
;   Changes:  AF
copy_bytes: ld   a,b
            or   c
            ret  z
            ldir
            ret
            endm

; Add A to HL.
;   Out:      DE = A
;   Changes:  F
section_add_a_to_hl macro
add_a_to_hl:
            ld   e,a
            ld   d,0
            add  hl,de
            ret
            endm
