package inga.interp;

import inga.ir.Inst;
import inga.ir.Op;
import inga.types.ScalarType;
import inga.types.Type;

/** An instruction, with its values as offsets in the register file. */
final class Step {
    final Inst inst;
    final Op op;

    /** The type of the result, and that of the first operand. */
    final ScalarType type;

    final ScalarType from;

    /** The operands, padded to at least three. */
    int[] sources = {};

    /** The result, or the receivers of a jump. */
    int[] targets = {};

    /** The step that a jump leads to or an {@code if} sends its other lanes to; or a memory. */
    int link;

    /** For a {@code repeat}, what the kernel returns when it is stopped there. */
    int loop;

    Step(Inst inst) {
        this.inst = inst;
        op = inst.op();
        type = scalar(inst.type());
        from = inst.argCount() == 0 ? type : scalar(inst.arg(0).type());
    }

    private static ScalarType scalar(Type type) {
        return type instanceof ScalarType scalar ? scalar : ScalarType.I32;
    }
}
