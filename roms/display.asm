; The picture. The CPU makes every frame itself: VSYNC, a margin, the rows of
; text and another margin. In SLOW the program runs during the margins, and the
; NMI hands control to IX when one ends. In FAST there are frames only while we
; wait for a key.
;
; Other people's display drivers call these routines and count on their timing,
; so the T-states from each entry point to the next are fixed. The figures in
; brackets are T-states since the routine's entry.

ROW_SEED            equ $DD     ; R at a row's start: INT comes after 32 characters
BORDER_SEED         equ $F5     ; for the empty row at the top of the display file
BLANK_SEED          equ $FC     ; for the first line of a margin in FAST

; Turn the display on if SLOW is wanted and it is off.
;   Out:      HL = CDFLAG
;   Changes:  AF
section_resume_display macro
resume_display:
hook_tape_done:
            ld   hl,CDFLAG
            ld   a,(hl)
            and  1 shl SLOW_WANTED or 1 shl DISPLAY_ON
            ret  pe                     ; the two agree already
            set  DISPLAY_ON,(hl)
            jp   begin_frames
            endm

; Start a frame from the program, with the stack as the NMI would leave it.
; Returns as soon as the top margin has begun.
section_begin_frames macro
begin_frames:
            push af
            push bc
            push de
            push hl
            jr   frame          ; both are entry points, so it is in reach
            endm

; Make VSYNC, read the keys during it, and start the top margin. Without the
; display on, this makes frame after frame, and returns when a key is ready or
; a PAUSE has run out.
;   Out:      HL = CDFLAG, after a key
;   Changes:  AF, BC, DE, HL, IX
section_frame macro
            local counted,hold_sync
frame:      ld   hl,(FRAMES)
            dec  hl
            ld   (FRAMES),hl
            ld   a,h
            or   l
            ret  z
            ld   a,h
            add  a,a
            or   l
            jr   nz,counted
            ld   (FRAMES+1),a   ; skip from $8000 round to the top: not a PAUSE
counted:    inc  hl             ; 14 T-states, in the three bytes to the next entry
            nop
            nop

; The same without counting FRAMES.
frame_uncounted:
            call scan_keys      ; [106] VSYNC starts

; The same after a scan that has left the keys in HL, and no carry.
; A key is ready when two scans agree and the keyboard had been at rest. There
; are no branches here, since VSYNC's length must not depend on the keys.
frame_after_scan:
            ld   bc,(LAST_K)    ; [861]
            ld   (LAST_K),hl
            sbc  hl,bc
            ld   a,c
            add  a,1
            sbc  a,a
            ld   c,a                    ; $FF if no key was down
            or   h
            or   l
            ld   hl,DEBOUNCE
            or   (hl)
            ld   b,a                    ; zero if a key is ready
            ld   a,c
            cpl
            or   (hl)                   ; a key fills DEBOUNCE; a frame at rest halves it
            and  $1F
            rra
            ld   (hl),a
            ld   l,low CDFLAG
            rr   (hl)
            ld   a,b
            cp   1
            rl   (hl)                   ; KEY_READY
            ld   a,(hl)
            and  1 shl DISPLAY_ON or 1 shl KEY_READY
            dec  a
            ret  z

            ld   b,20 ; [1064]
hold_sync:  djnz hold_sync
            ld   a,i            ; 33 T-states, in the eight bytes to the next entry
            ds   6

; End VSYNC and start the top margin.
end_sync:   out  (PORT_SYNC_END),a      ; [1359]
            ld   hl,(D_FILE)
            set  7,h
            call start_margin           ; [1411]

; The driver that follows the top margin: draw the text.
;   In:       HL = the display file's echo above $8000
draw_text:  ld   a,i                    ; 9 T-states
            ld   bc,256*(ROWS+1)+1
            ld   a,BORDER_SEED
            call draw_rows
            dec  hl                     ; a NEWLINE, for the margin in FAST
            call start_margin

; The driver that follows the bottom margin.
after_picture:
            jp   frame

; Start a margin of MARGIN lines, after which control goes to our return
; address. In SLOW the program resumes meanwhile.
start_margin:
            pop  ix
            ld   c,(iy+MARGIN-SYSTEM)
            bit  DISPLAY_ON,(iy+CDFLAG-SYSTEM)

; The same for C lines, going on at IX. Z selects FAST.
margin_of_c:
            jr   z,fast_margin
slow_margin_of_c:
            ld   a,c

; The same for A lines, in SLOW.
margin_of_a:
            neg
            inc  a                      ; the last line is spent halted

; The same, with A already counting up to zero.
margin_counting:
            ex   af,af'
margin_set: out  (PORT_NMI_ON),a

; Back to the program that the NMI interrupted.
resume_program:
            pop  hl
            pop  de
pop_bc_af:  pop  bc
            pop  af
            ret

; A margin in FAST is one empty row, C lines high. Goes on at IX.
;   In:       HL = a NEWLINE's echo above $8000
fast_margin:
            ld   b,1
            ld   a,BLANK_SEED
            call draw_rows
            dec  hl
            ex   (sp),hl                ; 38 T-states for the pair
            ex   (sp),hl
            jp   (ix)

; Draw rows by executing them. line_interrupt returns to our caller.
;   In:       HL = the first row's echo above $8000, B = rows,
;             C = lines in the first row, A = R for its first line
;   Out:      HL = just past the last row
draw_rows:  ld   r,a
            ld   a,ROW_SEED
            ei
            jp   (hl)
            endm

; Turn the display off, leaving SLOW_WANTED as it is.
;   Changes:  F
section_display_off macro
display_off:
            bit  DISPLAY_ON,(iy+CDFLAG-SYSTEM)
            ret  z
            halt                        ; stop just after an NMI, never during one
            out  (PORT_NMI_OFF),a
            res  DISPLAY_ON,(iy+CDFLAG-SYSTEM)
            ret
            endm

; FAST and SLOW.
;   Changes:  AF, HL
section_speed macro
do_fast:    call display_off
            res  SLOW_WANTED,(iy+CDFLAG-SYSTEM)
            ret
do_slow:    set  SLOW_WANTED,(iy+CDFLAG-SYSTEM)
            jp   resume_display

; PAUSE: show the picture until a key is pressed or the frames run out. From
; 32768 up they never do.
;   In:       the frames on the calculator stack, or in BC for `do_pause`
;   Changes:  AF, BC, DE, HL
pause_for_value:
            call pop_address
do_pause:
hook_pause: call display_off
            inc  bc
            nop                 ; puts an IY prefix where programs look for one
            ld   (iy+FRAMES-SYSTEM),c
edition_byte_3901:
            ld   (iy+FRAMES+1-SYSTEM),b
            call frame
            jp   hook_pause_end
            endm

; The rest of do_pause. The key that ended it is not typed.
section_pause_end macro
hook_pause_end:
            ld   (iy+FRAMES+1-SYSTEM),$FF
            call resume_display
            jp   forget_key
            endm
