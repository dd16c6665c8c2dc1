; The number half of the firmware: the calculator behind RST 28, and the
; routines that read, convert and print numbers. Results equal the original's
; to the last bit (docs/arithmetic.md), and take about as long to come.
;
; The calculator stack grows upwards from STKBOT to STKEND, five bytes a value.
;   A number: exponent, then a 32-bit mantissa, high byte first. The mantissa's
;             top bit is always 1, so it holds the sign. Zero is five zeros.
;   A string: a spare byte, its address, its length.
;
; Unless its contract says otherwise, a routine here may change AF, BC, DE, HL,
; BC', DE', BERG and memories 0 to 4. All keep HL', which programs expect, and
; AF', IX, IY, I and R, which belong to the display.

            include "calculator/codes.asm"
            include "calculator/macros.asm"

            include "calculator/conversions.asm"
            include "calculator/printing.asm"
            include "calculator/arithmetic.asm"
            include "calculator/logic.asm"
            include "calculator/strings.asm"
            include "calculator/interpreter.asm"
            include "calculator/functions.asm"
