package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/**
 * Powers, logarithms and hyperbolic functions of {@code f32}. The bits of a NaN differ among back
 * ends, so no result that is a number may depend on them.
 */
final class Exponentials extends Formulas {
    private static final int FRACTION_BITS = 23;
    private static final int BIAS = 127;
    private static final double LN_2 = 0.6931471805599453;
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** The bits of the square root of one half. */
    private static final int ROOT_OF_HALF = 0x3F35_04F3;

    /** The largest constant exponent that is done by multiplying. */
    private static final int MAX_MULTIPLIED = 128;

    /** On [0, 1], and exact at both ends. */
    private static final double[] EXP2 = {
        1, 0.6931517, 0.24015948, 0.05581812, 0.008991599, 0.0018790886
    };

    /** Of log2(1 + x) / x, where 1 + x is within a factor of the square root of 2 from 1. */
    private static final double[] LOG2 = {
        1.442695, -0.72135234, 0.4809195, -0.36025375, 0.2871714, -0.24879704, 0.233588, -0.14553851
    };

    Exponentials(Builder b) {
        super(b);
    }

    /** A result that would be denormal is zero. */
    Value exp2(Value x) {
        return select(less(x, 1 - BIAS), 0, power(x, 0));
    }

    Value exp(Value x) {
        return exp2(mul(x, 1 / LN_2));
    }

    Value log2(Value x) {
        return logarithm(x, 1);
    }

    Value log(Value x) {
        return logarithm(x, LN_2);
    }

    Value pow(Value x, Value y) {
        double known = y instanceof Constant constant ? constant.asDouble() : Double.NaN;
        if (2 * known == Math.rint(2 * known) && Math.abs(known) <= MAX_MULTIPLIED) {
            Value product = multiplyOut(x, (int) Math.abs(2 * known));
            return known < 0 ? reciprocal(product) : product;
        }
        Value size = abs(x);
        Value log = logOfNormal(bits(size), 1);
        if (known >= 1.25) {
            // Zero underflows and infinity overflows unaided. The term added only passes on a NaN.
            return exp2(fma(size, Float.MIN_NORMAL, mul(y, log)));
        }
        Value normal = op(Op.ULT, add(bits(size), -(1 << FRACTION_BITS)), 254 << FRACTION_BITS);
        if (known > 0 && known < 0.99) {
            // A root of a normal number is normal, and anything else may be its own root.
            Value exponent = mul(y, log);
            return select(normal, scale(exponent, op(Op.FLOOR, exponent), 0), size);
        }
        // The logarithm of zero is kept finite so that an exponent of zero still gives one.
        return exp2(mul(y, select(normal, log, add(size, -Float.MAX_VALUE))));
    }

    Value sinh(Value x) {
        Value half = halfExp(x);
        Value large = withSignOf(sub(half, div(like(x, 0.25), half)), x);
        return nearZero(x, large, 1.0 / 6, 1.0 / 120);
    }

    Value cosh(Value x) {
        Value half = halfExp(x);
        return add(half, div(like(x, 0.25), half));
    }

    Value tanh(Value x) {
        Value grown = power(mul(abs(x), 2 / LN_2), 0);
        Value large = withSignOf(sub(1, div(like(x, 2), add(grown, 1))), x);
        return nearZero(x, large, -1.0 / 3, 2.0 / 15);
    }

    Value asinh(Value x) {
        Value size = abs(x);
        Value huge = greater(size, 0x1p30);
        Value log = log(select(huge, size, add(size, sqrt(fma(x, x, 1)))));
        Value large = withSignOf(select(huge, add(log, LN_2), log), x);
        return nearZero(x, large, -1.0 / 6, 3.0 / 40);
    }

    Value acosh(Value x) {
        Value huge = greater(x, 0x1p30);
        Value log = log(select(huge, x, fma(sqrt(add(x, -1)), sqrt(add(x, 1)), x)));
        return select(huge, add(log, LN_2), log);
    }

    Value atanh(Value x) {
        return nearZero(x, logarithm(div(add(x, 1), sub(1, x)), LN_2 / 2), 1.0 / 3, 1.0 / 5);
    }

