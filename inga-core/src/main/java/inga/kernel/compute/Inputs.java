package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.source.Refusal;

/**
 * Builds the built-in inputs. Those that follow from the workgroup's size or from other inputs are
 * written out, so that the optimizer sees through them; {@link Chunks} supplies the rest.
 */
final class Inputs {
    private Inputs() {}

    /** One component of a built-in, as an {@code i32}. */
    static Value component(Builder b, Builtin builtin, int index, Extent size) {
        boolean isFlat = size.along(index) == 1;
        return switch (builtin) {
            case WORKGROUP_ID, SUBGROUP_INVOCATION_ID -> input(b, builtin, index);
            case NUM_WORKGROUPS -> b.argument(GroupRange.COUNTS + index);
            case LOCAL_INVOCATION_ID -> isFlat ? i32(0) : input(b, builtin, index);
            case LOCAL_INVOCATION_INDEX -> size.volume() == 1 ? i32(0) : input(b, builtin, 0);
            case GLOBAL_INVOCATION_ID -> input(b, isFlat ? Builtin.WORKGROUP_ID : builtin, index);
            case SUBGROUP_ID -> size.volume() <= Subgroup.SIZE ? i32(0) : input(b, builtin, 0);
            case NUM_SUBGROUPS -> i32(Math.ceilDiv(size.volume(), Subgroup.SIZE));
            case SUBGROUP_SIZE -> i32(Subgroup.SIZE);
            case SUBGROUP_EQ_MASK,
                    SUBGROUP_GE_MASK,
                    SUBGROUP_GT_MASK,
                    SUBGROUP_LE_MASK,
                    SUBGROUP_LT_MASK ->
                    index == 0 ? mask(b, builtin) : i32(0);
            case DEVICE_INDEX -> i32(0);
            default -> throw new Refusal(b.span(), "a compute shader has no input " + builtin);
        };
    }

    /** Whether an instruction is an input that differs among the invocations of a workgroup. */
    static boolean varies(Inst inst) {
        return inst.op() == Op.INPUT && inst.attribute() != Builtin.WORKGROUP_ID;
    }

    /** The position in the subgroup. */
    static Value lane(Builder b) {
        return input(b, Builtin.SUBGROUP_INVOCATION_ID, 0);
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

    private static Value input(Builder b, Builtin builtin, int index) {
        return b.emit(Op.INPUT, I32, index, builtin);
    }
}
