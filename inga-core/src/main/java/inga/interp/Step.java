package inga.interp;

import inga.ir.Inst;
import inga.ir.Op;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

/** An instruction, with its values as rows of the register file. */
final class Step {
    final Inst inst;
    final Op op;

    /** The type of the result, and that of the first operand. */
    final ScalarType type;

    final ScalarType from;

    final @Nullable Arithmetic arithmetic;

    /** A bit for each of the first operands, set if it has two rows. */
    final int wideSources;

    /** The operands, padded to at least three; for a jump, each row that it copies. */
    int[] sources = {};

    /** The result, or the rows that a jump writes. */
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
        arithmetic = Arithmetic.of(op, type, from);
        int wide = 0;
        for (int i = 0; i < Math.min(inst.argCount(), Integer.SIZE); i++) {
            wide |= Registers.isWide(inst.arg(i)) ? 1 << i : 0;
        }
        wideSources = wide;
    }

    private static ScalarType scalar(Type type) {
        return type instanceof ScalarType scalar ? scalar : ScalarType.I32;
    }
}
