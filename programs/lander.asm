; Lander: set down on five landing pads before the fuel runs out, in true hi-res.
;
; The picture is 256 by 192 dots, made by the WRX method: the ULA is fed blank characters, and RAM
; answers each refresh cycle with the byte at I and R.

                include "zx81.inc"

GROUND          equ $5F00           ; the y of the ground in each of the 256 columns
BITMAP          equ $6000
SHOWN           equ $8000           ; added to an address, makes the ULA show what is there

; The firmware's display routines.
BOTTOM_MARGIN   equ $0292
FRAME_SYNC      equ $0220
RESUME_PROGRAM  equ $02A4
TEXT_DRIVER     equ $0281

PADS            equ 5
SKY_TOP         equ 10              ; below the instruments
SHIP_ROWS       equ 12              ; eight of the ship, and four of its flame
SAFE_FALL       equ 110             ; speeds are in 256ths of a dot for each move
SAFE_DRIFT      equ 80
MAIN_THRUST     equ 11
SIDE_THRUST     equ 5

pad:            db   0              ; which one, from 1
pad_x:          db   0
pad_width:      db   0
fuel:           dw   0              ; in BCD
ship_x:         dw   0              ; these four have a whole part and a fraction
ship_y:         dw   0
speed_x:        dw   0
speed_y:        dw   0
shape:          dw   0              ; what is drawn, and where
drawn_at:       dw   0
pictures:       db   0              ; counts up as each one ends

start:          ld   (exit + 1),sp
                call clear
                ld   ix,driver
                ld   hl,title_text
                ld   bc,56 * 256 + 13
                call print
                ld   hl,keys_text
                ld   bc,120 * 256 + 1
                call print
                ld   hl,start_text
                call await_fire

new_game:       call randomise
                ld   hl,$0300
                ld   (fuel),hl
                xor  a
                ld   (pad),a
next_pad:       ld   hl,pad
                inc  (hl)
                call clear
                call make_ground
                call draw_ground
                call launch

flight:         call draw_instruments
                call next_picture   ; a move in every second one
                bit  0,(hl)
                call nz,next_picture
                call flip_ship
                call steer
                call move
                call show_ship
                call is_down
                jr   nc,flight

                call is_on_pad
                jr   nc,crash
                call is_slow
                jr   nc,crash
                ld   hl,ship
                call change_shape
                ld   a,(pad)
                cp   PADS
                ld   hl,won_text
                jr   z,game_over
                ld   a,(fuel + 1)   ; a hundred more
                inc  a
                ld   (fuel + 1),a
                ld   hl,landed_text
                call await_fire
                jr   next_pad

crash:          ld   hl,wreck
                call change_shape
                ld   hl,lost_text
game_over:      call await_fire
                jr   new_game

; Shows the text at HL until fire is let go and pressed.
await_fire:     ld   bc,80 * 256 + 3
                call print
fire_is_down:   call next_picture
                call test_fire
                jr   z,fire_is_down
fire_is_up:     call next_picture
                call test_fire
                jr   nz,fire_is_up
                ret

; Waits for a picture to end, so that what is drawn next is never seen half done.
; Q goes back to BASIC.  Out: HL = pictures.  Changes: AF
next_picture:   ld   hl,pictures
                ld   a,(hl)
same_picture:   cp   (hl)
                jr   z,same_picture
                TEST_KEY KEY_Q
                ret  nz
                ld   hl,FRAMES      ; the driver sets IX after frame sync, so wait for that
                ld   a,(hl)
before_sync:    cp   (hl)
                jr   z,before_sync
                ld   ix,TEXT_DRIVER
exit:           ld   sp,0
                ret

; ---- Flying

launch:         ld   a,(pad_x)      ; half a screen from the pad, and drifting
                xor  $80
                ld   (ship_x + 1),a
                ld   hl,SKY_TOP * 256
                ld   (ship_y),hl
                ld   h,l
                ld   (speed_y),hl
                call random
                ld   l,a
                rla
                sbc  a,a
                ld   h,a
                ld   (speed_x),hl
                ld   hl,ship
                ld   (shape),hl
                jp   show_ship

steer:          ld   hl,ship
                ld   (shape),hl
                TEST_KEY KEY_5
                ld   de,-SIDE_THRUST
                call z,push_aside
                TEST_KEY KEY_8
                ld   de,SIDE_THRUST
                call z,push_aside
                TEST_KEY KEY_7
                jr   z,push_up
                call test_fire
                ret  nz
push_up:        call burn
                ret  z
                ld   hl,burning_ship
                ld   (shape),hl
                ld   hl,(speed_y)
                ld   de,-MAIN_THRUST
                add  hl,de
                ld   (speed_y),hl
                ret

push_aside:     ld   hl,(fuel)      ; these jets use too little to count
                ld   a,h
                or   l
                ret  z
                ld   hl,(speed_x)
                add  hl,de
                ld   (speed_x),hl
                ret

