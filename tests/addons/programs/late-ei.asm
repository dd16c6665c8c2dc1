; Returns from the display file with interrupts on, as a game written on other emulators does. They
; take /INT from R alone, and get away with it. On a ZX81 the next read with A6 low is interrupted.

                include "tape.inc"

                ld   hl,picture
                ld   (D_FILE),hl
idle:           jr   idle

picture:        di
                jp   blank_lines

blank_lines:    WAIT 192 * LINE_T
                ld   bc,$0001
                ld   a,$80          ; A6 is low, so one interrupt comes at once
                ld   r,a
                ld   a,$E0          ; the handler puts this in R, which keeps A6 high for a while
                ei
                ret

                END_OF_TAPE
