package inga.opt;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Value;

/** What a short look at a float's operands proves about it. */
public final class FloatFacts {
    private static final int DEPTH = 4;

    private FloatFacts() {}

    public static boolean isNeverNaN(Value value) {
        return isNeverNaN(value, DEPTH);
    }

    private static boolean isNeverNaN(Value value, int depth) {
        if (value instanceof Constant constant) {
            return constant.isSplat() && !Double.isNaN(constant.asDouble());
        }
        if (depth == 0 || !(value instanceof Inst inst)) {
            return false;
        }
        return switch (inst.op()) {
            case S_TO_F, U_TO_F -> true;
            case FNEG, FABS, FLOOR, CEIL, TRUNC, ROUND_EVEN, F_TO_F ->
                    isNeverNaN(inst.arg(0), depth - 1);
            case FMIN, FMAX ->
                    isNeverNaN(inst.arg(1), depth - 1) || isNeverNaN(inst.arg(0), depth - 1);
            case SELECT -> isNeverNaN(inst.arg(1), depth - 1) && isNeverNaN(inst.arg(2), depth - 1);
            case FADD, FSUB, FMUL ->
                    isOrdinary(inst.arg(1)) && isNeverNaN(inst.arg(0), depth - 1)
                            || isOrdinary(inst.arg(0)) && isNeverNaN(inst.arg(1), depth - 1);
            case FMA ->
                    isOrdinary(inst.arg(1))
                            && isOrdinary(inst.arg(2))
                            && isNeverNaN(inst.arg(0), depth - 1);
            default -> false;
        };
    }

    /** Whether this is a constant that is finite and not zero, with which no infinity cancels. */
    private static boolean isOrdinary(Value value) {
        return value instanceof Constant constant
                && constant.isSplat()
                && Double.isFinite(constant.asDouble())
                && constant.asDouble() != 0;
    }
}