; Uses a unit of fuel, or sets Z if there is none.
burn:           ld   hl,(fuel)
                ld   a,h
                or   l
                ret  z
                ld   a,l
                sub  1
                daa
                ld   l,a
                ld   a,h
                sbc  a,0
                ld   h,a
                ld   (fuel),hl
                or   1
                ret

; The sides and the top of the screen stop the ship.
move:           ld   hl,(ship_x)
                ld   de,(speed_x)
                add  hl,de
                ld   a,h
                cp   240
                jr   c,moved_x
                ld   hl,0
                ld   (speed_x),hl
                ld   hl,(ship_x)
moved_x:        ld   (ship_x),hl

                ld   a,(pad)        ; gravity is 3, 3, 4, 4, 5
                add  a,5
                rra
                ld   e,a
                ld   d,0
                ld   hl,(speed_y)
                add  hl,de
                ld   (speed_y),hl
                ld   de,(ship_y)
                add  hl,de
                ld   a,h
                cp   SKY_TOP
                jr   nc,moved_y
                ld   hl,0
                ld   (speed_y),hl
                ex   de,hl
moved_y:        ld   (ship_y),hl
                ret

; These three answer yes with carry.
is_down:        ld   a,(ship_y + 1)
                add  a,8
                ld   c,a
                ld   a,(ship_x + 1)
                ld   l,a
                ld   h,high GROUND
                ld   b,8
under_ship:     ld   a,(hl)
                dec  a
                cp   c
                ret  c
                inc  l
                djnz under_ship
                ret

is_on_pad:      ld   a,(pad_width)
                sub  7
                ld   b,a
                ld   a,(ship_x + 1)
                ld   hl,pad_x
                sub  (hl)
                cp   b
                ret

is_slow:        ld   hl,(speed_x)
                ld   de,SAFE_DRIFT
                add  hl,de
                ld   de,2 * SAFE_DRIFT
                or   a
                sbc  hl,de
                ret  nc
                ld   hl,(speed_y)
                ld   de,-SAFE_FALL
                add  hl,de
                rl   h
                ret

; ---- The ground

; Hills are slopes of eight columns each. The pad is a level stretch, narrower each time.
make_ground:    ld   a,(pad)
                add  a,a
                add  a,a
                neg
                add  a,36
                ld   (pad_width),a
place_pad:      call random
                cp   192
                jr   nc,place_pad
                add  a,12
                ld   (pad_x),a
                xor  $80            ; where the ship will start
                cp   240
                jr   nc,place_pad

                ld   hl,GROUND
                ld   c,150
ground_column:  ld   a,l
                and  7
                jr   nz,same_slope
                call random
                and  7
                sub  4
                jr   c,new_slope
                inc  a              ; from -4 to 4, and never level
new_slope:      ld   e,a
same_slope:     ld   a,(pad_width)
                ld   d,a
                ld   a,(pad_x)
                neg
                add  a,l
                cp   d
                jr   c,keep_height
                ld   a,c
                add  a,e
                sub  100
                cp   84
                jr   c,take_step
                xor  a              ; a peak or a valley
                sub  e
                ld   e,a
take_step:      ld   a,c
                add  a,e
                ld   c,a
keep_height:    ld   (hl),c
                inc  l
                jr   nz,ground_column
                ret

; Rock is a checker of dots, and the pad a solid bar.
draw_ground:    ld   c,0
                ld   d,$80
draw_column:    ld   h,high GROUND
                ld   l,c
                ld   b,(hl)
                ld   a,(pad_x)
                neg
                add  a,c
                ld   hl,pad_width
                cp   (hl)
                ld   e,1
                jr   nc,solid_top
                ld   e,5
solid_top:      call dot_address
solid_dot:      ld   a,(hl)
                or   d
                ld   (hl),a
                call next_line
                inc  b
                dec  e
                jr   nz,solid_dot
                ld   a,b
                xor  c
                rra
                call c,next_line
                push bc
                ld   bc,64
                jr   rock_test
rock_dot:       ld   a,(hl)
                or   d
                ld   (hl),a
                add  hl,bc
rock_test:      ld   a,h
                cp   high (BITMAP + 192 * 32)
                jr   c,rock_dot
                pop  bc
                rrc  d
                inc  c
                jr   nz,draw_column
                ret

; ---- Drawing

clear:          ld   hl,BITMAP
                ld   de,BITMAP + 1
                ld   bc,192 * 32 - 1
                ld   (hl),l
                ldir
                ret

; In: B = y, C = x.  Out: HL = the byte of the bitmap.  Changes: AF
dot_address:    ld   h,b
                ld   a,c
                rept 3
                srl  h
                rra
                endm
                ld   l,a
                ld   a,h
                add  a,high BITMAP
                ld   h,a
                ret

