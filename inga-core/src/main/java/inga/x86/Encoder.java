package inga.x86;

import inga.machine.BlockEncoder;
import inga.machine.Frame;
import inga.machine.Location;
import inga.machine.MachineInst;
import inga.x86.Assembler.Label;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;

/** Lays out an allocated function and encodes it. */
final class Encoder extends BlockEncoder<Label> {
    private static final int LOOP_ALIGNMENT = 32;

    final Assembler assembler;
    private final Selection selection;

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
        super(selection.code, new Label("exit"));
        this.selection = selection;
        assembler = new Assembler(selection.vectors.bytes(), listing);
    }

    ByteBuffer run() {
        selection.convention.enter(assembler);
        encodeBlocks();
        selection.convention.leave(assembler);
        return assembler.finish(selection.pool.bytes());
    }

    @Override
    protected Label newLabel(int blockIndex) {
        return new Label("b".concat(Integer.toString(blockIndex)));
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
        ((X86Inst) inst).encode(this);
    }

    @Override
    protected void jump(Label label) {
        assembler.jump(null, label);
    }

    @Override
    protected void jumpUnlessStopped(Label label) {
        assembler.emit(Form.CMP_IMM, Operand.memory(Operand.RDI, Frame.STOP));
        assembler.jump(Condition.E, label);
    }

    @Override
    protected void setStatus(int status) {
        assembler.emit(Form.MOV_IMM, status, 0, false, Operand.register(Operand.RAX));
    }

    void branch(Condition condition, Label yes, Label no) {
        if (fallsInto(yes)) {
            assembler.jump(condition.opposite(), no);
        } else {
            assembler.jump(condition, yes);
            goTo(no);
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

    @Override
    protected void copy(Location from, Location to) {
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
