package inga.opt;

import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import java.util.ArrayList;
import java.util.List;

/** What a short look at where a float comes from proves about it, in a finished function. */
public final class FloatFacts {
    /** The parameters whose sources are being looked at, which induction lets us assume. */
    private final List<Param> assumed = new ArrayList<>();

    private int stepsLeft = 128;

    private FloatFacts() {}

    public static boolean isNeverNaN(Value value) {
        return new FloatFacts().isNumber(value);
    }

    private boolean isNumber(Value value) {
        if (value instanceof Constant constant) {
            return constant.isSplat() && !Double.isNaN(constant.asDouble());
        }
        if (--stepsLeft < 0) {
            return false;
        }
        if (!(value instanceof Inst inst)) {
            return receivesNumbers((Param) value);
        }
        return switch (inst.op()) {
            case S_TO_F, U_TO_F -> true;
            case FNEG, FABS, FLOOR, CEIL, TRUNC, ROUND_EVEN, F_TO_F -> isNumber(inst.arg(0));
            case FMIN, FMAX -> isNumber(inst.arg(1)) || isNumber(inst.arg(0));
            case SELECT -> isNumber(inst.arg(1)) && isNumber(inst.arg(2));
            case FADD, FSUB, FMUL ->
                    isOrdinary(inst.arg(1)) && isNumber(inst.arg(0))
                            || isOrdinary(inst.arg(0)) && isNumber(inst.arg(1));
            case FMA -> isOrdinary(inst.arg(1)) && isOrdinary(inst.arg(2)) && isNumber(inst.arg(0));
            default -> false;
        };
    }

    private boolean receivesNumbers(Param param) {
        Construct owner = param.owner();
        if (owner == null || assumed.contains(param)) {
            return owner != null;
        }
        assumed.add(param);
        Inst last = owner.body().terminator();
        List<Inst> jumps =
                !param.isLoopParam()
                        ? owner.exits()
                        : last.op() == Op.REPEAT ? List.of(owner, last) : List.of(owner);
        boolean all = true;
        for (int i = 0; all && i < jumps.size(); i++) {
            all = --stepsLeft >= 0 && isNumber(jumps.get(i).arg(param.index()));
        }
        assumed.removeLast();
        return all;
    }

    /** Whether this is a constant that is finite and not zero, with which no infinity cancels. */
    private static boolean isOrdinary(Value value) {
        return value instanceof Constant constant
                && constant.isSplat()
                && Double.isFinite(constant.asDouble())
                && constant.asDouble() != 0;
    }
}
