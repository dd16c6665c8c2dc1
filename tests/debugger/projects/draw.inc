; Draws a bar of C blocks on row B.
draw:   ld hl,decoy             ; looks like a return address, but is only data
        push hl
        call row
        ld (hl),BLOCK
        ld d,h
        ld e,l
        inc de
        ld b,0
        dec c
        ldir
        pop hl
        ret

; Points HL at row B.
row:    ld hl,(D_FILE)
        ld de,33
down:   add hl,de
        djnz down
        inc hl
        ret

; Takes several frames, so the display interrupts it.
rest:   ld bc,2000
wait:   dec bc
        ld a,b
        or c
        jr nz,wait
        ret

unused: call rest
decoy:  ret
