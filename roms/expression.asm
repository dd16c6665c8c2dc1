; Expressions, by operator precedence. The value is left on the calculator
; stack, unless only the syntax is being checked. Either way NUMERIC gives its
; type. Routines here may change AF, BC, DE and HL unless they say otherwise.

; An operation is a calculator code, and two bits for its types.
CODE_BITS           equ $3F
GIVES_STRING        equ 6
TAKES_STRING        equ 7       ; as its only operand, or the one on the right

; Priorities are kept in the high half of a byte.
PRIORITY_OR         equ $20
PRIORITY_AND        equ $30
PRIORITY_NOT        equ $40
PRIORITY_COMPARE    equ $50
PRIORITY_ADD        equ $60
PRIORITY_MULTIPLY   equ $80
PRIORITY_NEGATE     equ $90
PRIORITY_POWER      equ $A0
PRIORITY_FUNCTION   equ $B0

; Evaluate the expression at CH_ADD. `evaluate` stops at the first operator
; whose priority is B or lower. Each operation waits on the machine stack, with
; its priority, until no more can bind tighter.
;   Out:      CH_ADD = what follows
section_expression macro
            local wait,operator,have_value,note_type,done
expression: ld   b,0
evaluate:   ld   c,0            ; no operation: the end
            jr   wait

; The rest of `operand`, for a bracket.
bracketed:  pop  af             ; a bracket takes four bytes of stack
            rst  RST_NEXT_CHAR
            call expression
            call end_bracket
            jr   have_value
operator:   ld   b,d
            ld   c,e
            rst  RST_NEXT_CHAR
wait:       push bc
            call prefix_operation
            jr   c,operator
            call operand
have_value: pop  bc
            call infix_operation
            push bc
            jr   c,operator
            ld   a,c
            and  a
            jr   z,done
            ld   a,(FLAGS)
            add  a,a
            xor  c
            jp   p,syntax_error         ; NUMERIC and TAKES_STRING must differ
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jr   z,note_type
            ld   a,c
            and  CODE_BITS
            ld   b,a
            rst  RST_CALCULATE
            db   CALC_CODE_IN_B,CALC_END
note_type:  pop  bc
            ld   hl,FLAGS
            set  NUMERIC,(hl)
            bit  GIVES_STRING,c
            jr   z,have_value
            res  NUMERIC,(hl)
            jr   have_value
done:       pop  bc
            ret
            endm

; As `expression`, for other people's code.
;   Out:      A = the character that follows, HL = CH_ADD
section_read_expression macro
read_expression:
            call expression
            rst  RST_THIS_CHAR
            ret
            endm

; Is there a function, NOT or a minus sign at CH_ADD?
;   Out:      carry, E = the operation and D = its priority; BC kept
section_prefix_operation macro
            local gives_number,found
prefix_operation:
            rst  RST_THIS_CHAR
            ld   de,PRIORITY_NEGATE*256+CALC_NEGATE
            cp   CH_MINUS
            jr   z,found
            ld   de,PRIORITY_NOT*256+CALC_NOT
            cp   TOKEN_NOT
            jr   z,found
            ret  nc
            sub  TOKEN_CODE
            ccf
            ret  nc
            add  a,CALC_CODE
            ld   e,a
            ld   d,PRIORITY_FUNCTION
            cp   CALC_STR
            jr   c,gives_number
            set  GIVES_STRING,e
gives_number:
            cp   CALC_SIN
            jr   nc,found
            set  TAKES_STRING,e
found:      scf
            ret
            endm

; Is there an operator at CH_ADD, with a priority above B?
;   Out:      carry, E = the operation and D = its priority; BC kept
section_infix_operation macro
            local look_up,found,signs,words,table_end
infix_operation:
            rst  RST_THIS_CHAR
            sub  CH_GREATER
            cp   words-signs
            jr   c,look_up
            sub  TOKEN_POWER-CH_GREATER
            cp   table_end-words
            ret  nc
            add  a,words-signs
