package inga.x86;

/**
 * A register, or memory at {@code base + index * scale + displacement}.
 *
 * @param base the register itself, if {@code scale} is 0; or {@link #POOL}
 * @param index a register, or {@link #NONE}
 * @param splat whether all words of the vector there are equal, so that one may be broadcast
 */
record Operand(int base, int index, int scale, int displacement, boolean splat) {
    static final int NONE = -1;

    /** As a base: the constants that follow the code. */
    static final int POOL = -2;

    /** Kept out of allocation, for instructions that need it or any scratch register. */
    static final int RAX = 0;

    /** Holds the frame's address throughout. */
    static final int RDI = 7;

    static Operand register(int number) {
        return new Operand(number, NONE, 0, 0, false);
    }

    static Operand memory(int base, int displacement) {
        return new Operand(base, NONE, 1, displacement, false);
    }

    boolean isRegister() {
        return scale == 0;
    }
}
