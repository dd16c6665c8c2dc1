; The few macros that the firmware is written with.

; Stop with a report.
report      macro code
            rst  RST_REPORT
            db   code
            endm

; Step over a character that the syntax demands, or give report C.
;   Out:      A = the character that follows
;   Changes:  F, HL
expect      macro character
            call expect_char
            db   character
            endm

; Give report 4 unless this many bytes are free, besides ROOM_MARGIN. It stands
; where the original uses more memory than we do: see README.md.
;   Changes:  AF
needs       macro bytes
            call check_need
            db   bytes+ROOM_MARGIN-CHECK_FRAME
            endm

; Spend about this many T-states, up to 3,300. Games are tuned to the time that
; each statement takes on the original, so ours must not be much quicker.
;   Changes:  B
keep_pace   macro t_states
            ld   b,t_states/13
            djnz $
            endm
