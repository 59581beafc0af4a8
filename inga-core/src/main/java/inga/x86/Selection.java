package inga.x86;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Value;
import inga.machine.CpuTarget.Option;
import inga.machine.LaneSelector;
import inga.machine.MachineCode;
import inga.machine.RegisterFile;
import inga.types.VectorType;

import java.nio.ByteBuffer;
import java.util.Set;

/** Chooses x86 instructions for a function in lane form. */
final class Selection extends LaneSelector {
    private static final int[] GENERAL = {1, 2, 6, 8, 9, 10, 11, 3, 5, 12, 13, 14, 15};

    final boolean avx512;
    final Convention convention;

    final Masks masks;
    final Permutes permutes = new Permutes(this);
    final ScalarOps scalars;
    private final VectorOps vectorOps = new VectorOps(this);
    final MemoryOps memoryOps = new MemoryOps(this);

    Selection(Function source, boolean avx512, Set<Option> options) {
        super(source, options, avx512 ? 16 : 8, GENERAL, avx512 ? 32 : 16, avx512 ? 7 : 0);
        this.avx512 = avx512;
        convention = options.contains(Option.WINDOWS) ? Convention.WINDOWS : Convention.SYSTEM_V;
        masks = new Masks(this);
        scalars = new ScalarOps(this, source.useCounts());
    }

    @Override
    protected void select(Inst inst) {
        if (memoryOps.select(inst)) {
            return;
        }
        if (inst.type() instanceof VectorType) {
            vectorOps.select(inst);
        } else {
            define(inst, 0, scalars.select(inst));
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
        Listing listing = listed ? new Listing(4 * width) : null;
        ByteBuffer bytes = new Encoder(this, listing).run();
        return finish(bytes, listing == null ? "" : listing.toString());
    }

    /** Starts an instruction with a new result in a file. */
    Plain plain(RegisterFile file, Form form, int... inputs) {
        return new Plain(form, code.newValue(file), -1, null, inputs);
    }

    /** Appends an instruction with a vector result. */
    int vector(Form form, int... inputs) {
        return add(plain(vectors, form, inputs));
    }

    int vectorImm(Form form, int imm, int... inputs) {
        return add(plain(vectors, form, inputs).imm(imm));
    }

    int commuting(Form form, int first, int second) {
        return add(plain(vectors, form, first, second).commuting());
    }

    /** Appends an instruction that has a result in a file and an address among its operands. */
    int addressed(RegisterFile file, Form form, Address address, int... inputs) {
        return add(new Plain(form, code.newValue(file), -1, address, inputs));
    }
}
