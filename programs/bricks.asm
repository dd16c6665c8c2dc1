; Bricks: knock down three walls with five balls. It has colour with a Chroma, and sound with a ZonX.
;
; The ball and the bat move by half characters, on a court of 64 by 48. The screen is the only record
; of the bricks: the ball bounces off whatever character it meets.

                include "zx81.inc"

CHROMA          equ $7FEF
AY_SELECT       equ $DF
AY_DATA         equ $0F

; Colours are ink on black paper.
BLUE            equ $09
RED             equ $0A
MAGENTA         equ $0B
GREEN           equ $0C
CYAN            equ $0D
YELLOW          equ $0E
WHITE           equ $0F

TOP_HALF        equ $03
LOW_HALF        equ $83
TOP_LEFT        equ $01
TOP_RIGHT       equ $02
LOW_LEFT        equ $04
LOW_RIGHT       equ $87
GREY            equ $08

FIRST_BRICK_ROW equ 4
BRICK_ROWS      equ 6
MESSAGE_ROW     equ 14
BAT_ROW         equ 22
BAT_WIDTH       equ 10              ; in half characters
WALLS           equ 3

has_colour:     db   0
score:          dw   0              ; in BCD
balls:          db   0
wall:           db   0
bricks:         db   0              ; how many still stand
bat_x:          db   0
speed:          db   0              ; in 256ths of a half character each frame
ball_x:         dw   0              ; these four have a whole part and a fraction
ball_y:         dw   0
step_x:         dw   0
step_y:         dw   0

start:          ld   (exit + 1),sp
                call start_colour
                ld   hl,sound_setup
                call write_ay
new_game:       ld   hl,0
                ld   (score),hl
                ld   a,5
                ld   (balls),a
                xor  a
                ld   (wall),a
                ld   a,32 - BAT_WIDTH / 2
                ld   (bat_x),a

next_wall:      ld   hl,wall
                inc  (hl)
                call draw_court
next_ball:      call draw_status
                ld   hl,serve_text
                call await_fire
                call serve

rally:          call draw_ball
                call next_frame
                call move_bat
                call erase_ball
                call move_ball_x
                call move_ball_y
                ld   a,(bricks)
                or   a
                jr   z,wall_is_down
                ld   a,(ball_y + 1)
                cp   48
                jr   c,rally

                ld   de,1500
                call ping
                ld   hl,balls
                dec  (hl)
                jr   nz,next_ball
                ld   hl,lost_text
                jr   game_over

wall_is_down:   ld   a,(wall)
                cp   WALLS
                jr   nz,next_wall
                ld   hl,won_text
game_over:      push hl
                call draw_status
                pop  hl
                call await_fire
                jr   new_game

; Waits for the next picture. Q goes back to BASIC.  Changes: AF, HL
next_frame:     ld   hl,FRAMES
                ld   a,(hl)
same_frame:     cp   (hl)
                jr   z,same_frame
                TEST_KEY KEY_Q
                ret  nz
                ld   bc,CHROMA
                xor  a
                out  (c),a
exit:           ld   sp,0
                ret

; Shows the text at HL until fire is let go and pressed. The bat moves meanwhile.
await_fire:     call message
fire_is_down:   call next_frame
                call test_fire
                jr   z,fire_is_down
fire_is_up:     call next_frame
                call move_bat
                call test_fire
                jr   nz,fire_is_up
                ld   hl,blank_text
message:        ld   bc,MESSAGE_ROW * 256 + 2
                jp   print

; ---- The ball

serve:          call randomise
                ld   a,(bat_x)
                add  a,BAT_WIDTH / 2
                ld   (ball_x + 1),a
                ld   a,2 * BAT_ROW - 1
                ld   (ball_y + 1),a
                ld   a,(wall)       ; each wall is faster
                rlca
                rlca
                rlca
                rlca
                add  a,64
                ld   (speed),a
                call random
                and  3
                add  a,BAT_WIDTH / 2 - 1

; Sends the ball up from place A on the bat: the further from the middle, the flatter.
send_up:        ld   hl,angles
                ld   e,a
                ld   d,0
                add  hl,de
                call random         ; so that no rally repeats itself for ever
                and  7
                add  a,(hl)
                ld   l,a
                rla
                sbc  a,a
                ld   h,a
                add  hl,hl
                ld   (step_x),hl
                ld   a,(speed)
                ld   l,a
                ld   h,0
                call negate
                ld   (step_y),hl
                ld   de,460
                jp   ping

angles:         db   -84, -70, -56, -44, -32, -20, 13, 25, 37, 49, 63, 77

