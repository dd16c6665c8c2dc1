; Keeps a table at 48K, over the place where a smaller machine shows this very program, and gives
; its last byte: $C3 XOR $FF.

                include "tape.inc"

                FILL_PATTERN $C000, 1024
                ld   a,($C3FF)
                ld   (RESULT),a
                ret

                END_OF_TAPE