look_up:    ld   hl,signs
            call add_a_to_hl
            ld   a,(hl)
            and  $0F
            ld   e,a
            xor  (hl)
            ld   d,a
            ld   a,b
            cp   d
            ret  nc
            bit  NUMERIC,(iy+FLAGS-SYSTEM)
            ret  nz
            ld   a,e                    ; after a string, the codes from AND up have twins
            ld   e,CALC_STRING_AND or 1 shl GIVES_STRING
            cp   CALC_AND
            jp   c,syntax_error
            jr   z,found
            ld   e,CALC_JOIN or 1 shl GIVES_STRING or 1 shl TAKES_STRING
            cp   CALC_ADD
            jr   z,found
            add  a,CALC_ON_STRINGS or 1 shl TAKES_STRING
            ld   e,a
found:      scf
            ret
signs:      db   PRIORITY_COMPARE+CALC_GREATER
            db   PRIORITY_COMPARE+CALC_LESS
            db   PRIORITY_COMPARE+CALC_EQUAL
            db   PRIORITY_ADD+CALC_ADD
            db   PRIORITY_ADD+CALC_SUBTRACT
            db   PRIORITY_MULTIPLY+CALC_MULTIPLY
            db   PRIORITY_MULTIPLY+CALC_DIVIDE
words:      db   PRIORITY_POWER+CALC_POWER
            db   PRIORITY_OR+CALC_OR
            db   PRIORITY_AND+CALC_AND
            db   PRIORITY_COMPARE+CALC_LESS_EQUAL
            db   PRIORITY_COMPARE+CALC_GREATER_EQUAL
            db   PRIORITY_COMPARE+CALC_NOT_EQUAL
table_end:
            endm

; Evaluate a literal, a variable, a bracket, RND, INKEY$ or PI, and any slices.
section_operand macro
            local key,sign,find_quote,string,wrong
operand:    rst  RST_THIS_CHAR
            cp   CH_POINT
            jr   c,sign
            cp   CH_A
            jp   c,literal_operand
            cp   TOKEN_RND
            jp   c,variable_operand
            cp   TOKEN_INKEY
            jr   z,key
            cp   TOKEN_PI+1
            jp   c,pi_or_rnd
wrong:      report REPORT_SYNTAX

key:        bit  RUNNING,(iy+FLAGS-SYSTEM)
            call nz,hook_inkey
            jr   string
sign:       cp   CH_OPEN
            jp   z,bracketed
            cp   CH_QUOTE
            jr   nz,wrong
            ld   d,h
            ld   e,l
            inc  de
find_quote: rst  RST_NEXT_CHAR
            cp   NEWLINE
            jr   z,wrong
            cp   CH_QUOTE
            jr   nz,find_quote
            call measure_range
            ex   de,hl
string:     call stack_string
            rst  RST_NEXT_CHAR
            jp   slices
            endm

; Step over a closing bracket. A space after it ends the whole expression
; on the original, so no operator or slice may follow one.
section_end_bracket macro
end_bracket:
            expect CH_CLOSE
            dec  hl
            ld   a,(hl)
            and  a
            jp   nz,slices
            ld   b,a
            call infix_operation
            ret  nc
            report REPORT_SYNTAX
            endm

; Evaluate PI or RND.
;   In:       A = its token; B = the priority of the operator before it
section_pi_or_rnd macro
            local checking
pi_or_rnd:  ld   c,a
            call after_number
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jr   z,checking
            bit  1,c            ; set in TOKEN_PI
            jp   z,stack_random
            needs 23
            rst  RST_CALCULATE
            db   CALC_HALF_PI,CALC_END
            inc  (hl)           ; doubles it
            ret
checking:   inc  b
            dec  b
            ret  z
            ld   b,0

; A bracket at CH_ADD follows a number, and is wrong. The original reads into it
; before it says so, so the marker goes after what `evaluate` takes with B.
refuse_bracket:
            rst  RST_THIS_CHAR
            cp   CH_OPEN
            ret  nz
            rst  RST_NEXT_CHAR
            call evaluate
            report REPORT_SYNTAX
            endm

