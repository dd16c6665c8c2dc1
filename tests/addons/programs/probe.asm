; Looks for RAM at the end of 32K. It gives 32 if there is some, and otherwise stops dead.

                include "tape.inc"

                ld   hl,$BFFF
                ld   a,(hl)
                cpl
                ld   (hl),a
                cp   (hl)
                jr   nz,$
                ld   a,32
                ld   (RESULT),a
                ret

                END_OF_TAPE
