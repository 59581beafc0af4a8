// A static Linux program that does what it is told, so that a test on any host can call AArch64
// code. It opens the file in its argument and answers with the descriptor. Then it reads commands
// of seven words, a number and six arguments, and answers each with one word. The number is that of
// a system call, or 0 to call the second argument with the first: the answer is then the int that
// this returns, or -1 if it changed a register that it must preserve.

        .macro  each_saved action
        .irp    n, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        \action x\n, \n, mov
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
        \action d\n, \n, fmov
        .endr
        .endm

        .macro  mark register, n, move
        mov     x9, #-0x1000 - \n
        \move   \register, x9
        .endm

        .macro  check register, n, move
        \move   x9, \register
        mov     x10, #-0x1000 - \n
        cmp     x9, x10
        csinv   x0, x0, xzr, eq
        .endm

        .macro  system number
        mov     x8, #\number
        svc     #0
        .endm

        .global _start
_start: mov     x0, #-100               // the working folder
        ldr     x1, [sp, #16]
        mov     x2, #2                  // to read and write
        system  56                      // openat
        sub     sp, sp, #64

answer: str     x0, [sp]
        mov     x0, #1
        mov     x1, sp
        mov     x2, #8
        system  64                      // write
        mov     x0, #0
        mov     x2, #56
        system  63                      // read
        cmp     x0, #56
        b.ne    quit
        ldp     x8, x0, [sp]
        ldp     x1, x2, [sp, #16]
        ldp     x3, x4, [sp, #32]
        ldr     x5, [sp, #48]
        cbz     x8, call
        svc     #0
        b       answer

call:   each_saved mark
        blr     x1
        mov     w0, w0
        each_saved check
        b       answer

quit:   mov     x0, #0
        system  93                      // exit
