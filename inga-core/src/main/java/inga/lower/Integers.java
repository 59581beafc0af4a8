package inga.lower;

import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Division, bit counting and unsigned conversions of {@code i32}. */
final class Integers extends Formulas {
    private static final Constant SIGN = Constant.i32(Integer.MIN_VALUE);

    Integers(Builder b) {
        super(b);
    }

    /** A quotient that is not whole is too far from a whole number for a double to round to it. */
    Value signedQuotient(Value x, Value y) {
        if (y instanceof Constant constant && !constant.isZero()) {
            long divisor = constant.signed();
            Value quotient = signedQuotient(x, Math.abs(divisor));
            return divisor < 0 ? neg(quotient) : quotient;
        }
        Value quotient = div(convert(Op.S_TO_F, F64, x), convert(Op.S_TO_F, F64, y));
        return select(op(Op.IEQ, y, 0), -1, convert(Op.F_TO_S, I32, quotient));
    }

    Value unsignedQuotient(Value x, Value y) {
        if (y instanceof Constant constant && !constant.isZero()) {
            return unsignedQuotient(x, constant.bits());
        }
        Value quotient = op(Op.FLOOR, div(unsignedToFloat(F64, x), unsignedToFloat(F64, y)));
        Value word = xor(convert(Op.F_TO_S, I32, add(quotient, -0x1p31)), SIGN);
        return select(op(Op.IEQ, y, 0), -1, word);
    }

    Value signedRemainder(Value x, Value y) {
        return sub(x, mul(signedQuotient(x, y), y));
    }

    Value unsignedRemainder(Value x, Value y) {
        if (y instanceof Constant constant && Long.bitCount(constant.bits()) == 1) {
            return and(x, constant.bits() - 1);
        }
        return sub(x, mul(unsignedQuotient(x, y), y));
    }

    /** The remainder with the divisor's sign. */
    Value modulo(Value x, Value y) {
        if (y instanceof Constant constant && constant.signed() > 0) {
            if (Long.bitCount(constant.bits()) == 1) {
                return unsignedRemainder(x, y);
            }
            Value rest = signedRemainder(x, y);
            return op(Op.UMIN, rest, add(rest, y));
        }
        Value rest = signedRemainder(x, y);
        return select(both(op(Op.INE, rest, 0), less(xor(rest, y), 0)), add(rest, y), rest);
    }

    Value bitCount(Value x) {
        Value pairs = sub(x, and(ushr(x, 1), 0x5555_5555));
        Value nibbles = add(and(pairs, 0x3333_3333), and(ushr(pairs, 2), 0x3333_3333));
        Value bytes = and(add(nibbles, ushr(nibbles, 4)), 0x0F0F_0F0F);
        return ushr(mul(bytes, 0x0101_0101), 24);
    }

    Value reverse(Value x) {
        Value result = or(shl(x, 16), ushr(x, 16));
        for (int width = 8, mask = 0x00FF_00FF; width > 0; width /= 2, mask ^= mask << width) {
            result = or(shl(and(result, mask), width), and(ushr(result, width), mask));
        }
        return result;
    }

    Value lowestBit(Value x) {
        return exponent(op(Op.AND, x, neg(x)));
    }

    /** Clearing the bit after the highest keeps the conversion from rounding up. */
    Value highestBit(Value x) {
        return exponent(op(Op.AND, x, op(Op.NOT, ushr(x, 1))));
    }

    Value highestSignedBit(Value x) {
        return highestBit(xor(x, sshr(x, 31)));
    }

    Value unsignedToFloat(ScalarType type, Value x) {
        if (hasClearSign(x)) {
            return convert(Op.S_TO_F, type, x);
        }
        if (type == F64) {
            return add(convert(Op.S_TO_F, F64, xor(x, SIGN)), 0x1p31);
        }
        Value high = convert(Op.S_TO_F, F32, ushr(x, 16));
        return fma(high, 0x1p16, convert(Op.S_TO_F, F32, and(x, 0xFFFF)));
    }

    /** A signed conversion that overflows gives the sign bit, which lets the upper half in. */
    Value floatToUnsigned(Value x) {
        Value positive = op(Op.FMAX, x, 0);
        Value lower = convert(Op.F_TO_S, I32, positive);
        Value upper = convert(Op.F_TO_S, I32, add(positive, -0x1p31));
        return or(lower, op(Op.AND, sshr(lower, 31), op(Op.UMIN, upper, Integer.MAX_VALUE)));
    }

    /** The sign bit makes the exponent too large and a zero too small; the clamp mends both. */
    private Value exponent(Value x) {
        return clamp(add(ushr(bits(convert(Op.S_TO_F, F32, x)), 23), -127), -1, 31);
    }

    // By a constant, after Granlund and Montgomery, "Division by Invariant Integers using
    // Multiplication". A multiplier of 2^(32 + s) / d, rounded up, is right for dividends of n bits
    // if it is at most 2^(32 + s - n) / d too large.

    private Value unsignedQuotient(Value x, long divisor) {
        int shift = 63 - Long.numberOfLeadingZeros(divisor);
        if (divisor == 1L << shift) {
            return ushr(x, shift);
        }
        long scale = 1L << 32 + shift;
        long multiplier = Long.divideUnsigned(scale, divisor) + 1;
        if (multiplier * divisor - scale <= 1L << shift + (hasClearSign(x) ? 1 : 0)) {
            return ushr(op(Op.UMUL_HIGH, x, (double) multiplier), shift);
        }
        // One more bit of multiplier is always enough. Its 33rd adds the dividend itself.
        long rest = Long.remainderUnsigned(scale, divisor);
        long longer = 2 * (multiplier - 1) + 2 * rest / divisor + 1;
        Value high = op(Op.UMUL_HIGH, x, (double) longer);
        return ushr(add(ushr(sub(x, high), 1), high), shift);
    }

    private Value signedQuotient(Value x, long divisor) {
        if (divisor == 1 || hasClearSign(x)) {
            return unsignedQuotient(x, divisor);
        }
        int shift = 63 - Long.numberOfLeadingZeros(divisor);
        if (divisor == 1L << shift) {
            return sshr(add(x, ushr(sshr(x, shift - 1), 32 - shift)), shift);
        }
        long scale = 1L << 31 + shift;
        long multiplier = scale / divisor + 1;
        Value floor =
                multiplier * divisor - scale <= 1L << shift
                        ? sshr(op(Op.SMUL_HIGH, x, (double) multiplier), shift - 1)
                        : sshr(
                                add(op(Op.SMUL_HIGH, x, (double) (2 * scale / divisor + 1)), x),
                                shift);
        return add(floor, ushr(x, 31));
    }

    /** Whether a shift or a mask plainly leaves the top bit zero. */
    private static boolean hasClearSign(Value x) {
        if (x instanceof Inst inst && inst.argCount() == 2 && inst.arg(1) instanceof Constant by) {
            return inst.op() == Op.USHR
                    ? by.bits() % 32 != 0
                    : (inst.op() == Op.AND || inst.op() == Op.UMIN) && by.signed() >= 0;
        }
        return false;
    }
}
