package inga.ir;

import inga.types.ScalarType;

/**
 * What each scalar op computes, on raw zero-extended bits. The folder and the interpreter share it.
 *
 * <p>For the transcendental functions this is the correctly rounded ideal, which folding uses.
 * Running code uses their expansions, which approximate it.
 */
public final class Semantics {
    private Semantics() {}

    /**
     * Evaluates an op for which {@link Op#isEvaluable} holds.
     *
     * @param from the type of the first operand
     */
    public static long eval(Op op, ScalarType result, ScalarType from, long a, long b, long c) {
        long bits =
                switch (op) {
                    case SELECT -> a != 0 ? b : c;
                    case BITCAST, LOW_WORD, U_RESIZE -> a;
                    case HIGH_WORD -> a >>> 32;
                    case PACK_64 -> b << 32 | a;
                    case FNEG -> a ^ 1L << from.bits() - 1;
                    case FABS -> a & from.mask() >>> 1;
                    default ->
                            from.isFloat()
                                    ? evalFloat(op, result, from, a, b, c)
                                    : evalInteger(op, result, from, a, b);
                };
        return bits & result.mask();
    }

    /** The number that a float's bits stand for. */
    public static double floatValue(ScalarType type, long bits) {
        return switch (type.bits()) {
            case 32 -> Float.intBitsToFloat((int) bits);
            case 64 -> Double.longBitsToDouble(bits);
            default -> Float.float16ToFloat((short) bits);
        };
    }

    /** The bits of the float nearest to a number. A 16-bit float is rounded by way of 32 bits. */
    public static long floatBits(ScalarType type, double value) {
        return switch (type.bits()) {
            case 32 -> Float.floatToRawIntBits((float) value) & 0xFFFF_FFFFL;
            case 64 -> Double.doubleToRawLongBits(value);
            default -> Float.floatToFloat16((float) value) & 0xFFFFL;
        };
    }

    /** An integer's bits, sign-extended. */
    public static long signed(ScalarType type, long bits) {
        int unused = 64 - type.bits();
        return bits << unused >> unused;
    }

    private static long evalFloat(
            Op op, ScalarType result, ScalarType from, long a, long b, long c) {
        double x = floatValue(from, a);
        double y = floatValue(from, b);
        return switch (op) {
            case FMIN, FMAX -> compare(op, x, y) ? a : b;
            case FEQ, FNE, FLT, FLE -> compare(op, x, y) ? 1 : 0;
            case F_TO_S -> toSigned(result, x);
            case F_TO_U -> toUnsigned(result, x);
            case FMA -> floatBits(result, fma(from, x, y, floatValue(from, c)));
            case LDEXP -> floatBits(result, Math.scalb(x, (int) b));
            case INVERSE_SQRT ->
                    floatBits(result, 1 / floatValue(from, floatBits(from, Math.sqrt(x))));
            default -> floatBits(result, evalReal(op, x, y));
        };
    }

    /** A comparison of floats; for a minimum or a maximum, whether it is the first operand. */
    private static boolean compare(Op op, double x, double y) {
        return switch (op) {
            case FMIN -> x < y || Double.isNaN(y);
            case FMAX -> x > y || Double.isNaN(y);
            case FEQ -> x == y;
            case FNE -> x != y;
            case FLT -> x < y;
            case FLE -> x <= y;
            default -> throw new IllegalArgumentException("no comparison");
        };
    }

    /** A double has room enough that rounding its +, -, *, / or square root again is exact. */
    private static double evalReal(Op op, double x, double y) {
        return switch (op) {
            case FADD -> x + y;
            case FSUB -> x - y;
            case FMUL -> x * y;
            case FDIV -> x / y;
            case SQRT -> Math.sqrt(x);
            case FLOOR -> Math.floor(x);
            case CEIL -> Math.ceil(x);
            case TRUNC -> x < 0 ? Math.ceil(x) : Math.floor(x);
            case ROUND_EVEN -> Math.rint(x);
            case F_TO_F -> x;
            default -> evalTranscendental(op, x, y);
        };
    }

