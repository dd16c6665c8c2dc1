; The calls that programs make to the ZXpand's ROM, for a machine that has no such ROM.
;
;   pasmo --bin calls.asm calls.bin
;
; The calls lie over the font. zeddy shows this code only to instructions that are in it, so the
; font can still be read and drawn. It uses no entry point that the original ROM lacks.

ORIGIN          equ $1E00
CALLS           equ $1FF2

E_LINE          equ $4014           ; holds the address after its last
REQUEST         equ $403C           ; in the printer's buffer: what BASIC asks for, or a result's kind
STATUS          equ $403D
LENGTH          equ $403E
ADDRESS         equ $403F
RESULT_DATA     equ $4041

REPORT          equ $0058           ; stops BASIC with report L + 1
RESUME_DISPLAY  equ $0207
DISPLAY_OFF     equ $02E7
CARD_REPORT     equ $0E             ; report E, which BASIC has no use for

; The high byte of the port chooses what a write does. Any of them reads the answer.
PORT            equ $07
REWIND          equ $00             ; 0 to read the buffer, anything else to write it
APPEND          equ $40
FILE            equ $80
READ_BLOCK      equ $A0
WRITE_BLOCK     equ $C0
CONTROL         equ $E0
BUSY_PORT       equ $17

OPEN_TO_READ    equ $00             ; written to FILE
OPEN_TO_WRITE   equ $01
CLOSE           equ $80
DELETE          equ $F0
OBEY_STRING     equ $01             ; written to CONTROL
END_STRING      equ $02
JOYSTICK        equ $A0
DONE            equ $40             ; the answer of a command that worked

RESULT_SIZE     equ 32
RESULT_IS_CODE  equ 2

                org  ORIGIN

; BASIC's LOAD and SAVE come here with the display off.
;   In:       DE = the name, HL = where to go on
                jp   basic_load
basic_save:     push hl
                jr   save
basic_load:     push hl

; Loads a file, at the address in its name if it has one.
;   In:       DE = the name
;   Changes:  AF, BC, DE, HL
load:           ld   a,OPEN_TO_READ
                call open
next_read:      call block_size
                jr   z,close
                push hl
                ld   l,a
                ld   b,READ_BLOCK
                call must
                call take
                pop  hl
                jr   next_read

; Saves the bytes that the name gives, or else the program. As `load`.
save:           ld   a,OPEN_TO_WRITE
                call open
                ld   a,h
                or   l
                jr   nz,next_write
                ld   hl,(E_LINE)
                sbc  hl,de          ; OR has cleared the carry
next_write:     call block_size
                jr   z,close
                push hl
                push af
                ld   l,a
                call put
                pop  af
                ld   b,WRITE_BLOCK
                call must
                pop  hl
                jr   next_write

close:          ld   a,CLOSE
                ld   b,FILE

; Gives a command, and stops BASIC if it fails.
;   In:       A = the command, B = its port
;   Changes:  AF, C
must:           call command
                cp   DONE
                ret  z
                ld   l,CARD_REPORT-1
                jp   REPORT

; Opens a file.
;   In:       A = how, DE = the name
;   Out:      DE = the address of its bytes, HL = their count
;   Changes:  AF, BC
open:           call name_command
                in   l,(c)
                in   h,(c)
                in   e,(c)
                in   d,(c)
                ret

name_command:   push af
                call send_string
                pop  af
                ld   b,FILE
                jr   must

; Takes the next block from a count of bytes.
;   In:       HL = the count
;   Out:      Z if it was 0; otherwise A = the block's size (0 is 256), HL = what is left
block_size:     ld   a,h
                or   a
                jr   z,last_block
                dec  h
                xor  a
                inc  a
                ld   a,0            ; keeps NZ
                ret
last_block:     ld   a,l
                ld   l,h
                or   a
                ret

