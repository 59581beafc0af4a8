package inga.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * Walks an allocated function in layout order, and leaves out the jumps that would only fall
 * through. A target extends it to emit the instructions.
 *
 * @param <L> the target's labels
 */
public abstract class BlockEncoder<L> {
    private final MachineFunction code;
    private final List<L> labels = new ArrayList<>();
    private final L exit;
    private MachineBlock block;

    /** The label that the block at hand falls into. */
    private L next;

    protected BlockEncoder(MachineFunction code, L exit) {
        this.code = code;
        this.exit = exit;
        block = code.blocks().getFirst();
        next = exit;
    }

    protected abstract L newLabel(int blockIndex);

    /** Puts a label here, after padding if it starts a hot loop. */
    protected abstract void bind(L label, boolean aligned);

    /** Emits one of the target's own instructions. */
    protected abstract void encode(MachineInst inst);

    protected abstract void copy(Location from, Location to);

    protected abstract void jump(L label);

    /** Jumps if the frame's stop flag is clear. */
    protected abstract void jumpUnlessStopped(L label);

    /** Sets what the kernel will return. */
    protected abstract void setStatus(int status);

    /** Emits all blocks, and ends at the place that returning goes to. */
    protected final void encodeBlocks() {
        for (MachineBlock each : code.blocks()) {
            labels.add(newLabel(each.index()));
        }
        List<MachineBlock> order = code.layout();
        for (int i = 0; i < order.size(); i++) {
            block = order.get(i);
            next = i + 1 < order.size() ? labels.get(order.get(i + 1).index()) : exit;
            encodeBlock();
        }
        bind(exit, false);
    }

    /** Where an edge of the block at hand leads in the end. */
    public final L successor(int index) {
        return labels.get(block.destination(index).index());
    }

    public final void leave(int status) {
        setStatus(status);
        goTo(exit);
    }

    protected final boolean fallsInto(L label) {
        return label == next;
    }

    protected final void goTo(L label) {
        if (!fallsInto(label)) {
            jump(label);
        }
    }

    private void encodeBlock() {
        bind(labels.get(block.index()), block.isInnermostLoopHeader() && !block.isOutOfLine());
        for (MachineInst inst : block.insts()) {
            if (inst instanceof Copy copy) {
                copy(copy.from, copy.to);
            } else if (inst instanceof Jump jump) {
                follow(jump);
            } else {
                encode(inst);
            }
        }
    }

    private void follow(Jump jump) {
        if (jump.stopCode == 0) {
            goTo(successor(0));
        } else {
            jumpUnlessStopped(successor(0));
            leave(jump.stopCode);
        }
    }
}
