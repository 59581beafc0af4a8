package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.source.Refusal;

/**
 * Replaces the inputs of the low IR that follow from the workgroup's size or from other inputs, so
 * that the optimizer sees through them. {@link Chunks} supplies those that remain.
 */
final class Inputs extends Rewriter {
    private final Extent size;

    private Inputs(Function source, Simplifier simplifier, Extent size) {
        super(source, simplifier);
        this.size = size;
    }

    static Function run(Function function, Simplifier simplifier, Extent size) {
        return new Inputs(function, simplifier, size).run();
    }

    /** Whether an instruction is an input that differs among the invocations of a workgroup. */
    static boolean varies(Inst inst) {
        return inst.op() == Op.INPUT && inst.attribute() != Builtin.WORKGROUP_ID;
    }

    /** The position in the subgroup. */
    static Value lane(Builder b) {
        return b.emit(Op.INPUT, I32, 0, Builtin.SUBGROUP_INVOCATION_ID);
    }

    /** The first word of one of the subgroup masks. */
    static Value mask(Builder b, Builtin builtin) {
        Value own = b.op(Op.SHL, i32(1), lane(b));
        Value next = b.op(Op.IADD, own, own);
        Value beyond = i32(1 << Subgroup.SIZE);
        return switch (builtin) {
            case SUBGROUP_LT_MASK -> b.op(Op.ISUB, own, i32(1));
            case SUBGROUP_LE_MASK -> b.op(Op.ISUB, next, i32(1));
            case SUBGROUP_GE_MASK -> b.op(Op.ISUB, beyond, own);
            case SUBGROUP_GT_MASK -> b.op(Op.ISUB, beyond, next);
            default -> own;
        };
    }

    @Override
    protected Value rewrite(Inst inst) {
        if (inst.op() != Op.INPUT) {
            return super.rewrite(inst);
        }
        Builtin builtin = inst.attribute(Builtin.class);
        int axis = inst.imm();
        return switch (builtin) {
            case WORKGROUP_ID, SUBGROUP_INVOCATION_ID -> super.rewrite(inst);
            case NUM_WORKGROUPS -> b.argument(GroupRange.COUNTS + axis);
            case LOCAL_INVOCATION_ID -> size.along(axis) == 1 ? i32(0) : super.rewrite(inst);
            case LOCAL_INVOCATION_INDEX -> size.volume() == 1 ? i32(0) : super.rewrite(inst);
            case GLOBAL_INVOCATION_ID ->
                    size.along(axis) == 1
                            ? b.emit(Op.INPUT, I32, axis, Builtin.WORKGROUP_ID)
                            : super.rewrite(inst);
            case SUBGROUP_ID -> size.volume() <= Subgroup.SIZE ? i32(0) : super.rewrite(inst);
            case NUM_SUBGROUPS -> i32(Math.ceilDiv(size.volume(), Subgroup.SIZE));
            case SUBGROUP_SIZE -> i32(Subgroup.SIZE);
            case SUBGROUP_EQ_MASK,
                    SUBGROUP_GE_MASK,
                    SUBGROUP_GT_MASK,
                    SUBGROUP_LE_MASK,
                    SUBGROUP_LT_MASK ->
                    axis == 0 ? mask(b, builtin) : i32(0);
            case DEVICE_INDEX -> i32(0);
            default -> throw new Refusal(inst.span(), "a compute shader has no input " + builtin);
        };
    }
}
