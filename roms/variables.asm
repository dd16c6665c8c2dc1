; Finding variables, array elements and slices. Routines here may change AF, BC,
; DE and HL.
;
; A variable's first byte is its kind and its first letter:
;   011 number        101 number with a long name     111 loop variable
;   010 string        100 array of numbers            110 array of characters
; Kinds that differ only in the top bit share their names, so the other seven
; bits are the key that we search for.

LETTER_BITS         equ $1F
SCALAR              equ 5       ; a single number
ONE_LETTER          equ 6       ; with SCALAR; without it, the name ends in $
TEXT                equ 6
LOOP                equ 7       ; with SCALAR and ONE_LETTER
ARRAY               equ 7       ; without SCALAR
LOOP_SIZE           equ 1+3*NUMBER_SIZE+2

; Read the name at CH_ADD, set NUMERIC from it, and look it up if running.
;   Out:      C = its key, DE = its text, B = the character that follows
;             carry if there is no such variable, or else HL = the last byte of
;             the name that the variable holds
section_find_variable macro
            local longer,number,search,try,pass,found
find_variable:
            rst  RST_THIS_CHAR
            call is_letter
            jp   nc,syntax_error
            ld   d,h
            ld   e,l
            and  LETTER_BITS
            ld   c,a
            set  NUMERIC,(iy+FLAGS-SYSTEM)
            rst  RST_NEXT_CHAR
            cp   CH_OPEN
            jr   z,search
            set  TEXT,c
            cp   CH_DOLLAR
            jr   nz,number
            res  NUMERIC,(iy+FLAGS-SYSTEM)
            rst  RST_NEXT_CHAR
            jr   search
longer:     res  ONE_LETTER,c
            rst  RST_NEXT_CHAR
number:     set  SCALAR,c
            call is_letter_or_digit
            jr   c,longer
search:     ld   b,a
            and  a
            call only_when_running
            ld   hl,(VARS)
try:        ld   a,(hl)
            and  $7F
            scf
            ret  z
            cp   c
            jr   nz,pass
            and  1 shl ONE_LETTER or 1 shl SCALAR
            xor  1 shl SCALAR
            ret  nz
            push de
            push hl
            call same_long_name
            jr   nc,found
            pop  hl
            pop  de
pass:       push bc
            push de
            call next_item
            ex   de,hl
            pop  de
            pop  bc
            jr   try
found:      pop  de
            pop  de
            ret
            endm

; As find_variable, for other people's code.
;   Out:      A = the character that follows. If there is no such variable, HL =
;             its text, and Z if a bracket follows; or else Z unless it is a number
section_look_up_variable macro
look_up_variable:
            call find_variable
            ld   a,b
            bit  SCALAR,c
            ret  nc
            ex   de,hl
            cp   CH_OPEN
            scf
            ret
            endm

; Compare the rest of a long name.
;   In:       DE = its first letter in the line, HL = a variable; BC is kept
;   Out:      carry if they differ, or else HL = the last byte of the name
section_same_long_name macro
same_long_name:
            inc  hl
            call next_in_name
            ccf
            ret  c
            xor  (hl)
            jr   z,same_long_name
            add  a,a
            scf
            ret  nz

; Step DE over spaces to the next character of a name.
;   Out:      A = the character, carry if the name has not ended
;   Changes:  nothing else
next_in_name:
            inc  de
            ld   a,(de)
            and  a
            jr   z,next_in_name
            jp   is_letter_or_digit
            endm

; Evaluate a variable, with any subscripts and slices.
section_variable_operand macro
variable_operand:
            call find_variable
            jp   c,unknown_variable
            call select_part
            ld   a,(FLAGS)
            add  a,a
            ld   b,PRIORITY_FUNCTION
            jp   nc,refuse_bracket
            ret  p
            jp   stack_number
            endm

; Apply any subscripts and slices to a variable.
;   In:       what find_variable gives
;   Out:      for a number, HL = the byte before it; a string is pushed
section_select_part macro
            local array,sliced,subscript,text,stack_row,close,wrong
select_part:
            bit  SCALAR,c
            ret  nz
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jp   z,check_subscripts
            bit  ARRAY,(hl)
            inc  hl
            jr   nz,array
            ld   c,(hl)
            inc  hl
            ld   b,(hl)
            inc  hl
            ex   de,hl
            call stack_string
            jr   sliced
array:      inc  hl
            inc  hl
            ld   b,(hl)
            inc  hl
            ex   de,hl
            ld   hl,0                   ; the elements before the one wanted
            ld   a,CH_OPEN
            bit  TEXT,c
            jr   z,subscript
            djnz subscript              ; the last dimension is the length of the strings
            call stack_row
