package inga.arm64;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.machine.CpuTarget.Option;
import inga.machine.LaneSelector;
import inga.machine.MachineCode;
import inga.types.VectorType;

import java.nio.ByteBuffer;
import java.util.Set;

/** Chooses AArch64 instructions for a function in lane form. */
final class Selection extends LaneSelector {
    static final int WIDTH = 4;

    /** All but those that {@link Assembler} keeps, x18 (the system's), x29 and x30. */
    private static final int[] GENERAL = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28
    };

    final int[] useCounts;
    final Masks masks = new Masks(this);
    final ScalarOps scalars = new ScalarOps(this);
    private final VectorOps vectorOps;
    private final MemoryOps memoryOps = new MemoryOps(this);

    Selection(Function source, Set<Option> options) {
        super(source, options, WIDTH, GENERAL, 32, 0);
        useCounts = source.useCounts();
        vectorOps = new VectorOps(this, new FloatOps(this, new Factors(this, source)));
    }

    @Override
    protected void select(Inst inst) {
        if (inst.op() == Op.FENCE) {
            if (inst.imm() == 0) {
                add(new Plain(Form.DMB, -1));
            }
        } else if (!memoryOps.select(inst)) {
            if (inst.type() instanceof VectorType) {
                vectorOps.select(inst);
            } else {
                define(inst, 0, scalars.select(inst));
            }
        }
    }

    @Override
    protected void branch(Value condition) {
        scalars.branch(condition);
    }

    @Override
    protected void leave() {
        add(new Encoder.Return());
    }

    @Override
    protected MachineCode encode(boolean listed) {
        for (boolean far = false; ; far = true) {
            Assembler assembler = new Assembler(far, listed);
            new Encoder(this, assembler).run();
            ByteBuffer bytes = assembler.finish();
            if (bytes != null) {
                return finish(bytes, assembler.listing());
            }
        }
    }

    /** Whether a value has an op and one use, which may then do that op's work as well. */
    boolean canFold(Value value, Op op) {
        return value.is(op) && useCounts[((Inst) value).id()] == 1;
    }

    /** Starts an instruction with a new vector as its result. */
    Plain plain(Form form, int... inputs) {
        return new Plain(form, code.newValue(vectors), inputs);
    }

    int vector(Form form, int... inputs) {
        return add(plain(form, inputs));
    }

    int vectorImm(Form form, int imm, int... inputs) {
        return add(plain(form, inputs).imm(imm));
    }

    /** Appends an instruction that changes its first input into its result. */
    int inPlace(Form form, int imm, int... inputs) {
        return add(plain(form, inputs).imm(imm).overwritingFirst());
    }

    int scalar(Form form, int... inputs) {
        return scalarImm(form, 0, inputs);
    }

    int scalarImm(Form form, int imm, int... inputs) {
        return add(new Plain(form, code.newValue(general), inputs).imm(imm));
    }
}
