package inga.x86;

import inga.machine.Copy;
import inga.machine.Frame;
import inga.machine.Jump;
import inga.machine.Location;
import inga.machine.MachineBlock;
import inga.machine.MachineInst;
import inga.x86.Assembler.Label;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Lays out an allocated function and encodes it. */
final class Encoder {
    private static final int LOOP_ALIGNMENT = 32;

    final Assembler assembler;
    private final Selection selection;
    private final List<Label> labels = new ArrayList<>();
    private final Label exit = new Label("exit");
    private MachineBlock block;

    /** The label that the block at hand falls into. */
    private Label next = exit;

    /** Ends a kernel that has run to its end. */
    static final class Return extends X86Inst {
        Return() {
            super(NONE, NONE);
        }

        @Override
        void encode(Encoder out) {
            out.leave(0);
        }
    }

    Encoder(Selection selection, @Nullable Listing listing) {
        this.selection = selection;
        assembler = new Assembler(selection.vectors.bytes(), listing);
        block = selection.code.blocks().getFirst();
    }

    ByteBuffer run() {
        for (MachineBlock each : selection.code.blocks()) {
            labels.add(new Label("b".concat(Integer.toString(each.index()))));
        }
        List<MachineBlock> order = selection.code.layout();
        selection.convention.enter(assembler);
        for (int i = 0; i < order.size(); i++) {
            block = order.get(i);
            next = i + 1 < order.size() ? labels.get(order.get(i + 1).index()) : exit;
            encodeBlock();
        }
        assembler.bind(exit);
        selection.convention.leave(assembler);
        return assembler.finish(selection.pool.bytes());
    }

    private void encodeBlock() {
        if (block.isInnermostLoopHeader() && !block.isOutOfLine()) {
            assembler.align(LOOP_ALIGNMENT);
        }
        assembler.bind(labels.get(block.index()));
        for (MachineInst inst : block.insts()) {
            if (inst instanceof X86Inst own) {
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
        assembler.emit(Form.CMP_IMM, Operand.memory(Operand.RDI, Frame.STOP));
        assembler.jump(Condition.E, successor(0));
        leave(stopCode);
    }

    private void leave(int status) {
        assembler.emit(Form.MOV_IMM, status, 0, false, Operand.register(Operand.RAX));
        goTo(exit);
    }

    /** Where an edge of the block at hand leads in the end. */
    Label successor(int index) {
        return labels.get(block.destination(index).index());
    }

    void branch(Condition condition, Label yes, Label no) {
        if (yes == next) {
            assembler.jump(condition.opposite(), no);
        } else {
            assembler.jump(condition, yes);
            goTo(no);
        }
    }

    private void goTo(Label label) {
        if (label != next) {
            assembler.jump(null, label);
        }
    }

    Operand operand(Location place) {
        return switch (place.area()) {
            case REGISTER -> Operand.register(place.number());
            case FRAME -> Operand.memory(Operand.RDI, place.number());
            case POOL -> new Operand(Operand.POOL, Operand.NONE, 1, place.number(), isSplat(place));
        };
    }

    private boolean isSplat(Location place) {
        return place.file() == selection.vectors
                && selection.pool.isSplat(place.number(), place.file().bytes());
    }

    void copy(Location from, Location to) {
        Operand source = operand(from);
        Operand target = operand(to);
        if (to.file() == selection.general) {
            assembler.emit(to.isRegister() ? Form.MOV_64 : Form.MOV_STORE_64, target, source);
        } else if (to.file() != selection.vectors) {
            assembler.emit(to.isRegister() ? Form.KMOVW : Form.KMOVW_STORE, target, source);
        } else if (!source.splat()) {
            assembler.emit(to.isRegister() ? Form.VMOVAPS : Form.VMOVUPS_STORE, target, source);
        } else if (selection.pool.word(from.number()) == 0) {
            assembler.emit(Form.VPXOR, target, target, target);
        } else {
            assembler.emit(Form.VBROADCASTSS, target, source);
        }
    }
}
