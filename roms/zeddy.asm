; zeddy's firmware: a ZX81-compatible BASIC in 8K. README.md has the map.
;
; Each subject's file defines its routines as sections, which are macros named
; section_*. Nothing is assembled until layout.asm places them. That file is
; written afresh for each build, by examples/assemble.rs.

            include "system.asm"
            include "macros.asm"

            include "restarts.asm"
            include "startup.asm"
            include "display.asm"
            include "keyboard.asm"
            include "tokens.asm"
            include "memory.asm"
            include "values.asm"
            include "screen.asm"
            include "printer.asm"
            include "print.asm"
            include "listing.asm"
            include "editor.asm"
            include "run.asm"
            include "statements.asm"
            include "input.asm"
            include "expression.asm"
            include "variables.asm"
            include "assignment.asm"
            include "tape.asm"
            include "calculator/calculator.asm"

            include "layout.asm"
            include "font.asm"
