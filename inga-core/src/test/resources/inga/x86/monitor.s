# The ROM of the emulated machine that Bochs.java drives. It enters long mode, and then for ever
# waits in the debugger, reads a job from the disk, calls its kernel and writes the job back.
# JobImage.java lays a job out, and has the same offsets.

        .intel_syntax noprefix

        .equ ROM, 0xF0000
        .equ PML4, 0x1000
        .equ PDPT, 0x2000
        .equ DIRECTORY, 0x3000
        .equ IDT, 0x4000
        .equ COPY, 0x5000
        .equ STACK, 0x80000
        .equ JOB, 0x200000

        .equ SECTORS, JOB
        .equ ENTRY, JOB + 8
        .equ EXCEPTION, JOB + 16        # vector, instruction, address
        .equ REGISTERS, JOB + 64        # all 16, by number
        .equ VECTORS, JOB + 1024        # as XSAVE has them
        .equ COMPONENTS, VECTORS + 512
        .equ JOB_PDPT, JOB + 4096

        .equ WRITABLE, 3
        .equ LARGE, 0x80
        .equ WITH_ERROR_CODE, 0x60227D00
        .equ DISK, 0x1F0
        .equ READ_SECTORS, 0x24
        .equ WRITE_SECTORS, 0x34

        .macro each_register action
        .set number, 0
        .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        \action \name, [REGISTERS+8*number]
        .set number, number + 1
        .endr
        .endm
        .macro load name, place
        mov \name, \place
        .endm
        .macro store name, place
        mov \place, \name
        .endm

        .code16
start:  mov dword ptr [PML4], PDPT + WRITABLE
        mov dword ptr [PML4 + 8], JOB_PDPT + WRITABLE
        mov dword ptr [PDPT], DIRECTORY + WRITABLE
        mov eax, LARGE + WRITABLE
        mov di, DIRECTORY
1:      mov [di], eax
        add eax, 0x200000
        add di, 8
        cmp di, DIRECTORY + 4096
        jne 1b
        mov eax, PML4
        mov cr3, eax
        mov eax, 0x40620                # OSXSAVE, OSXMMEXCPT, OSFXSR, PAE
        mov cr4, eax
        mov ecx, 0xC0000080             # EFER
        rdmsr
        bts eax, 8                      # LME
        wrmsr
        lgdt cs:[gdt_pointer - start]
        mov eax, 0x80010033             # PG, WP, NE, ET, MP, PE
        mov cr0, eax
        .byte 0x66, 0xEA                # a far jump
        .long ROM + long_mode - start
        .word 8

        .code64
long_mode:
        xor ecx, ecx
1:      lea eax, [ROM + handlers - start + rcx * 8]
        imul edi, ecx, 16
        mov [IDT + rdi], ax
        mov dword ptr [IDT + rdi + 2], 0x8E000008       # an interrupt gate
        mov word ptr [IDT + rdi + 6], ROM >> 16
        inc ecx
        cmp ecx, 32
        jne 1b
        lidt [rip + idt_pointer]
        mov esp, STACK

next:   xchg bx, bx                     # Bochs's breakpoint
        mov dword ptr [SECTORS], 1
        mov bl, READ_SECTORS
        call transfer
        call transfer
        mov rax, cr3
        mov cr3, rax
        mov eax, [COMPONENTS]
        or eax, 1
        xor ecx, ecx
        xor edx, edx
        xsetbv
        xrstor [VECTORS]
        each_register load
        call [ENTRY]
        each_register store
        fxsave [VECTORS]
done:   mov esp, STACK
        mov bl, WRITE_SECTORS
        call transfer
        jmp next

        .balign 8
handlers:
        .set number, 0
        .rept 32
        push number
        jmp exception
        .balign 8
        .set number, number + 1
        .endr
exception:
        cmp dword ptr [rsp], 6
        je undefined
report: pop rax
        mov [EXCEPTION], rax
        mov ecx, WITH_ERROR_CODE
        shrx ecx, ecx, eax
        and ecx, 1
        mov rax, [rsp + rcx * 8]
        mov [EXCEPTION + 8], rax
        mov rax, cr2
        mov [EXCEPTION + 16], rax
        jmp done

# Bochs 2.7 refuses a gather or a scatter whose index is one of zmm16 to zmm31, though the manual
# makes EVEX.V' the index's fifth bit. So a copy with V' and R' flipped runs on swapped registers.
undefined:
        push rax
        push rcx
        push rsi
        push rdi
        mov rsi, [rsp + 40]
        mov eax, [rsi]
        and eax, 0x080003FF
        cmp eax, 0x00000262             # EVEX, map 0F38, V' set
        jne 2f
        mov al, [rsi + 4]
        cmp al, 0x90
        je 1f
        cmp al, 0xA0
        jne 2f
1:      movzx ecx, byte ptr [rsi + 5]
        shr ecx, 6
        imul ecx, ecx                   # ModRM.mod gives 0, 1 or 4 bytes of displacement
        add ecx, 7
        add [rsp + 40], rcx
        mov edi, COPY
        rep movsb
        mov byte ptr [rdi], 0xC3        # ret
        xor dword ptr [COPY], 0x08001000
        cmp eax, eax
2:      pop rdi
        pop rsi
        pop rcx
        pop rax
        jne report
        mov qword ptr [rsp], COPY
        call swap
        call [rsp]
        call swap
        add rsp, 8
        iretq

        .macro exchange low, high
        vpxord zmm\low, zmm\low, zmm\high
        vpxord zmm\high, zmm\high, zmm\low
        vpxord zmm\low, zmm\low, zmm\high
        .endm
        .altmacro
swap:   .irp low, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        exchange \low, %(\low + 16)
        .endr
        .noaltmacro
        ret

# Moves the job between memory and the start of the disk, by the ATA command in bl.
transfer:
        mov ebp, [SECTORS]
        mov dx, DISK + 6
        mov al, 0x40                    # sectors go by number
        out dx, al
        mov dx, DISK + 2
        mov eax, ebp
        xchg al, ah
        out dx, al
        mov al, ah
        out dx, al
        xor eax, eax
        .rept 3
        inc edx
        out dx, al
        out dx, al
        .endr
        mov dx, DISK + 7
        mov al, bl
        out dx, al
        mov esi, JOB
        mov edi, JOB
1:      mov dx, DISK + 7
        in al, dx
        test al, 0x80                   # busy
        jnz 1b
        mov dx, DISK
        mov ecx, 128
        cmp bl, READ_SECTORS
        jne 2f
        rep insd
2:      rep outsd                       # nothing is left of the count after a read
        dec ebp
        jnz 1b
        ret

gdt:    .quad 0, 0x00209B0000000000     # 64-bit code
gdt_pointer:
        .word 15
        .long ROM + gdt - start
idt_pointer:
        .word 32 * 16 - 1
        .quad IDT

        .org 0xFFF0                     # where the processor starts
        .code16
        ljmp ROM >> 4, 0
        .org 0x10000