move_ball_x:    ld   hl,(ball_x)
                ld   de,(step_x)
                add  hl,de
                ld   c,h
                ld   a,(ball_y + 1)
                ld   b,a
                call strike
                jr   nz,bounce_x
                ld   (ball_x),hl
                ret
bounce_x:       ld   hl,(step_x)
                call negate
                ld   (step_x),hl
                ret

move_ball_y:    ld   hl,(ball_y)
                ld   a,h
                ld   de,(step_y)
                add  hl,de
                cp   h
                jr   nc,not_at_bat
                ld   a,h
                cp   2 * BAT_ROW
                jr   nz,not_at_bat
                ld   a,(bat_x)      ; the ball's corner may catch either end
                ld   b,a
                ld   a,(ball_x + 1)
                inc  a
                sub  b
                cp   BAT_WIDTH + 2
                jr   c,send_up
not_at_bat:     ld   b,h
                ld   a,(ball_x + 1)
                ld   c,a
                call strike
                jr   nz,bounce_y
                ld   (ball_y),hl
                ret
bounce_y:       ld   hl,(step_y)
                call negate
                ld   (step_y),hl
                ret

negate:         xor  a
                sub  l
                ld   l,a
                sbc  a,a
                sub  h
                ld   h,a
                ret

; The ball tries to enter a place, and knocks out any brick there.
;   In:   B = y, C = x
;   Out:  Z if it can, and then HL is kept
strike:         ld   a,c
                sub  2
                cp   60
                jr   nc,strike_side
                ld   a,b
                cp   4
                jr   c,strike_side
                srl  b
                srl  c
                ld   a,b
                sub  FIRST_BRICK_ROW
                cp   BRICK_ROWS
                jr   c,among_bricks
                xor  a
                ret
among_bricks:   push hl
                call cell
                ld   a,(hl)
                pop  hl
                or   a
                ret  z
                call knock_out
                jr   struck
strike_side:    ld   de,690
                call ping
struck:         or   1
                ret

; Takes away the brick at row B, column C. Higher ones score more, and sound higher.
knock_out:      ld   a,c            ; bricks start at columns 1, 4, 7 and so on
                dec  a
third:          sub  3
                jr   nc,third
                cpl
                add  a,c
                sub  2
                ld   c,a
                call cell
                xor  a
                rept 3
                ld   (hl),a
                inc  hl
                endm
                ld   hl,bricks
                dec  (hl)
                ld   a,(speed)
                cp   160
                adc  a,0
                ld   (speed),a

                ld   a,FIRST_BRICK_ROW + BRICK_ROWS
                sub  b
                ld   e,a
                ld   hl,score
                add  a,(hl)
                daa
                ld   (hl),a
                inc  hl
                ld   a,0
                adc  a,(hl)
                daa
                ld   (hl),a
                ld   d,0
                ld   hl,notes - 1
                add  hl,de
                ld   e,(hl)
                call ping
                jp   draw_score

notes:          db   231, 194, 173, 154, 130, 115   ; A minor's pentatonic scale

; Out: HL = the ball's character, and carry unless it has passed the bat
ball_cell:      ld   a,(ball_x + 1)
                rra
                and  31
                ld   c,a
                ld   a,(ball_y + 1)
                srl  a
                ld   b,a
                call cell
                ld   a,b
                cp   BAT_ROW
                ret

erase_ball:     call ball_cell
                ld   (hl),0
                ret  c
                jr   draw_bat

draw_ball:      call ball_cell
                jr   c,ball_is_free
                ld   a,(hl)         ; it slips behind the bat
                or   a
                ret  nz
ball_is_free:   ex   de,hl
                ld   a,(ball_x + 1)
                rra
                ld   a,(ball_y + 1)
                rla
                and  3
                ld   c,a
                ld   b,0
                ld   hl,quarters
                add  hl,bc
                ld   a,(hl)
                ex   de,hl
                ld   e,WHITE
                jp   put

quarters:       db   TOP_LEFT, TOP_RIGHT, LOW_LEFT, LOW_RIGHT

; ---- The bat

move_bat:       ld   hl,bat_x
                TEST_KEY KEY_5
                jr   nz,not_left
                ld   a,(hl)
                cp   3
                jr   c,not_left
                dec  (hl)
not_left:       TEST_KEY KEY_8
                jr   nz,draw_bat
                ld   a,(hl)
                cp   62 - BAT_WIDTH
                adc  a,0
                ld   (hl),a

; The spaces at its ends rub out where it was.
draw_bat:       ld   a,(bat_x)
                dec  a
                srl  a
                ld   de,odd_bat
                jr   nc,bat_chosen
                ld   de,even_bat
bat_chosen:     ld   c,a
                ld   b,BAT_ROW
                call cell
                ex   de,hl
                ld   bc,BAT_WIDTH / 2 + 2
                ldir
                ret