sliced:     jp   slices
subscript:  push bc
            push hl
            ld   hl,(CH_ADD)
            cp   (hl)
            pop  hl
            jr   nz,wrong
            call times_dimension
            push de
            push hl
            push bc
            rst  RST_NEXT_CHAR
            call expect_integer
            dec  bc
            pop  hl
            scf
            sbc  hl,bc
            jr   c,wrong
            pop  hl
            add  hl,bc
            pop  de
            pop  bc
            ld   a,CH_COMMA
            djnz subscript
            bit  TEXT,c
            jr   nz,text
            ld   bc,NUMBER_SIZE
            call multiply
            add  hl,de
            dec  hl
            ex   de,hl
            call close
            ex   de,hl
            ret
text:       call stack_row
            rst  RST_THIS_CHAR
            cp   CH_COMMA
            jp   z,slice
            call close
            jr   sliced
stack_row:  call times_dimension
            add  hl,de
            ex   de,hl
            jp   stack_string
close:      rst  RST_THIS_CHAR
            cp   CH_CLOSE
            jp   z,next_char
wrong:      report REPORT_SUBSCRIPT
            endm

; Multiply HL by the word at DE, and step DE over that.
;   Out:      BC = the word
section_multiply macro
            local next_bit,too_big,next
times_dimension:
            ex   de,hl
            ld   c,(hl)
            inc  hl
            ld   b,(hl)
            inc  hl
            ex   de,hl

; Multiply HL by BC. Anything too big for 16 bits is too big for the memory.
;   Changes:  AF, HL
multiply:   push de
            ex   de,hl
            ld   hl,0
            ld   a,16
next_bit:   add  hl,hl
            jr   c,too_big
            sla  e
            rl   d
            jr   nc,next
            add  hl,bc
too_big:    jp   c,out_of_memory
next:       dec  a
            jr   nz,next_bit
            pop  de
            ret
            endm

; Multiply HL by DE.
;   Changes:  AF
section_multiply_by_de macro
multiply_by_de:
            push bc
            ld   b,d
            ld   c,e
            call multiply
            pop  bc
            ret
            endm

; Check the syntax of any subscripts. Those of a string may end with a slice.
;   In:       B = the character at CH_ADD, C = the variable's key
section_check_subscripts macro
            local of_string,string_done,check,to,read,empty,done
check_subscripts:
            ld   a,b
            cp   CH_OPEN
            ret  nz
            bit  TEXT,c
            jr   nz,of_string

; Check a bracket of numbers, from its opening at CH_ADD.
check_numbers:
            rst  RST_NEXT_CHAR
            call check
            cp   CH_COMMA
            jr   z,check_numbers
            jr   close_bracket
of_string:  rst  RST_NEXT_CHAR
            cp   CH_CLOSE
            jr   z,string_done
            cp   TOKEN_TO
            call nz,check
            cp   CH_COMMA
            jr   z,of_string
            cp   TOKEN_TO
            jr   nz,string_done
            rst  RST_NEXT_CHAR
            cp   CH_CLOSE
            call nz,check
string_done:
            res  NUMERIC,(iy+FLAGS-SYSTEM)

; Step over a closing bracket, and go on as `slices`.
close_bracket:
            expect CH_CLOSE

; If the last value is a string, apply any slices that follow.
slices:     rst  RST_THIS_CHAR
            cp   CH_OPEN
            ret  nz
            bit  NUMERIC,(iy+FLAGS-SYSTEM)
            ret  nz

; Slice the string on the calculator stack. An empty slice may lie anywhere.
;   In:       CH_ADD = the bracket or comma before the slice
slice:      call pop_string
            push de
            push bc
            ld   de,1                   ; the slice is from DE to BC
            rst  RST_NEXT_CHAR
            cp   CH_CLOSE
            jr   z,read
            cp   TOKEN_TO
            jr   z,to
            call expect_bound
            ld   d,b
            ld   e,c
            cp   TOKEN_TO
            jr   nz,read
            pop  bc
            push bc
to:         rst  RST_NEXT_CHAR
            cp   CH_CLOSE
            call nz,expect_bound
read:       expect CH_CLOSE
            pop  hl
            xor  a
            sbc  hl,bc
            rla                         ; A = 1 if it ends past the string
            ld   h,b
            ld   l,c
            sbc  hl,de
            inc  hl
            ld   b,h
            ld   c,l
            pop  hl
            jr   c,empty
            dec  de
            add  hl,de
            adc  a,0                    ; or if it starts at 0
            jr   z,done
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jp   nz,wrong_subscript
empty:      ld   bc,0
done:       ex   de,hl
            call stack_string
            jr   slices

; Check a subscript, as deep in the stack as when it is evaluated.
check:      push bc
            call expect_bound
            pop  bc
            ret
            endm
