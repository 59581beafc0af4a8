package inga.types;

import java.util.Locale;

/** A boolean or a number. */
public enum ScalarType implements Type {
    BOOL(Kind.BOOL, 1),
    I8(Kind.SIGNED, 8),
    U8(Kind.UNSIGNED, 8),
    I16(Kind.SIGNED, 16),
    U16(Kind.UNSIGNED, 16),
    I32(Kind.SIGNED, 32),
    U32(Kind.UNSIGNED, 32),
    I64(Kind.SIGNED, 64),
    U64(Kind.UNSIGNED, 64),
    F16(Kind.FLOAT, 16),
    F32(Kind.FLOAT, 32),
    F64(Kind.FLOAT, 64),
    // SkSL's relaxed types take part in overloading, and compute with 32 bits.
    SHORT(Kind.SIGNED, 32),
    USHORT(Kind.UNSIGNED, 32),
    HALF(Kind.FLOAT, 32);

    private enum Kind {
        BOOL,
        SIGNED,
        UNSIGNED,
        FLOAT
    }

    private final Kind kind;
    private final int bits;

    ScalarType(Kind kind, int bits) {
        this.kind = kind;
        this.bits = bits;
    }

    /** The signed integer type of a width. */
    public static ScalarType integer(int bits) {
        return switch (bits) {
            case 8 -> I8;
            case 16 -> I16;
            case 32 -> I32;
            case 64 -> I64;
            default -> throw new IllegalArgumentException("no integer type of " + bits + " bits");
        };
    }

    public int bits() {
        return bits;
    }

    /** The bits that a value of this type occupies in a {@code long}. */
    public long mask() {
        return -1L >>> (64 - bits);
    }

    public boolean isFloat() {
        return kind == Kind.FLOAT;
    }

    public boolean isSigned() {
        return kind == Kind.SIGNED;
    }

    public boolean isUnsigned() {
        return kind == Kind.UNSIGNED;
    }

    public boolean isInteger() {
        return isSigned() || isUnsigned();
    }

    /** This type in the low IR, where integers have no sign and no type is relaxed. */
    public ScalarType lowered() {
        return isInteger() ? integer(bits) : this == HALF ? F32 : this;
    }

    @Override
    public boolean isPrimitive() {
        return true;
    }

    @Override
    public ScalarType scalar() {
        return this;
    }

    @Override
    public Type withScalar(ScalarType scalar) {
        return scalar;
    }

    @Override
    public int scalarCount() {
        return 1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
