; What sums.c needs of a C runtime, so that it can be linked with no library.

        SECTION CODE
        ORG 16514
        SECTION code_compiler
        SECTION bss_compiler
        SECTION CODE

        EXTERN _main
        PUBLIC l_debug_push_frame, l_debug_pop_frame, __debug_framepointer
start:  call _main
        ld b,h
        ld c,l
        ret

l_debug_push_frame:
        pop bc
        ld hl,(__debug_framepointer)
        push hl
        ld (__debug_framepointer),sp
        push bc
        ret

; HL is the function's result.
l_debug_pop_frame:
        pop bc
        pop de
        ld (__debug_framepointer),de
        push bc
        ret

__debug_framepointer:
        defw 0

        PUBLIC l_gint, l_lt, l_le, l_gt
l_gint: ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Each compares DE with HL, neither being negative, and sets carry for true.
l_le:   inc hl
l_lt:   ex de,hl
l_gt:   or a
        sbc hl,de
        ret
