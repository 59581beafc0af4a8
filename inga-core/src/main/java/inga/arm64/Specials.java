package inga.arm64;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Value;

/** What a short look at a float's operands proves about signalling NaNs and the two zeros. */
final class Specials {
    private static final int DEPTH = 4;

    private Specials() {}

    static boolean isNeverSignalling(Value value) {
        return isNeverSignalling(value, DEPTH);
    }

    /** Whether a value is never the negative zero, or never the positive one. */
    static boolean isNeverZero(Value value, boolean negative) {
        return isNeverZero(value, negative, DEPTH);
    }

    private static boolean isNeverSignalling(Value value, int depth) {
        if (value instanceof Constant constant) {
            return constant.isSplat() && !Double.isNaN(constant.asDouble());
        }
        if (depth == 0 || !(value instanceof Inst inst)) {
            return false;
        }
        return switch (inst.op()) {
            case FADD,
                    FSUB,
                    FMUL,
                    FDIV,
                    FMA,
                    SQRT,
                    FLOOR,
                    CEIL,
                    TRUNC,
                    ROUND_EVEN,
                    S_TO_F,
                    F_TO_F ->
                    true;
            case FNEG, FABS -> isNeverSignalling(inst.arg(0), depth - 1);
            case FMIN, FMAX, SELECT ->
                    isNeverSignalling(inst.arg(inst.argCount() - 2), depth - 1)
                            && isNeverSignalling(inst.arg(inst.argCount() - 1), depth - 1);
            default -> false;
        };
    }

    private static boolean isNeverZero(Value value, boolean negative, int depth) {
        if (value instanceof Constant constant) {
            return constant.isSplat()
                    && Double.compare(constant.asDouble(), negative ? -0.0 : 0.0) != 0;
        }
        if (depth == 0 || !(value instanceof Inst inst)) {
            return false;
        }
        return switch (inst.op()) {
            case FABS, S_TO_F -> negative;
            case FNEG -> isNeverZero(inst.arg(0), !negative, depth - 1);
            case SQRT -> isNeverZero(inst.arg(0), negative, depth - 1);
            // A sum is the negative zero only if both terms are.
            case FADD ->
                    negative
                            && (isNeverZero(inst.arg(0), true, depth - 1)
                                    || isNeverZero(inst.arg(1), true, depth - 1));
            case FSUB ->
                    negative
                            && (isNeverZero(inst.arg(0), true, depth - 1)
                                    || isNeverZero(inst.arg(1), false, depth - 1));
            case FMIN, FMAX, SELECT ->
                    isNeverZero(inst.arg(inst.argCount() - 2), negative, depth - 1)
                            && isNeverZero(inst.arg(inst.argCount() - 1), negative, depth - 1);
            default -> false;
        };
    }
}