even_bat:       db   0, TOP_HALF, TOP_HALF, TOP_HALF, TOP_HALF, TOP_HALF, 0
odd_bat:        db   TOP_RIGHT, TOP_HALF, TOP_HALF, TOP_HALF, TOP_HALF, TOP_LEFT, 0

; ---- The screen

; In: B = row, C = column.  Out: HL = its place in the display file.  Changes: F
cell:           push de
                ld   l,b
                ld   h,0
                ld   e,l
                ld   d,h
                rept 5
                add  hl,hl
                endm
                add  hl,de
                ld   e,c
                add  hl,de
                ld   de,(D_FILE)
                add  hl,de
                inc  hl
                pop  de
                ret

; Puts character A at HL in colour E, and moves HL on. The colours lie 32K above the characters.
put:            ld   (hl),a
                ld   a,(has_colour)
                or   a
                jr   z,put_done
                set  7,h
                ld   (hl),e
                res  7,h
put_done:       inc  hl
                ret

; Prints the text at HL at row B, column C.
print:          push hl
                call cell
                pop  bc
                ld   e,WHITE
print_next:     ld   a,(bc)
                cp   END_OF_TEXT
                ret  z
                call from_ascii
                call put
                inc  bc
                jr   print_next

draw_court:     ld   b,0
court_row:      ld   c,0
                call cell
court_cell:     ld   e,CYAN
                ld   d,0
                ld   a,b
                dec  a
                jr   z,court_edge
                cp   BAT_ROW - 1
                jr   nc,court_put
                ld   a,c
                dec  a
                cp   30
                jr   c,court_put
court_edge:     ld   e,BLUE
                ld   d,GREY
court_put:      ld   a,d
                call put
                inc  c
                bit  5,c
                jr   z,court_cell
                inc  b
                ld   a,b
                cp   24
                jr   nz,court_row

                ld   a,10 * BRICK_ROWS
                ld   (bricks),a
                ld   bc,FIRST_BRICK_ROW * 256 + 1
                ld   hl,brick_colours
brick_row:      ld   e,(hl)
                push hl
                call cell
                ld   d,10
brick:          ld   a,LOW_HALF
                call put
                ld   a,LOW_HALF
                call put
                ld   a,LOW_LEFT
                call put
                dec  d
                jr   nz,brick
                pop  hl
                inc  hl
                inc  b
                ld   a,b
                cp   FIRST_BRICK_ROW + BRICK_ROWS
                jr   nz,brick_row
                jp   draw_bat

brick_colours:  db   RED, MAGENTA, YELLOW, GREEN, CYAN, BLUE

draw_status:    ld   hl,status_text
                ld   bc,1
                call print
                ld   bc,19
                call cell
                ld   a,(wall)
                call put_digit
                ld   c,30
                call cell
                ld   a,(balls)
                call put_digit
draw_score:     ld   bc,7
                call cell
                ld   a,(score + 1)
                call put_digit
                ld   a,(score)
                rept 4
                rrca
                endm
                call put_digit
                ld   a,(score)
put_digit:      and  15
                add  a,DIGIT_0
                ld   e,YELLOW
                jp   put

status_text:    db   "SCORE        WALL      BALLS", END_OF_TEXT
serve_text:     db   "   5 AND 8 MOVE  0 SERVES   ", END_OF_TEXT
lost_text:      db   "  GAME OVER  0 PLAYS AGAIN  ", END_OF_TEXT
won_text:       db   "   YOU WIN  0 PLAYS AGAIN   ", END_OF_TEXT
blank_text:     db   "                            ", END_OF_TEXT

; ---- The add-ons

; With no Chroma the colours' addresses are the characters' own, so it must be asked for first.
start_colour:   ld   bc,CHROMA
                in   a,(c)
                cpl
                and  $20
                ld   (has_colour),a
                ret  z
                ld   a,$30          ; a colour for each place, and a black border
                out  (c),a
                ret

; Sounds a note of period DE, which dies away by itself.  Changes: AF, HL
ping:           ld   a,e
                ld   (note + 1),a
                ld   a,d
                ld   (note + 3),a
                ld   hl,note
; Writes the pairs of register and value at HL to the sound chip.
write_ay:       ld   a,(hl)
                cp   END_OF_TEXT
                ret  z
                out  (AY_SELECT),a
                inc  hl
                ld   a,(hl)
                out  (AY_DATA),a
                inc  hl
                jr   write_ay

sound_setup:    db   7, %111110, 11, 0, 12, 6, END_OF_TEXT      ; tone A, and a quarter of a second
note:           db   0, 0, 1, 0, 8, 16, 13, 0, END_OF_TEXT      ; its period, and one falling ramp