; INKEY$: the entry in key_codes for the key that is down, if there is just one.
;   Out:      DE = the text, BC = its length
section_inkey macro
hook_inkey: call scan_keys
            ld   b,h
            ld   c,l
            inc  l
            call nz,decode_key
            ex   de,hl
            ld   bc,0
            rl   c
            ret
            endm

; A number written out. The syntax check works out its value and hides that
; after the digits, so that running has only to fetch it.
section_literal macro
            local convert
literal_operand:
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jr   z,convert
            ld   a,CH_NUMBER
            ld   b,h                    ; more than any number's length
            cpir
            dec  hl
            call room_for_operand
            call stack_unchecked
            jr   after_number
convert:    call stack_literal
            rst  RST_THIS_CHAR
            ld   bc,1+NUMBER_SIZE
            call insert_bytes
            push hl
            ex   de,hl
            ld   (hl),CH_NUMBER
            call pop_number
            pop  hl

; Note that the operand, which ends at HL, is a number.
after_number:
            set  NUMERIC,(iy+FLAGS-SYSTEM)
            jp   advance
            endm

; VAL, for the calculator: check a copy of the string as if it had been typed,
; and then evaluate it.
section_val macro
calc_val:   ld   hl,(CH_ADD)
            push hl
            call pop_aedcb
            inc  bc
            call copy_to_workspace
            ld   h,d
            ld   l,e
            add  hl,bc
            dec  hl
            ld   (hl),NEWLINE
            ex   de,hl
            push hl
            res  RUNNING,(iy+FLAGS-SYSTEM)
            call start_of_text
            call expect_number
            cp   NEWLINE
            jp   nz,syntax_error
            pop  hl
            set  RUNNING,(iy+FLAGS-SYSTEM)
            call start_of_text
            call expect_number
            pop  hl
            ld   (CH_ADD),hl
            ret
            endm

; USR, for the calculator: call machine code with BC = its address, and push the
; BC that it returns.
section_usr macro
calc_usr:   call pop_address
            ld   (iy+BERG-SYSTEM),b ; as the original leaves it
            ld   hl,stack_bc
            push hl
hook_usr:   push bc
            ret
            endm

; Evaluate two numbers with a comma between them, or just one. `was_number` only
; checks the type of the last value.
;   Out:      A = the character that follows
section_expect_number macro
expect_two_numbers:
            call expression
            call was_number
            expect CH_COMMA
expect_number:
            call expression
was_number: bit  NUMERIC,(iy+FLAGS-SYSTEM)
            jp   z,syntax_error
            rst  RST_THIS_CHAR
            ret
            endm

; As expect_number, at the depth of stack that a statement's numbers have.
section_statement_number macro
statement_number:
            call expect_number
            ret
            endm

; Evaluate a number from 0 to 65535.
;   Out:      BC = the number, when running; A = the character that follows
section_expect_integer macro
expect_integer:
            call expect_number
            call only_when_running
            call pop_address
            rst  RST_THIS_CHAR
            ret
            endm

; As expect_integer, but keeping DE, at the depth of stack that a slice's have.
section_expect_bound macro
expect_bound:
            push de
            call expect_integer
            pop  de
            ret
            endm

; Evaluate a number if A has the NUMERIC bit set, and otherwise a string.
section_expect_type macro
            local was_type
expect_type:
            push af
            call expression
            pop  af
was_type:   xor  (iy+FLAGS-SYSTEM)
            and  1 shl NUMERIC
            ret  z
            report REPORT_SYNTAX

; Evaluate a string.
expect_string:
            call expression
            xor  a
            jr   was_type
            endm

; Step over the character given in the byte after the call: see `expect`.
;   Out:      A = the character that follows; BC and DE kept
section_expect_char macro
expect_char:
            pop  hl
            ld   a,(hl)
            inc  hl
            push hl
            ld   hl,(CH_ADD)
            cp   (hl)
            jp   z,advance
            report REPORT_SYNTAX
            endm

; Classify A, which is kept.
;   Out:      carry if it is of that class
section_is_letter macro
is_letter:  cp   CH_A
            ccf
            ret  nc
is_letter_or_digit:
            cp   CH_0
            ccf
            ret  nc
            cp   CH_Z+1
            ret
            endm
