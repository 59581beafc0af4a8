package inga.arm64;

import inga.arm64.Assembler.Label;
import inga.machine.Copy;
import inga.machine.Frame;
import inga.machine.Jump;
import inga.machine.Location;
import inga.machine.MachineBlock;
import inga.machine.MachineInst;
import inga.machine.Pool;

import java.util.ArrayList;
import java.util.List;

/**
 * Lays out an allocated function and encodes it. The constants come first, after a jump over them,
 * so that one instruction reaches them however long the code is.
 */
final class Encoder {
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
    private final List<Label> labels = new ArrayList<>();
    private final Label exit = new Label("exit");
    private MachineBlock block;

    /** The label that the block at hand falls into. */
    private Label next = exit;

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
        this.selection = selection;
        this.assembler = assembler;
        block = selection.code.blocks().getFirst();
    }

    void run() {
        for (MachineBlock each : selection.code.blocks()) {
            labels.add(new Label("bb".concat(Integer.toString(each.index()))));
        }
        enter();
        List<MachineBlock> order = selection.code.layout();
        for (int i = 0; i < order.size(); i++) {
            block = order.get(i);
            next = i + 1 < order.size() ? labels.get(order.get(i + 1).index()) : exit;
            encodeBlock();
        }
        assembler.bind(exit);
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

    private void encodeBlock() {
        if (block.isInnermostLoopHeader() && !block.isOutOfLine()) {
            assembler.align(LOOP_ALIGNMENT);
        }
        assembler.bind(labels.get(block.index()));
        for (MachineInst inst : block.insts()) {
            if (inst instanceof Arm64Inst own) {
                own.encode(this);
            } else if (inst instanceof Copy copy) {
                copy(copy.from, copy.to);
            } else {
                jump(((Jump) inst).stopCode);
            }
        }
    }

    private void jump(int stopCode) {
        if (stopCode == 0) {
            goTo(successor(0));
            return;
        }
        assembler.emit(Form.LDR_W, Assembler.SCRATCH, Assembler.FRAME, Frame.STOP);
        assembler.branch(Form.CBZ, Assembler.SCRATCH, false, successor(0));
        leave(stopCode);
    }

    private void leave(int status) {
        assembler.move(0, status);
        goTo(exit);
    }

    Label successor(int index) {
        return labels.get(block.destination(index).index());
    }

    /** Ends a block with a branch as {@link Assembler#branch} takes it. */
    void branch(Form form, int operand, Label yes, Label no) {
        assembler.branch(form, operand, yes == next, yes == next ? no : yes);
        if (yes != next) {
            goTo(no);
        }
    }

    private void goTo(Label label) {
        if (label != next) {
            assembler.emit(Form.B, label);
        }
    }

    private void copy(Location from, Location to) {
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
