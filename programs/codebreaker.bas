# Codebreaker, for a ZX81 with only 1K. A number costs six hidden bytes, so this
# writes SGN PI for 1, and VAL "4" for 4, as the programs of 1981 did.
#!dfile-collapsed
10 PRINT "4 DIGITS, 1-6"
20 PRINT "*=RIGHT +=MISPLACED"
30 RAND
40 LET C$=""
50 LET C$=C$+STR$ INT (RND*VAL "6"+SGN PI)
60 IF LEN C$<PI THEN GOTO VAL "50"
70 DIM G$(LEN C$)
80 FOR T=SGN PI TO VAL "9"
90 INPUT G$
100 PRINT G$;" ";
110 LET S$=C$
# Digits that have been counted are rubbed out, so that none counts twice.
120 FOR I=SGN PI TO LEN C$
130 IF G$(I)<>S$(I) THEN GOTO VAL "170"
140 PRINT "*";
150 LET S$(I)="S"
160 LET G$(I)="G"
170 NEXT I
180 IF S$="SSSS" THEN GOTO VAL "290"
190 FOR I=SGN PI TO LEN C$
200 FOR J=SGN PI TO LEN C$
210 IF G$(I)<>S$(J) THEN GOTO VAL "250"
220 PRINT "+";
230 LET S$(J)="S"
240 LET G$(I)="G"
250 NEXT J
260 NEXT I
270 PRINT
280 NEXT T
290 PRINT TAB NOT PI;C$;" CRACKED" AND S$="SSSS"