; $1FF8. Loads (A = 0), deletes (A = 1 to $7F) or saves (A = $80 up) the file named at DE.
; A program is loaded over the system variables, so the display is off meanwhile.
use_file:       or   a
                jr   z,move_file
                jp   m,move_file
                call send_string
                ld   a,DELETE
                ld   b,FILE
                jp   command
move_file:      push af
                push de
                call DISPLAY_OFF
                pop  de
                pop  af
                ld   hl,RESUME_DISPLAY
                jp   z,basic_load
                jp   basic_save

; $1FF2. Gives the card the ZXPAND string at DE, and acts on the result.
run_string:     call send_string
                ld   a,OBEY_STRING
                ld   b,CONTROL
                call must
                call take_result
                ld   a,(REQUEST)
                cp   RESULT_IS_CODE
                call z,RESULT_DATA
                ld   a,END_STRING
                ld   b,CONTROL
                jp   command

; $1FF4. Does for BASIC what bits 0 to 3 of REQUEST ask for: open the file named at ADDRESS, read
; LENGTH bytes of it, wait for the STATUS, and fetch the bytes to ADDRESS.
serve_basic:    ld   a,(REQUEST)
                ld   h,a
                bit  0,h
                call nz,open_for_basic
                ld   bc,READ_BLOCK*256+PORT
                ld   a,(LENGTH)
                bit  1,h
                call nz,send
                bit  2,h
                jr   z,no_wait
                call answer
                ld   (STATUS),a
no_wait:        bit  3,h
                ret  z
                ld   de,(ADDRESS)
                ld   hl,(LENGTH)
                jr   take

; Leaves what the card tells of the file at REQUEST, but for the status. That is the whole request.
open_for_basic: ld   de,(ADDRESS)
                ld   a,OPEN_TO_READ
                call name_command
                call take_result
                ld   a,DONE
                ld   (STATUS),a
                ld   h,0
                ret

take_result:    ld   de,REQUEST
                ld   l,RESULT_SIZE
                jr   take

send:           out  (c),a
                ret

; $1FFA. Puts the string at DE in the buffer, up to the character that has bit 7 set, and then 0.
;   Changes:  AF, BC, DE
send_string:    call rewind_to_put
next_character: ld   a,(de)
                inc  de
                out  (c),a
                rla
                jr   nc,next_character
                xor  a
                out  (c),a
                ret

rewind_to_put:  ld   bc,REWIND*256+PORT
                ld   a,$FF
                out  (c),a
                ld   b,APPEND
                ret

; $1FFC. Moves L bytes (0 is 256) at DE: from the buffer if A = 0, and otherwise to it.
;   Out:      DE = the address after them
;   Changes:  AF, BC, L
move:           or   a
                jr   nz,put
take:           ld   bc,PORT
next_taken:     in   a,(c)
                ld   (de),a
                inc  de
                dec  l
                jr   nz,next_taken
                ret
put:            call rewind_to_put
next_put:       ld   a,(de)
                out  (c),a
                inc  de
                dec  l
                jr   nz,next_put
                ret

; $1FFE. Reads the joystick. Bits 7 to 3 are up, down, left, right and fire, and 0 is pressed.
;   Out:      A and BC = the bits
read_joystick:  ld   a,JOYSTICK
                ld   b,CONTROL
                call command
                ld   b,0
                ld   c,a
                ret

; Gives command A to the port whose high byte is B, and goes on as `answer`.
command:        ld   c,PORT
                out  (c),a

; $1FF6. Waits until the card is not busy.
;   Out:      A = the answer from port BC
answer:         in   a,(BUSY_PORT)
                rla
                jr   c,answer
                in   a,(c)
                ret

; The calls are two bytes apart, so each is a short jump to a long one.
                ds   CALLS-7*3-$
far:            jp   run_string
                jp   serve_basic
                jp   answer
                jp   use_file
                jp   send_string
                jp   move
                jp   read_joystick
                rept 7,number
                jr   far+3*number
                endm
