package inga.arm64;

import inga.arm64.Assembler.Label;
import inga.ir.Atomic;

/**
 * An atomic add, exchange or compare-exchange: an exclusive load and store, tried until it holds.
 */
final class Interlocked extends Arm64Inst {
    private final Atomic kind;
    private final boolean wide;

    /** The inputs are the address, the operand, and what to store if the operand is found. */
    Interlocked(Atomic kind, boolean wide, int result, int... inputs) {
        super(result, inputs);
        this.kind = kind;
        this.wide = wide;
        writesEarly = true;
        hasEffect = true;
    }

    @Override
    void encode(Encoder out) {
        Assembler assembler = out.assembler;
        int[] inputs = registers();
        int stored = inputs[inputs.length - 1];
        Label retry = assembler.newLabel();
        Label done = assembler.newLabel();
        assembler.bind(retry);
        assembler.emit(wide ? Form.LDAXR_X : Form.LDAXR, result(), inputs[0]);
        if (kind == Atomic.ADD) {
            stored = Assembler.SCRATCH;
            assembler.emit(Form.ADD_X, stored, result(), inputs[1], 0);
        } else if (kind == Atomic.COMPARE_EXCHANGE) {
            assembler.emit(wide ? Form.CMP_X : Form.CMP, result(), inputs[1]);
            assembler.emit(Form.B_IF, done, Condition.NE.ordinal());
        }
        assembler.emit(wide ? Form.STLXR_X : Form.STLXR, Assembler.STATUS, stored, inputs[0]);
        assembler.emit(Form.CBNZ, retry, Assembler.STATUS);
        assembler.bind(done);
    }
}
