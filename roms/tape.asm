; SAVE and LOAD. A tape holds a name, whose last character has bit 7 set, and
; then memory from VERSN up to E_LINE, top bit first. A bit is a burst of pulses
; and a gap. The signal out is the TV's sync: any OUT raises it, and reading the
; keys lowers it.

ZERO_PULSES         equ 4
ONE_PULSES          equ 9
MOST_FOR_ZERO       equ 6
LEAD_IN             equ 4750    ; rounds of 3,490 T-states: five seconds
GAP_SAMPLES         equ 17      ; about 1,100 T-states: too long to be within a burst
FROM_LOAD           equ $7F     ; in D: read_byte is to return even with no byte

; Read the name after SAVE or LOAD, mark its last character where it lies, and
; turn the display off.
;   Out:      DE = the name, carry if it is empty
section_read_tape_name macro
read_tape_name:
            call expect_string
            bit  RUNNING,(iy+FLAGS-SYSTEM)
            jp   z,accept_statement     ; the original too ignores what follows the name
            call stop_for_tape
            ld   hl,-1
            add  hl,bc
            ccf
            ret  c
            add  hl,de
            set  7,(hl)
            ret
            endm

; Turn the display off and pop the name. The registers that a loaded program can
; see are left as the original leaves them after a typed LOAD.
section_stop_for_tape macro
stop_for_tape:
            call display_off
            ld   ix,draw_text
            exx
            ld   bc,$8102
            ld   de,$002B
            exx
            jp   pop_aedcb
            endm

; SAVE: silence, the name, and the memory.
;
; Some programs call one byte early, with DE = the name. The report's code is
; then LD C,n and hides the CALL, whose address runs as XOR B and INC BC.
section_save macro
            local silence,name
no_name:    report REPORT_NO_NAME
save_by_de equ $-1
do_save:    call read_tape_name
            jr   c,no_name
hook_save:  ld   hl,LEAD_IN
silence:    djnz silence
            call break_key
            jp   nc,interrupted
            dec  hl
            ld   a,h
            or   l
            jr   nz,silence
            ex   de,hl
name:       call send_byte
            bit  7,(hl)
            inc  hl
            jr   z,name
            jp   save_memory
            endm

; The rest of SAVE.
section_save_memory macro
            local memory
save_memory:
            ld   hl,VERSN
memory:     call send_byte
            call next_on_tape
            jr   c,memory
            jp   hook_tape_done
            endm

; Step HL on.
;   Out:      carry if it is still below E_LINE
;   Changes:  A
section_next_on_tape macro
next_on_tape:
            inc  hl
            ld   a,l
            sub  (iy+E_LINE-SYSTEM)
            ld   a,h
            sbc  a,(iy+E_LINE+1-SYSTEM)
            ret
            endm

; Send the byte at HL, or give report D for BREAK. A pulse is high for 492
; T-states and low for 483; a bit's last pulse stays low for about 4,870.
;   Changes:  AF, BC, E
section_send_byte macro
            local next_bit,pulse,stay_high,stay_low,gap,break
send_byte:  ld   e,(hl)
            scf                         ; shifted in behind the bits, to mark their end
next_bit:   rl   e
            ret  z
            ld   c,ZERO_PULSES
            jr   nc,pulse
            ld   c,ONE_PULSES
pulse:      out  (PORT_SYNC_END),a
            ld   b,35
stay_high:  djnz stay_high
            call break_key
            jr   nc,break
            ld   b,30
stay_low:   djnz stay_low
            dec  c
            jr   nz,pulse
gap:        and  a
            djnz gap
            jr   next_bit
break:      report REPORT_BREAK
            endm

; The entry point of send_byte, which is too long to lie there.
section_write_byte macro
write_byte: jp   send_byte
            endm

; LOAD. Once memory has begun to change, BREAK or a broken signal leaves nothing
; that could be run, and so acts as NEW. `load_by_de` takes what read_tape_name gives.
section_load macro
do_load:    call read_tape_name
load_by_de: jr   nc,hook_load
load_any_early equ $-1          ; the jump's offset, as LD (BC),A, writes to the ROM
load_any:   set  7,d            ; any name will do
hook_load:  push de
            jp   listen_for_name
            endm

; The rest of LOAD, with the name on the stack.
section_listen_for_name macro
            local listen,name,matches,memory,skip
listen_for_name:
            ld   d,FROM_LOAD
listen:     pop  hl
            push hl
            call break_key      ; starts a sync pulse, which must not last as a VSYNC
            jp   nc,interrupted
name:       call read_byte
            jr   nc,listen
            bit  7,h
            jr   nz,matches
            cp   (hl)
            inc  hl
            jr   nz,skip
matches:    rla
            jr   nc,name
            pop  hl
            ld   hl,VERSN
            inc  (iy+E_LINE+1-SYSTEM)   ; stays ahead of HL while it is half loaded
memory:     call read_byte
            jp   nc,do_new
            ld   (hl),a
            call next_on_tape
            jr   c,memory
            ld   de,$FFFF       ; as the original leaves it
            jp   hook_tape_done
skip:       call read_byte
            jr   c,skip
            pop  de
            jp   hook_load
            endm

; Read a byte by counting the pulses in each burst. The sync follows the signal,
; which draws the stripes that help in setting the volume.
; BREAK or 5 ms of silence acts as NEW, or with bit 7 of D set as LOAD "". Other
; people's loaders leave it no more than one word of stack.
;   Out:      carry and A = C = the byte, B = 0; no carry if there was none and
;             D is FROM_LOAD
section_read_byte macro
            local next_bit,sample,pulse,still_high,fallen,lost
read_byte:  push de
            ld   c,1            ; shifted out ahead of the bits, to mark their end
next_bit:   ld   b,0
            ld   e,b
sample:     ld   a,BREAK_ROW
            in   a,(PORT_KEYS)
            out  (PORT_SYNC_END),a
            rra
            jr   nc,lost
            and  $40
            jr   nz,pulse
            djnz sample
            or   e
            jr   z,lost
            cp   ZERO_PULSES-1
            jr   c,next_bit             ; a click
            ld   a,MOST_FOR_ZERO
            cp   e
            rl   c
            jr   nc,next_bit
            ld   a,c
            pop  de
            ret
lost:       pop  de
            ld   a,d
            cp   FROM_LOAD
            ret  z
            jp   c,do_new
            pop  af
            jp   hook_load
pulse:      inc  e
            ld   b,a                    ; a limit, in case the signal sticks
still_high: in   a,(PORT_KEYS)
            rla
            jr   nc,fallen
            djnz still_high
fallen:     ld   b,GAP_SAMPLES
            jr   sample
            endm