    /** For {@code f32} and {@code f64}, rounded once. */
    Value ldexp(Value x, Value exponent) {
        if (x.type() == ScalarType.F32) {
            if (exponent instanceof Constant constant && Math.abs(constant.signed()) < BIAS) {
                return mul(x, Math.scalb(1.0, (int) constant.signed()));
            }
            Value wide = convert(Op.F_TO_F, ScalarType.F64, x);
            return convert(Op.F_TO_F, ScalarType.F32, mul(wide, twoTo(step(exponent))));
        }
        // The largest step comes last, so that a result that is rounded twice is zero anyway.
        Value third = step(exponent);
        Value second = step(sub(exponent, third));
        Value first = step(sub(sub(exponent, third), second));
        return mul(mul(mul(x, twoTo(first)), twoTo(second)), twoTo(third));
    }

    private Value step(Value exponent) {
        return clamp(exponent, Double.MIN_EXPONENT, Double.MAX_EXPONENT);
    }

    private Value twoTo(Value exponent) {
        Value high = shl(add(exponent, Double.MAX_EXPONENT), 20);
        return b.op(Op.PACK_64, ScalarType.F64, Constant.i32(0), high);
    }

    /** Two to the power of {@code x + shift}, which must not be below the normal numbers. */
    private Value power(Value x, int shift) {
        // Beyond the limit the fraction grows instead, and the product overflows as it should.
        return scale(x, op(Op.FMIN, op(Op.FLOOR, x), BIAS - shift), shift);
    }

    /** The same power, given the whole part of x. */
    private Value scale(Value x, Value whole, int shift) {
        Value biased = add(whole, 0x1p23 + BIAS + shift);
        return mul(polynomial(sub(x, whole), EXP2), asFloat(shl(bits(biased), FRACTION_BITS)));
    }

    private Value halfExp(Value x) {
        return power(mul(abs(x), 1 / LN_2), -1);
    }

    /** The logarithm to base 2, times a factor. */
    private Value logarithm(Value x, double factor) {
        // A denormal gets the bits that it would have if exponents went on below zero.
        Value scaled = add(bits(mul(x, 0x1p23)), -(FRACTION_BITS << FRACTION_BITS));
        Value log = logOfNormal(select(less(x, Float.MIN_NORMAL), scaled, bits(x)), factor);
        Value none = select(op(Op.FEQ, x, 0), like(x, -INFINITY), Double.NaN);
        return select(greater(x, 0), select(less(x, INFINITY), log, x), none);
    }

    private Value logOfNormal(Value bits, double factor) {
        Value shifted = add(bits, -ROOT_OF_HALF);
        Value exponent = convert(Op.S_TO_F, ScalarType.F32, sshr(shifted, FRACTION_BITS));
        Value rest = add(asFloat(add(and(shifted, (1 << FRACTION_BITS) - 1), ROOT_OF_HALF)), -1);
        double[] coefficients = new double[LOG2.length];
        for (int i = 0; i < LOG2.length; i++) {
            coefficients[i] = LOG2[i] * factor;
        }
        return fma(rest, polynomial(rest, coefficients), mul(exponent, factor));
    }

    /** The magnitude of x to the power of half a number. */
    private Value multiplyOut(Value x, int halves) {
        if (halves == 0) {
            return like(x, 1);
        }
        if (halves == 2) {
            return abs(x);
        }
        if (halves % 2 != 0) {
            return halves == 1 ? sqrt(abs(x)) : mul(multiplyOut(x, halves - 1), sqrt(abs(x)));
        }
        if (halves % 4 != 0) {
            return mul(multiplyOut(x, halves - 2), abs(x));
        }
        Value root = halves == 4 ? x : multiplyOut(x, halves / 2);
        return mul(root, root);
    }

    /** An odd function's series takes over where its formula would cancel. */
    private Value nearZero(Value x, Value otherwise, double cubic, double quintic) {
        Value square = mul(x, x);
        Value series = mul(x, polynomial(square, 1, cubic, quintic));
        return select(less(square, 1.0 / 64), series, otherwise);
    }
}
