package inga.ir;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Instructions that run in order. The last, and only the last, is a terminator. */
public final class Block {
    private final List<Inst> insts = new ArrayList<>();
    private final @Nullable Construct owner;

    /** Whether the builder's cursor is in this block or below it. */
    boolean open = true;

    /** The depth while the block is open; splicing a scope away lifts the closed blocks in it. */
    final int openDepth;

    Block(@Nullable Construct owner, int openDepth) {
        this.owner = owner;
        this.openDepth = openDepth;
    }

    /** The instructions, not to be modified: passes build a new function instead. */
    public List<Inst> insts() {
        return insts;
    }

    public Inst terminator() {
        return insts.getLast();
    }

    /** The construct that this block belongs to; null for the body of a function. */
    public @Nullable Construct owner() {
        return owner;
    }

    /** The number of constructs around the instructions. It takes time in proportion. */
    public int depth() {
        return owner == null ? 0 : owner.depth() + 1;
    }

    boolean isTerminated() {
        return !insts.isEmpty() && insts.getLast().op().isTerminator();
    }
}
