package inga.arm64;

import java.util.Locale;

/** The conditions on the flags, in the order of their codes. */
enum Condition {
    EQ,
    NE,
    HS,
    LO,
    MI,
    PL,
    VS,
    VC,
    HI,
    LS,
    GE,
    LT,
    GT,
    LE;

    private static final Condition[] ALL = values();

    static Condition of(int code) {
        return ALL[code];
    }

    Condition opposite() {
        return of(ordinal() ^ 1);
    }

    /** What holds if the two sides of the comparison change places. */
    Condition mirrored() {
        return switch (this) {
            case HS -> LS;
            case LO -> HI;
            case HI -> LO;
            case LS -> HS;
            case GE -> LE;
            case LT -> GT;
            case GT -> LT;
            case LE -> GE;
            default -> this;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
