package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.opt.Algebra;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** Tidies the scalar and mask arithmetic that the lowering adds. The rest is simplified already. */
final class LaneRules implements Simplifier {
    @Override
    public @Nullable Value simplify(Builder builder, Op op, Type type, int imm, Value[] args) {
        switch (op) {
            case FIRST_LANE, ANY, ALL -> {
                if (args[0] instanceof Constant constant && constant.isSplat()) {
                    return constant.element(0);
                }
                return args[0].is(Op.SPLAT) ? ((Inst) args[0]).arg(0) : null;
            }
            case BITCAST -> {
                return args[0].is(Op.BITCAST) && ((Inst) args[0]).arg(0).type() == type
                        ? ((Inst) args[0]).arg(0)
                        : null;
            }
            default -> {
                return type instanceof VectorType
                        ? simplifyMask(op, args)
                        : Algebra.EXACT.simplify(builder, op, type, imm, args);
            }
        }
    }

    private static @Nullable Value simplifyMask(Op op, Value[] args) {
        if (op == Op.NOT) {
            return args[0].is(Op.NOT) ? ((Inst) args[0]).arg(0) : null;
        }
        if (op == Op.SELECT) {
            return args[1].equals(args[2]) ? args[1] : null;
        }
        if ((op == Op.AND || op == Op.OR)
                && args[1] instanceof Constant mask
                && mask.isSplat()
                && mask.type().scalar() == ScalarType.BOOL) {
            return mask.isZero() == (op == Op.AND) ? mask : args[0];
        }
        return null;
    }
}
