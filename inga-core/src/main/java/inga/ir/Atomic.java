package inga.ir;

import org.jspecify.annotations.Nullable;

/** The read-modify-write operations. Each gives the old value, and is sequentially consistent. */
public enum Atomic {
    ADD(Op.IADD),
    FADD(Op.FADD),
    SMIN(Op.SMIN),
    SMAX(Op.SMAX),
    UMIN(Op.UMIN),
    UMAX(Op.UMAX),
    FMIN(Op.FMIN),
    FMAX(Op.FMAX),
    AND(Op.AND),
    OR(Op.OR),
    XOR(Op.XOR),
    EXCHANGE(null),
    /** Takes two values, the expected one and then the new one, and compares bits. */
    COMPARE_EXCHANGE(null);

    /** The {@code imm} of an update whose source may ask it to order other accesses. */
    public static final int ORDERED = 1;

    private final @Nullable Op combine;

    Atomic(@Nullable Op combine) {
        this.combine = combine;
    }

    /** The op that makes the new value from the old one and the operand; null for exchanges. */
    public @Nullable Op combine() {
        return combine;
    }
}