; Moves HL down a line.  Changes: AF
next_line:      ld   a,l
                add  a,32
                ld   l,a
                ret  nc
                inc  h
                ret

change_shape:   push hl
                call flip_ship
                pop  hl
                ld   (shape),hl
show_ship:      ld   a,(ship_x + 1)
                ld   (drawn_at),a
                ld   a,(ship_y + 1)
                ld   (drawn_at + 1),a
; Draws the ship by XOR, so a second call rubs it out.
flip_ship:      ld   bc,(drawn_at)
                call dot_address
                ld   a,c
                and  7
                ld   (shift + 1),a
                ld   de,(shape)
                ld   b,SHIP_ROWS
flip_row:       ld   a,(de)
                inc  de
                push de
                ex   de,hl
                ld   l,a
                ld   h,0
shift:          jr   $ + 2          ; skips one shift to the left for each dot to the right
                rept 8
                add  hl,hl
                endm
                ex   de,hl
                ld   a,(hl)
                xor  d
                ld   (hl),a
                inc  l
                ld   a,(hl)
                xor  e
                ld   (hl),a
                ld   de,31
                add  hl,de
                pop  de
                djnz flip_row
                ret

ship:           db   $18, $3C, $66, $7E, $3C, $5A, $81, $C3, $00, $00, $00, $00
burning_ship:   db   $18, $3C, $66, $7E, $3C, $5A, $99, $DB, $3C, $18, $18, $08
wreck:          db   $10, $42, $08, $A1, $14, $5A, $3D, $FE, $00, $00, $00, $00

; A move has time for only one of the three instruments.
draw_instruments:
                ld   hl,turn
                inc  (hl)
                ld   a,(hl)
                rra
                jr   c,draw_fuel
                rra
                jr   c,draw_speed
                ld   a,(pad)
                add  a,'0'
                ld   (pad_text + 4),a
                ld   hl,pad_text
                ld   bc,26
                jr   print

draw_speed:     call is_slow
                ld   hl,safe_text
                jr   c,speed_known
                ld   hl,fast_text
speed_known:    ld   bc,14
                jr   print

draw_fuel:      ld   de,(fuel)
                ld   hl,fuel_text + 5
                ld   a,d
                call put_digit
                ld   a,e
                rept 4
                rrca
                endm
                call put_digit
                ld   a,e
                call put_digit
                ld   hl,fuel_text
                ld   bc,1

; Prints the text at HL from line B and character column C, in the ROM's lettering.
print:          ex   de,hl
                rept 3
                sla  c
                endm
                call dot_address
print_next:     ld   a,(de)
                cp   END_OF_TEXT
                ret  z
                push de
                push hl
                call from_ascii
                add  a,a
                add  a,a
                add  a,a
                ld   e,a
                ld   a,high FONT
                adc  a,0
                ld   d,a
                ld   bc,32
                rept 8
                ld   a,(de)
                ld   (hl),a
                inc  e
                add  hl,bc
                endm
                pop  hl
                pop  de
                inc  hl
                inc  de
                jr   print_next

put_digit:      and  15
                add  a,'0'
                ld   (hl),a
                inc  hl
                ret

turn:           db   0
fuel_text:      db   "FUEL 000", END_OF_TEXT
pad_text:       db   "PAD 0", END_OF_TEXT
safe_text:      db   "SAFE", END_OF_TEXT
fast_text:      db   "FAST", END_OF_TEXT
title_text:     db   "LANDER", END_OF_TEXT
keys_text:      db   "7 OR 0 THRUSTS   5 AND 8 STEER", END_OF_TEXT
start_text:     db   "     PRESS 0 TO START     ", END_OF_TEXT
landed_text:    db   "LANDED  0 FOR THE NEXT PAD", END_OF_TEXT
lost_text:      db   "  CRASHED  0 PLAYS AGAIN  ", END_OF_TEXT
won_text:       db   "  YOU WIN  0 PLAYS AGAIN  ", END_OF_TEXT

; ---- The picture

; The firmware comes here after the top margin. Each line must take exactly 207 T.
driver:         ld   b,22           ; 307 T, to meet the start of a line
                djnz $
                ld   a,0
                nop
                nop
                nop
                ld   hl,BITMAP
                ld   de,32
                ld   b,192
                and  a
line:           ld   a,h
                ld   i,a
                ld   a,l
                call row + SHOWN
                add  hl,de
                dec  b
                jp   nz,line
                ld   a,high FONT
                ld   i,a
                ld   hl,pictures
                inc  (hl)
                call BOTTOM_MARGIN
                call FRAME_SYNC
                ld   ix,driver
                jp   RESUME_PROGRAM

row:            ld   r,a
                ds   32,$80         ; inverse spaces, for a black sky
                ret  nc             ; a T-state longer than RET
