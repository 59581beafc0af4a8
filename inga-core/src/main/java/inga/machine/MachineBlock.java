package inga.machine;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * A basic block, whose parameters stand for phis. It ends in a {@link Jump}, in a branch that goes
 * to the first successor if its condition holds, or in a return. No edge is critical.
 */
public final class MachineBlock {
    public final List<MachineBlock> successors = new ArrayList<>(2);
    final List<MachineBlock> predecessors = new ArrayList<>(2);

    List<MachineInst> insts = new ArrayList<>();
    int[] params = MachineInst.NONE;
    Location[] paramAt = {};

    /** The position in the function's list, where only the edges that close loops go back. */
    int index;

    /** How often this runs, as a guess relative to the entry. */
    double frequency;

    /** Whether this is so rare that its needs should not cost other blocks anything. */
    boolean cold;

    /** Whether the encoder should put this after the main path. */
    boolean outOfLine;

    @Nullable Loop loop;

    /** Positions in the function: one for the parameters, and one for each instruction. */
    int start;

    int end;

    /** The blocks from a header to the one that jumps back to it. */
    static final class Loop {
        final MachineBlock header;
        final @Nullable Loop parent;
        MachineBlock last;
        boolean innermost = true;

        Loop(MachineBlock header, @Nullable Loop parent) {
            this.header = header;
            this.parent = parent;
            last = header;
        }
    }

    public List<MachineInst> insts() {
        return insts;
    }

    public int index() {
        return index;
    }

    public boolean isOutOfLine() {
        return outOfLine;
    }

    public boolean isInnermostLoopHeader() {
        return loop != null && loop.header == this && loop.innermost;
    }

    /** Where an edge leads in the end, past the blocks that only jump. */
    public MachineBlock destination(int successor) {
        MachineBlock target = successors.get(successor);
        while (target.onlyJumps()) {
            target = target.successors.getFirst();
        }
        return target;
    }

    boolean onlyJumps() {
        return insts.getFirst() instanceof Jump jump && jump.stopCode == 0;
    }

    MachineInst terminator() {
        return insts.getLast();
    }

    void link(MachineBlock successor) {
        successors.add(successor);
        successor.predecessors.add(this);
    }
}
