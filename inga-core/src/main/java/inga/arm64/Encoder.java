package inga.arm64;

import inga.arm64.Assembler.Label;
import inga.machine.BlockEncoder;
import inga.machine.Frame;
import inga.machine.Location;
import inga.machine.MachineInst;
import inga.machine.Pool;

import java.util.ArrayList;
import java.util.List;

/**
 * Lays out an allocated function and encodes it. The constants come first, after a jump over them,
 * so that one instruction reaches them however long the code is.
 */
final class Encoder extends BlockEncoder<Label> {
    // The registers to preserve, in pairs: x19 to x28, and the low halves of v8 to v15.
    private static final int FIRST_SAVED = 19;
    private static final int SAVED_PAIRS = 5;
    private static final int FIRST_SAVED_VECTOR = 8;
    private static final int SAVED_VECTOR_PAIRS = 4;
    private static final int PAIR_BYTES = 16;

    private static final int LOOP_ALIGNMENT = 16;

    final Assembler assembler;

    /** The accesses whose rare paths are to follow the code. */
    final List<MaskedAccess.Detour> detours = new ArrayList<>();

    private final Selection selection;

    /** Ends a kernel that has run to its end. */
    static final class Return extends Arm64Inst {
        Return() {
            super(-1);
        }

        @Override
        void encode(Encoder out) {
            out.leave(0);
        }
    }

    Encoder(Selection selection, Assembler assembler) {
        super(selection.code, new Label("exit"));
        this.selection = selection;
        this.assembler = assembler;
    }

    void run() {
        enter();
        encodeBlocks();
        for (int i = SAVED_VECTOR_PAIRS - 1; i >= 0; i--) {
            pair(Form.POP_D, FIRST_SAVED_VECTOR + 2 * i, PAIR_BYTES);
        }
        for (int i = SAVED_PAIRS - 1; i >= 0; i--) {
            pair(Form.POP, FIRST_SAVED + 2 * i, PAIR_BYTES);
        }
        assembler.emit(Form.RET);
        for (MaskedAccess.Detour detour : detours) {
            detour.encode(assembler);
        }
    }

    private void enter() {
        Label pool = new Label("pool");
        Label start = new Label("start");
        assembler.emit(Form.ADR, pool, Assembler.POOL);
        assembler.emit(Form.B, start);
        assembler.align(selection.vectors.bytes());
        assembler.bind(pool);
        assembler.data(selection.pool.bytes());
        assembler.bind(start);
        for (int i = 0; i < SAVED_PAIRS; i++) {
            pair(Form.PUSH, FIRST_SAVED + 2 * i, -PAIR_BYTES);
        }
        for (int i = 0; i < SAVED_VECTOR_PAIRS; i++) {
            pair(Form.PUSH_D, FIRST_SAVED_VECTOR + 2 * i, -PAIR_BYTES);
        }
    }

    private void pair(Form form, int first, int offset) {
        assembler.emit(form, first, first + 1, offset);
    }

    @Override
    protected Label newLabel(int blockIndex) {
        return new Label("bb".concat(Integer.toString(blockIndex)));
    }

    @Override
    protected void bind(Label label, boolean aligned) {
        if (aligned) {
            assembler.align(LOOP_ALIGNMENT);
        }
        assembler.bind(label);
    }

    @Override
    protected void encode(MachineInst inst) {
        ((Arm64Inst) inst).encode(this);
    }

    @Override
    protected void jump(Label label) {
        assembler.emit(Form.B, label);
    }

    @Override
    protected void jumpUnlessStopped(Label label) {
        assembler.emit(Form.LDR_W, Assembler.SCRATCH, Assembler.FRAME, Frame.STOP);
        assembler.branch(Form.CBZ, Assembler.SCRATCH, false, label);
    }

    @Override
    protected void setStatus(int status) {
        assembler.move(0, status);
    }

    /** Ends a block with a branch as {@link Assembler#branch} takes it. */
    void branch(Form form, int operand, Label yes, Label no) {
        assembler.branch(form, operand, fallsInto(yes), fallsInto(yes) ? no : yes);
        if (!fallsInto(yes)) {
            goTo(no);
        }
    }

    @Override
    protected void copy(Location from, Location to) {
        boolean vector = to.file() == selection.vectors;
        int source = from.number();
        int target = to.number();
        if (!to.isRegister()) {
            assembler.access(vector ? Form.STR_Q : Form.STR_X, source, Assembler.FRAME, target, 0);
        } else if (from.area() == Location.Area.POOL) {
            constant(vector, source, target);
        } else if (!from.isRegister()) {
            assembler.access(vector ? Form.LDR_Q : Form.LDR_X, target, Assembler.FRAME, source, 0);
        } else {
            assembler.emit(vector ? Form.MOV_V : Form.MOV_X, target, source);
        }
    }

    /** Most vectors are loaded, which leaves the vector units to the arithmetic. */
    private void constant(boolean vector, int offset, int register) {
        Pool pool = selection.pool;
        int word = pool.word(offset);
        if (!vector) {
            assembler.move(register, (long) pool.word(offset + 4) << 32 | word & 0xFFFF_FFFFL);
        } else if ((word == 0 || word == -1) && pool.isSplat(offset, selection.vectors.bytes())) {
            assembler.emit(word == 0 ? Form.ZEROS : Form.ONES, register);
        } else {
            assembler.access(Form.LDR_Q, register, Assembler.POOL, offset, 0);
        }
    }
}
