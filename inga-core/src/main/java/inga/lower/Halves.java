package inga.lower;

import inga.ir.Builder;
import inga.ir.Op;
import inga.ir.Value;

/** Keeps an {@code f16} as the {@code f32} of the same value. */
final class Halves extends Formulas {
    private static final int DROPPED_BITS = 13;
    private static final int EXPONENT = 0x7F80_0000;

    /** The ratio of the two formats' ranges. */
    private static final double REBIAS = 0x1p112;

    Halves(Builder b) {
        super(b);
    }

    /** To the nearest {@code f16}: adding a power of two pushes the unwanted bits off the end. */
    Value round(Value x) {
        Value binade = clamp(asFloat(and(bits(x), EXPONENT)), 0x1p-14, 0x1p16);
        Value push = mul(binade, 1 << DROPPED_BITS);
        Value size = sub(add(abs(x), push), push);
        return withSignOf(select(greater(size, 65504), Double.POSITIVE_INFINITY, size), x);
    }

    /** The 16 bits of a number that is already rounded. */
    Value encode(Value x) {
        // Multiplying would change a signalling NaN, and a mere copy must keep all its bits.
        Value rebiased = select(op(Op.FEQ, x, x), mul(x, 1 / REBIAS), x);
        Value size = and(ushr(bits(rebiased), DROPPED_BITS), 0x7FFF);
        return or(size, and(ushr(bits(x), 16), 0x8000));
    }

    Value decode(Value half) {
        Value size = shl(and(half, 0x7FFF), DROPPED_BITS);
        Value finite = less(size, 0x7C00 << DROPPED_BITS);
        Value number = select(finite, bits(mul(asFloat(size), REBIAS)), op(Op.OR, size, EXPONENT));
        return asFloat(or(number, shl(and(half, 0x8000), 16)));
    }
}
