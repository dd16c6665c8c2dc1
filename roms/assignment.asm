; LET and DIM: changing variables and making them. Routines here may change AF,
; BC, DE and HL.

TARGET_NAME         equ STRLEN  ; the target's key, when it has no fixed length

; A size gives report 3, whatever the RAM, if it exceeds this plus the low byte
; of its own address in the line. The original draws the line there too.
DIMENSION_LIMIT     equ $4000

; LET. The value must have the type of the target.
section_let macro
do_let:     keep_pace 800
            call find_target
            expect CH_EQUALS
            ld   a,(FLAGS)
            call expect_type
            call end_of_statement

; Pop a value into the target.
assign:     bit  NUMERIC,(iy+FLAGS-SYSTEM)
            jp   z,assign_string
            call number_target
            jp   pop_number
            endm

; Read the target of an assignment, and set NUMERIC from it. `set_target` takes
; what find_variable gives.
;   Out:      FLAGX, and DEST = the name in the line, for a NEW_VARIABLE;
;             the variable, for a WHOLE_STRING; the byte before a number;
;             or a string of fixed length, with that in STRLEN
section_find_target macro
            local exists,part,note
find_target:
            call find_variable
set_target: ld   (iy+FLAGX-SYSTEM),0
            ld   (TARGET_NAME),bc
            ld   a,b
            jr   nc,exists
            cp   CH_OPEN
            jp   z,unknown_variable
            set  NEW_VARIABLE,(iy+FLAGX-SYSTEM)
            ex   de,hl
            jr   note
exists:     cp   CH_OPEN
            jr   z,part
            ld   a,(hl)
            and  $FF-LETTER_BITS
            cp   1 shl TEXT
            jr   nz,part
            set  WHOLE_STRING,(iy+FLAGX-SYSTEM)
            needs 19
            jr   note
part:       push bc             ; four bytes, for the original's depth of stack
            push bc
            call select_part
            pop  bc
            pop  bc
            bit  NUMERIC,(iy+FLAGS-SYSTEM)
            jr   nz,note
            call pop_string
            ld   (STRLEN),bc
            ex   de,hl
note:       ld   (DEST),hl
            ret
            endm

; Find the number that is the target, making the variable if it is new.
;   Out:      HL = the byte before the number
section_number_target macro
            local measure,copy
number_target:
            ld   hl,(DEST)
            bit  NEW_VARIABLE,(iy+FLAGX-SYSTEM)
            ret  z
            ex   de,hl
            ld   bc,NUMBER_SIZE
measure:    inc  bc
            call next_in_name
            jr   c,measure
            call append_variable
            ld   de,(DEST)
copy:       call next_in_name
            ret  nc
            or   $80                    ; marks the first and last bytes of a long name
            ld   b,a
            ld   a,(hl)
            xor  $80
            ld   (hl),a
            inc  hl
            ld   (hl),b
            jr   copy
            endm

; Pop a string into the target. A whole string is made afresh after the other
; variables. Any other is cut short or filled out with spaces.
section_assign_string macro
            local check,fixed,fits
assign_string:
            call pop_aedcb
            ld   a,(FLAGX)
            and  1 shl WHOLE_STRING or 1 shl NEW_VARIABLE
            jr   z,fixed
            dec  a
            ld   a,NEEDS_BC+19
            jr   nz,check
            ld   a,NEEDS_BC+25  ; to replace a string takes more than to make one
check:      call check_room_by
            ld   hl,(DEST)
            push hl
            ld   (DEST),de              ; a pointer that follows the text as memory moves
            call append_sized
            ld   hl,(DEST)
            call copy_bytes
            keep_pace 2600
            pop  hl
            bit  NEW_VARIABLE,(iy+FLAGX-SYSTEM)
            ret  nz
            jp   delete_item
fixed:      push bc
            ld   bc,(STRLEN)
            ld   a,NEEDS_BC+17
            call check_room_by
            ld   h,b
            ld   l,c
            pop  bc
            and  a
            sbc  hl,bc
            jr   nc,fits
            add  hl,bc
            ld   b,h
            ld   c,l
            ld   hl,0
fits:       push hl
            call copy_to_workspace      ; the two may overlap
            ex   de,hl
            ld   de,(DEST)
            call copy_bytes
            pop  bc
            jp   blank_bytes
            endm

; Add a variable of BC bytes, with TARGET_NAME as the first.
;   Out:      HL = that byte; BC kept
section_append_variable macro
append_variable:
            ld   hl,(E_LINE)
            dec  hl
            call insert_bytes
            ex   de,hl
            ld   a,(TARGET_NAME)
            ld   (hl),a
            ret
            endm

; Add a string or array that holds BC bytes after its name and length.
;   Out:      DE = the first of them; BC kept
section_append_sized macro
append_sized:
            call check_room
            inc  bc
            inc  bc
            inc  bc
            call append_variable
            dec  bc
            dec  bc
            dec  bc

; Write BC after HL.
;   Out:      DE = just past it
write_length:
            inc  hl
            ld   (hl),c
            inc  hl
            ld   (hl),b
            inc  hl
            ex   de,hl
            ret
            endm

; DIM. Any old array goes first, and the sizes wait on the machine stack until
; there is room for the new one.
section_dim macro
            local running,count,size,store,wrong
do_dim:     call find_variable
            bit  SCALAR,c
            jp   nz,syntax_error
            ld   a,b
            push bc
            push af
            cp   CH_OPEN
            jp   nz,syntax_error
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jr   nz,running
            call check_numbers
            pop  af
            jp   end_of_statement ; which drops the other
running:    pop  af
            call nc,delete_item
            pop  bc
            ld   hl,1                   ; the bytes that the elements take
            bit  TEXT,c
            jr   nz,count
            ld   l,NUMBER_SIZE
count:      ld   b,0
size:       push bc
            push hl
            rst  RST_NEXT_CHAR
            ld   h,high DIMENSION_LIMIT
            push hl
            call expect_bound
            pop  hl
            dec  bc
            scf
            sbc  hl,bc
            inc  bc
            jr   c,wrong
            pop  hl
            call multiply
            pop  de
            push bc
            ld   b,d
            ld   c,e
            inc  b
            ex   de,hl
            rst  RST_THIS_CHAR
            ex   de,hl
            cp   CH_COMMA
            jr   z,size
            set  ARRAY,c
            ld   (TARGET_NAME),bc
            ex   de,hl
            ld   l,b
            ld   h,0
            add  hl,hl
            inc  hl
            add  hl,de
            jp   c,out_of_memory
            ld   b,h
            ld   c,l
            call append_sized
            push de
            call blank_bytes
            pop  hl
            ld   a,(TARGET_NAME+1)
            ld   (hl),a
            call add_a_to_hl
            add  hl,de
            inc  hl
store:      pop  de
            dec  hl
            ld   (hl),d
            dec  hl
            ld   (hl),e
            dec  a
            jr   nz,store
            ret
wrong:      report REPORT_SUBSCRIPT
            endm
