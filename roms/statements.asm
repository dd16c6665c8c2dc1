; The statements that steer a program, and a few small ones. Each is entered
; with only its return address on the stack.

LAST_TARGET         equ $EFFF   ; GOTO gives report B above this

; STOP.
section_stop macro
do_stop:    report REPORT_STOP
            endm


; RUN from the line in BC. The screen and the GOSUB stack stay.
section_run macro
do_run:     call do_goto
            jp   do_clear
            endm

; GOSUB keeps the number after its own line's just above ERR_SP.
section_goto macro
            local goto_hl,no_gosub
do_gosub:   ld   hl,(PPC)
            inc  hl
            ex   (sp),hl
            push hl
            ld   (ERR_SP),sp

; GOTO the line whose number is on the calculator stack, or for `do_goto` in BC,
; or the first after it.
goto_value: call pop_address    ; report B leaves a GOSUB's entry in place
do_goto:    ld   h,b
            ld   l,c
goto_hl:    ld   a,h
            cp   LAST_TARGET/256+1
            jp   nc,out_of_range
            call find_line
            ld   (NXTLIN),hl
            ret

; CONT.
do_cont:    ld   hl,(OLDPPC)
            jr   goto_hl

; RETURN. Nothing wanted is ever below SP, where an NMI would write over it.
do_return:  pop  hl
            ex   (sp),hl
            ld   a,h
            cp   GOSUB_END
            jr   z,no_gosub
            ld   (ERR_SP),sp
            jr   goto_hl
no_gosub:   ex   (sp),hl
            push hl
            report REPORT_NO_GOSUB
            endm

; IF. The statement after THEN takes the place of this one.
section_if macro
do_if:      call statement_number
            expect TOKEN_THEN
            call pop_string     ; a syntax check keeps A, which is no space
            and  a
            ret  z
            jp   statement
            endm

; FOR makes its variable a loop variable: the value, the limit, the step, and
; the number after the FOR's own line.
section_for macro
            local step,have_step,line,other
do_for:     call find_loop_variable
            call set_target
            expect CH_EQUALS
            call statement_number
            expect TOKEN_TO
            call statement_number
            cp   TOKEN_STEP
            jr   z,step
            call end_of_statement
            needs 27
            rst  RST_CALCULATE
            db   CALC_ONE,CALC_END
            jr   have_step
step:       rst  RST_NEXT_CHAR
            call statement_number
            call end_of_statement
have_step:  needs 21            ; which covers the variable too
            CALC_PACE 6000
            call number_target
            push hl
            bit  LOOP,(hl)
            set  LOOP,(hl)
            inc  hl
            ld   (MEM),hl
            ld   bc,LOOP_SIZE-1-NUMBER_SIZE
            call z,open_unchecked
            pop  hl
            ld   c,3*NUMBER_SIZE
            call pop_into
            ld   hl,(PPC)
            inc  hl
            ex   de,hl
            ld   (hl),e
            inc  hl
            ld   (hl),d
            needs 33
            call loop_is_over
            ret  z

; Move NXTLIN past the line that starts with this loop's NEXT, or to the end.
            ld   hl,(NXTLIN)
line:       ld   (NXTLIN),hl
            call read_line_head
            ret  nc
            push hl
            add  hl,bc
            inc  hl
            ex   (sp),hl
            call advance
            cp   TOKEN_NEXT
            jr   nz,other
            rst  RST_NEXT_CHAR
            xor  (iy+TARGET_NAME-SYSTEM)
            and  LETTER_BITS
other:      pop  hl
            jr   nz,line
            ld   (NXTLIN),hl
            ret
            endm

; NEXT: step the variable, and go back unless that ends the loop.
section_next macro
            local no_for
do_next:    call find_loop_variable
            jp   c,unknown_variable
            call end_of_statement
            bit  LOOP,(hl)
            jr   z,no_for
            inc  hl
            ld   (MEM),hl
            push hl
            push hl             ; twice, for the original's depth of stack
            rst  RST_CALCULATE
            db   CALC_RECALL+0,CALC_RECALL+2,CALC_ADD,CALC_STORE+0,CALC_DROP,CALC_END
            call loop_is_over
            pop  hl
            pop  hl
            ret  nz
            ld   de,3*NUMBER_SIZE
            add  hl,de
            ld   c,(hl)
            inc  hl
            ld   b,(hl)
            jp   do_goto
no_for:     report REPORT_NO_FOR
            endm

; As find_variable, for a name that must be a single letter.
section_find_loop_variable macro
            local wrong
find_loop_variable:
            call find_variable
            bit  ONE_LETTER,c
            jr   z,wrong
            bit  SCALAR,c
            ret  nz
wrong:      report REPORT_SYNTAX
            endm

; Has the loop variable at MEM passed its limit?
;   Out:      NZ if so
section_loop_is_over macro
            local compare
loop_is_over:
            rst  RST_CALCULATE
            db   CALC_RECALL+1,CALC_RECALL+0,CALC_RECALL+2,CALC_IS_NEGATIVE,CALC_JUMP_IF
            db   compare-$
            db   CALC_SWAP
compare:    db   CALC_SUBTRACT,CALC_IS_POSITIVE,CALC_DROP,CALC_END
            ld   a,(de)
            and  a
            ret
            endm

; RAND: seed RND with BC, or with FRAMES if that is 0.
section_rand macro
            local seed
do_rand:    ld   a,b
            or   c
            jr   nz,seed
            ld   bc,(FRAMES)
seed:       ld   (SEED),bc
            keep_pace 1500
            ret
            endm

; POKE the two numbers on the calculator stack. A negative value wraps round.
section_poke macro
            local positive
do_poke:    keep_pace 1800
            call pop_byte
            jr   z,positive
            neg
positive:   push af
            call pop_address
            pop  af
            ld   (bc),a
            ret
            endm