    private static double evalTranscendental(Op op, double x, double y) {
        return switch (op) {
            case SIN -> StrictMath.sin(x);
            case COS -> StrictMath.cos(x);
            case TAN -> StrictMath.tan(x);
            case ASIN -> StrictMath.asin(x);
            case ACOS -> StrictMath.acos(x);
            case ATAN -> StrictMath.atan(x);
            case ATAN2 -> StrictMath.atan2(x, y);
            case SINH -> StrictMath.sinh(x);
            case COSH -> StrictMath.cosh(x);
            case TANH -> StrictMath.tanh(x);
            case ASINH -> Math.copySign(asinh(Math.abs(x)), x);
            case ACOSH -> x < 1 ? Double.NaN : StrictMath.log(x + Math.sqrt(x * x - 1));
            case ATANH -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
            case EXP -> StrictMath.exp(x);
            case EXP2 -> StrictMath.pow(2, x);
            case LOG -> StrictMath.log(x);
            case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
            case POW -> StrictMath.pow(Math.abs(x), y);
            default -> throw new IllegalArgumentException(op + " takes no floats");
        };
    }

    private static double asinh(double x) {
        return Double.isInfinite(x) ? x : StrictMath.log1p(x + x * x / (1 + Math.sqrt(x * x + 1)));
    }

    /** Rounds once, to 64 or to 32 bits. */
    private static double fma(ScalarType type, double x, double y, double z) {
        return type.bits() == 64
                ? Fma.emulate(x, y, z)
                : Fma.emulate((float) x, (float) y, (float) z);
    }

    private static long toSigned(ScalarType type, double x) {
        long lowest = -1L << type.bits() - 1;
        return x >= (double) lowest && x < -(double) lowest ? (long) x : lowest;
    }

    private static long toUnsigned(ScalarType type, double x) {
        if (x >= Math.scalb(1.0, type.bits())) {
            return -1;
        }
        return x >= 0x1p63 ? (long) (x - 0x1p63) | Long.MIN_VALUE : Math.max((long) x, 0);
    }

    /** The commonest ops on integers and booleans. What lies above the width is not cleared. */
    private static long evalBits(Op op, int width, long a, long b) {
        int count = (int) b & width - 1;
        return switch (op) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case SHL -> a << count;
            case USHR -> a >>> count;
            case SSHR -> a << -width >> -width >> count;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case NOT -> ~a;
            default -> throw new IllegalArgumentException("not a basic op");
        };
    }

    private static long evalInteger(Op op, ScalarType result, ScalarType from, long a, long b) {
        int width = from.bits();
        long x = signed(from, a);
        long y = signed(from, b);
        return switch (op) {
            case IADD, ISUB, IMUL, SHL, USHR, SSHR, AND, OR, XOR, NOT -> evalBits(op, width, a, b);
            case SMUL_HIGH -> width == 64 ? Math.multiplyHigh(x, y) : x * y >> width;
            case UMUL_HIGH -> width == 64 ? Math.unsignedMultiplyHigh(a, b) : a * b >>> width;
            case INEG -> -a;
            case IABS -> Math.abs(x);
            case SMIN -> Math.min(x, y);
            case SMAX -> Math.max(x, y);
            case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
            case UMAX -> Long.compareUnsigned(a, b) > 0 ? a : b;
            case IEQ -> a == b ? 1 : 0;
            case INE -> a != b ? 1 : 0;
            case SLT -> x < y ? 1 : 0;
            case SLE -> x <= y ? 1 : 0;
            case ULT -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
            case ULE -> Long.compareUnsigned(a, b) <= 0 ? 1 : 0;
            case SDIV -> b == 0 ? -1 : x / y;
            case UDIV -> b == 0 ? -1 : Long.divideUnsigned(a, b);
            case SREM -> b == 0 ? a : x % y;
            case SMOD -> b == 0 ? a : Math.floorMod(x, y);
            case UREM -> b == 0 ? a : Long.remainderUnsigned(a, b);
            case BIT_REVERSE -> Long.reverse(a) >>> 64 - width;
            case BIT_COUNT -> Long.bitCount(a);
            case FIND_LSB -> a == 0 ? -1 : Long.numberOfTrailingZeros(a);
            case FIND_UMSB -> 63L - Long.numberOfLeadingZeros(a);
            case FIND_SMSB -> 63L - Long.numberOfLeadingZeros(x < 0 ? ~x : x);
            case S_RESIZE -> x;
            case S_TO_F -> floatBits(result, nearest(result, x));
            case U_TO_F ->
                    // Halving keeps the lowest bit, which is all that rounding needs of it.
                    floatBits(
                            result,
                            a >= 0 ? nearest(result, a) : 2 * nearest(result, a >>> 1 | a & 1));
            default -> throw new IllegalArgumentException(op + " takes no integers");
        };
    }

    /** Rounds once, which going through a double would not do for a 32-bit result. */
    private static double nearest(ScalarType type, long value) {
        return type.bits() == 64 ? (double) value : (double) (float) value;
    }
}
