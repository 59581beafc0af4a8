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
                boolean glue =
                        type == ScalarType.I32
                                || op.isEvaluable()
                                        && type.scalar() == ScalarType.BOOL
                                        && (type == ScalarType.BOOL || args[0].type() == type);
                return glue && op.isComponentWise()
                        ? Algebra.EXACT.simplify(builder, op, type, imm, args)
                        : null;
            }
        }
    }
}
