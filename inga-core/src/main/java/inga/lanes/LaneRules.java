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
        return switch (op) {
            case FIRST_LANE, ANY, ALL ->
                    args[0] instanceof Constant constant && constant.isSplat()
                            ? constant.element(0)
                            : undo(args[0], Op.SPLAT, type);
            case BITCAST, NOT -> undo(args[0], op, type);
            default ->
                    type instanceof VectorType
                            ? simplifyMask(op, args)
                            : Algebra.EXACT.simplify(builder, op, type, imm, args);
        };
    }

    /** The operand that a value was made from by an op, if it has a type. */
    private static @Nullable Value undo(Value value, Op op, Type type) {
        return value.is(op) && ((Inst) value).arg(0).type() == type ? ((Inst) value).arg(0) : null;
    }

    private static @Nullable Value simplifyMask(Op op, Value[] args) {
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
