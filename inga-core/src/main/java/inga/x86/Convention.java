package inga.x86;

/** The calling conventions. In between its two ends a kernel is the same under both. */
enum Convention {
    SYSTEM_V(Operand.RDI, 0, 3, 5, 12, 13, 14, 15),
    /** The frame comes in rcx, and rsi, rdi and xmm6 to xmm15 must be preserved too. */
    WINDOWS(1, 10, 3, 5, 6, 7, 12, 13, 14, 15);

    private static final int RSP = 4;
    private static final int FIRST_SAVED_VECTOR = 6;
    private static final int XMM_BYTES = 16;

    private final int argument;
    private final int savedVectors;

    @SuppressWarnings("ImmutableEnumChecker") // never written
    private final int[] saved;

    Convention(int argument, int savedVectors, int... saved) {
        this.argument = argument;
        this.savedVectors = savedVectors;
        this.saved = saved;
    }

    /** Saves what the caller counts on, and puts the frame's address in rdi. */
    void enter(Assembler assembler) {
        for (int register : saved) {
            assembler.emit(Form.PUSH, Operand.register(register));
        }
        moveStack(assembler, -XMM_BYTES * savedVectors);
        for (int i = 0; i < savedVectors; i++) {
            assembler.emit(
                    Form.VMOVUPS_STORE_128, slot(i), Operand.register(FIRST_SAVED_VECTOR + i));
        }
        if (argument != Operand.RDI) {
            assembler.emit(Form.MOV_64, Operand.register(Operand.RDI), Operand.register(argument));
        }
    }

    void leave(Assembler assembler) {
        assembler.emit(Form.VZEROUPPER);
        for (int i = 0; i < savedVectors; i++) {
            assembler.emit(Form.VMOVUPS_128, Operand.register(FIRST_SAVED_VECTOR + i), slot(i));
        }
        moveStack(assembler, XMM_BYTES * savedVectors);
        for (int i = saved.length - 1; i >= 0; i--) {
            assembler.emit(Form.POP, Operand.register(saved[i]));
        }
        assembler.emit(Form.RET);
    }

    private static Operand slot(int index) {
        return Operand.memory(RSP, XMM_BYTES * index);
    }

    private static void moveStack(Assembler assembler, int bytes) {
        if (bytes != 0) {
            assembler.emit(Form.LEA_64, Operand.register(RSP), Operand.memory(RSP, bytes));
        }
    }
}
