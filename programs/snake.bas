# Snake. To make it your own, change W, or the food in line 530.
10 REM SNAKE
20 RAND
30 LET B=0
# W is how much food wins the game.
40 LET W=20

100 REM THE FIELD
110 CLS
120 PRINT "KEYS 5 6 7 8. EAT ";W;" STARS"
130 PRINT "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
140 FOR I=1 TO 14
150 PRINT "▒";TAB 23;"▒"
160 NEXT I
170 PRINT "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
# The screen is in memory from address S, with 33 bytes to a row.
180 LET S=PEEK 16396+256*PEEK 16397+1
# P is the head's address, and D what a step adds to it. T is the tail's.
# B$ remembers each step of the head, until the tail has taken it too.
190 LET P=S+8*33+4
200 LET T=P
210 LET D=1
220 LET B$=""
# N is the food eaten, and L the length that the snake is growing to.
230 LET N=0
240 LET L=3
250 GOSUB 500
260 POKE P,128
270 IF INKEY$="" THEN GOTO 270

300 REM A STEP
310 IF INKEY$<>"" THEN GOSUB 450
320 LET P=P+D
330 IF PEEK P THEN GOTO 600
340 POKE P,128
350 LET B$=B$+CHR$ (D+33)
360 IF LEN B$<=L THEN GOTO 310
370 POKE T,0
380 LET T=T+CODE B$-33
390 LET B$=B$(2 TO )
400 GOTO 310

450 REM TURN, BUT NEVER BACK
460 LET K$=INKEY$
470 LET E=(K$="8")-(K$="5")+33*((K$="6")-(K$="7"))
480 IF E AND E<>-D THEN LET D=E
490 RETURN

500 REM NEW FOOD
510 LET F=S+33*INT (RND*14+2)+INT (RND*22+1)
520 IF PEEK F OR F=P THEN GOTO 510
530 POKE F,CODE "*"
540 PRINT AT 3,25;"FOOD";AT 4,25;N;AT 6,25;"BEST";AT 7,25;B
550 RETURN

600 REM THE HEAD HAS MET SOMETHING
610 IF P<>F THEN GOTO 700
620 LET N=N+1
630 IF N>B THEN LET B=N
640 LET L=L+3
650 GOSUB 500
660 IF N<W THEN GOTO 340

700 REM THE END
710 PRINT AT 18,0;"YOU WIN." AND N=W;"OUCH." AND N<W;" 0 PLAYS AGAIN"
720 IF INKEY$<>"0" THEN GOTO 720
730 GOTO 100
