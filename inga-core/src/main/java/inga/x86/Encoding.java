package inga.x86;

/** The flags of a {@link Form}. One with neither VEX nor EVEX has a legacy encoding. */
final class Encoding {
    // The prefix and the opcode map, numbered as in VEX.
    static final int P66 = 1;
    static final int PF3 = 2;
    static final int PF2 = 3;
    static final int M0F = 1 << 2;
    static final int M0F38 = 2 << 2;
    static final int M0F3A = 3 << 2;

    static final int VEX = 1 << 4;
    static final int EVEX = 1 << 5;
    static final int W = 1 << 6;

    /** W is set under EVEX and ignored under VEX. */
    static final int EVEX_W = 1 << 7;

    // The length bit is fixed rather than the vector's.
    static final int L0 = 1 << 8;
    static final int L1 = 1 << 9;

    /** Under EVEX, the memory operand may be one word for all lanes. */
    static final int BROADCAST = 1 << 10;

    static final int LOCK = 1 << 11;

    /** A {@link Condition}, given as the immediate, is added to the opcode. */
    static final int CONDITIONAL = 1 << 12;

    static final int BOTH = VEX | EVEX;
    static final int SINGLES = BOTH | BROADCAST | M0F;
    static final int DOUBLES = BOTH | EVEX_W | P66 | M0F;
    static final int INTS = BOTH | BROADCAST | P66 | M0F;
    static final int INTS_38 = BOTH | BROADCAST | P66 | M0F38;

    private Encoding() {}

    /** An opcode extension in ModRM.reg. */
    static int digit(int extension) {
        return extension << 16;
    }

    static int digitOf(int flags) {
        return flags >> 16;
    }

    static int prefixOf(int flags) {
        return flags & 3;
    }

    static int mapOf(int flags) {
        return flags >> 2 & 3;
    }
}
