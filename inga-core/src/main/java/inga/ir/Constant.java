package inga.ir;

import inga.types.ScalarType;
import inga.types.Type;

import java.util.List;

/**
 * A value that is known while compiling. It belongs to no function; compare with {@code equals}.
 *
 * <p>A composite whose scalars all have the same bits is stored as those bits alone, so a huge
 * array of zeros costs nothing and rules can treat {@code vec3(1)} like {@code 1}.
 */
public final class Constant extends Value {
    public static final Constant TRUE = of(ScalarType.BOOL, 1);
    public static final Constant FALSE = of(ScalarType.BOOL, 0);

    private final long bits;
    private final List<Constant> elements;

    private Constant(Type type, long bits, List<Constant> elements) {
        super(type);
        this.bits = bits;
        this.elements = elements;
    }

    /** A scalar, vector or matrix with these raw bits in each component. */
    public static Constant of(Type type, long bits) {
        return new Constant(type, bits & type.scalar().mask(), List.of());
    }

    /** A floating-point scalar, vector or matrix with this number, rounded, in each component. */
    public static Constant ofFloat(Type type, double value) {
        return of(type, Semantics.floatBits(type.scalar(), value));
    }

    /** A number as a scalar of any type; a {@code bool} is true unless the number is zero. */
    public static Constant from(ScalarType type, Number number) {
        if (type == ScalarType.BOOL) {
            return bool(number.doubleValue() != 0);
        }
        return type.isFloat() ? ofFloat(type, number.doubleValue()) : of(type, number.longValue());
    }

    public static Constant i32(int value) {
        return of(ScalarType.I32, value);
    }

    public static Constant f32(float value) {
        return of(ScalarType.F32, Float.floatToRawIntBits(value));
    }

    public static Constant bool(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Constant zero(Type type) {
        return new Constant(type, 0, List.of());
    }

    /** A composite from its direct parts. */
    public static Constant composite(Type type, List<Constant> elements) {
        long bits = elements.getFirst().bits;
        for (Constant element : elements) {
            if (!element.isSplat() || element.bits != bits) {
                return new Constant(type, 0, List.copyOf(elements));
            }
        }
        return new Constant(type, bits, List.of());
    }

    /** Whether all scalars have the same bits, as a scalar's do. */
    public boolean isSplat() {
        return elements.isEmpty();
    }

    public boolean isZero() {
        return isSplat() && bits == 0;
    }

    /** The raw bits of a splat's scalars, zero-extended. */
    public long bits() {
        return bits;
    }

    /** An integer splat's bits, sign-extended. */
    public long signed() {
        return Semantics.signed(type().scalar(), bits);
    }

    /** The number in a floating-point splat. */
    public double asDouble() {
        return Semantics.floatValue(type().scalar(), bits);
    }

    /** A direct part. */
    public Constant element(int index) {
        return isSplat()
                ? new Constant(type().element(index), bits, elements)
                : elements.get(index);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Constant constant
                && bits == constant.bits
                && type().equals(constant.type())
                && elements.equals(constant.elements);
    }

    @Override
    public int hashCode() {
        return isSplat() ? Long.hashCode(bits * 0x9E3779B97F4A7C15L) : elements.hashCode();
    }

    @Override
    public String toString() {
        return type() + (isSplat() ? "(0x" + Long.toHexString(bits) + ")" : elements.toString());
    }
}
