package inga.x86;

/** The condition codes, in the order of their encodings. */
enum Condition {
    O,
    NO,
    B,
    AE,
    E,
    NE,
    BE,
    A,
    S,
    NS,
    P,
    NP,
    L,
    GE,
    LE,
    G;

    private static final Condition[] ALL = values();

    static Condition of(int code) {
        return ALL[code];
    }

    Condition opposite() {
        return ALL[ordinal() ^ 1];
    }

    /** The same comparison with its operands swapped. */
    Condition mirrored() {
        return switch (this) {
            case B -> A;
            case BE -> AE;
            case L -> G;
            case LE -> GE;
            case E, NE -> this;
            default -> throw new IllegalStateException(name());
        };
    }
}
