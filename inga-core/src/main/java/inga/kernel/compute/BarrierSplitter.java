package inga.kernel.compute;

import inga.ir.Block;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.kernel.compute.Waiting.Flag;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Builds a workgroup's code as its {@link Skeleton} around one loop over the chunks for each
 * region. The effect is that of all invocations running in lockstep, so no barrier can hang.
 *
 * <p>Where invocations part ways around a barrier, those that leave are set {@link Waiting}. The
 * skeleton only ever runs while some invocation is active: when the last one leaves, it skips to
 * the next place where any can be waiting.
 */
final class BarrierSplitter extends RegionCopier {
    private final Waiting waiting;

    /** By id, for divergent constructs that may be left by all: whether any waits at the end. */
    private final @Nullable Flag[] arrivals;

    /** Whether any invocation can be inactive at the cursor. */
    private boolean someWait;

    /** What to leave when no invocation is active; null outside all divergent constructs. */
    private @Nullable Construct skip;

    /** How many divergent constructs have been built. */
    private int partings;

    private @Nullable Span loopSpan;

    // The region that is being built.
    private int start;
    private @Nullable Construct chunkBody;

    /** The construct whose end directly follows the region, so that exits to it need not wait. */
    private @Nullable Construct endsNext;

    BarrierSplitter(Function invocation, Builder builder, Chunks chunks) {
        super(invocation, builder, chunks);
        waiting = new Waiting(builder, chunks);
        arrivals = new Flag[invocation.valueCount()];
    }

    @Override
    void copyWorkgroup() {
        split(source.body(), false);
    }

    @Override
    protected void enterChunks() {
        if (chunkBody == null) {
            b.at(loopSpan);
            chunks.begin();
            chunkBody = chunks.select(someWait ? waiting.isActiveAt(start) : Constant.TRUE);
        }
    }

    /** Only exits from within a region come here; {@link #finish} has the others. */
    @Override
    protected void visit(Inst inst) {
        if (inst.op() == Op.EXIT && skeleton.isOuter(inst.target())) {
            park(inst);
            arrive(inst.target());
            b.exit(Objects.requireNonNull(chunkBody), List.of());
        } else {
            super.visit(inst);
        }
    }

    /**
     * Copies an outer block.
     *
     * @param beforeElse whether other invocations run another block before the construct ends
     */
    private void split(Block block, boolean beforeElse) {
        List<Inst> insts = block.insts();
        int partingsBefore = partings;
        int from = 0;
        for (int i = 0; i < insts.size() && b.isReachable(); i++) {
            Inst closer = insts.get(i);
            if (skeleton.endsRegion(closer)) {
                start = skeleton.region(closer);
                boolean fallsOut = closer.op() == Op.EXIT && closer.target() == block.owner();
                endsNext = fallsOut && !beforeElse ? closer.target() : null;
                region(insts.subList(from, i), closer, partings > partingsBefore);
                from = i + 1;
            }
        }
    }

    private void region(List<Inst> insts, Inst closer, boolean someResumed) {
        boolean leaks = false;
        for (Inst inst : insts) {
            leaks |= skeleton.leaks(inst);
        }
        copyAhead(insts);
        if (closer.op() == Op.IF && skeleton.isVarying(closer.arg(0))) {
            fork(insts, (Construct) closer, leaks);
            return;
        }
        Flag survivors = leaks && !skipsAnyway(closer) ? waiting.newFlag() : null;
        copyEach(insts);
        prepare(closer, someResumed);
        leaveChunks(survivors);
        someWait |= leaks;
        skipUnless(survivors);
        copyBehind(insts);
        finish(closer);
    }

    /** Whether what follows a region is the same whether or not any invocation gets through it. */
    private boolean skipsAnyway(Inst closer) {
        return closer.op() == Op.EXIT
                && skeleton.isDivergent(closer.target())
                && arrivals[closer.target().id()] == null;
    }

    /** Builds each invocation's part of the instruction that ends a region. */
    private void prepare(Inst closer, boolean someResumed) {
        switch (closer.op()) {
            case LOOP -> handOver(closer, ((Construct) closer).params());
            case REPEAT -> {
                handOver(closer, closer.target().params());
                if (someResumed) {
                    // What they have waited for in this round lies ahead again in the next.
                    enterChunks();
                    waiting.waitFor(0);
                }
            }
            case EXIT -> park(closer);
            default -> {}
        }
    }

    /** Builds the workgroup's part of the instruction that ends a region. */
    private void finish(Inst closer) {
        if (!b.isReachable()) {
            return;
        }
        switch (closer.op()) {
            case IF, LOOP, SCOPE -> construct((Construct) closer);
            case REPEAT -> b.repeat(uniformArgs(closer, closer.target().params()));
            case EXIT -> {
                Construct target = closer.target();
                if (skeleton.isDivergent(target)) {
                    arrive(target);
                    b.exit(Objects.requireNonNull(skip), List.of());
                } else {
                    b.exit(target(target), uniformArgs(closer, target.results()));
                }
            }
            case UNREACHABLE -> {
                if (skip != null) {
                    b.exit(skip, List.of());
                }
                b.terminate(Op.UNREACHABLE);
            }
            default -> visit(closer);
        }
    }

    /** Copies an outer construct that all active invocations enter in the same way. */
    private void construct(Construct old) {
        Construct outerSkip = skip;
        Span outerSpan = loopSpan;
        boolean waitedBefore = someWait;
        boolean divergent = skeleton.isDivergent(old);
        if (divergent) {
            beginParting(old);
        }
        Value[] args =
                old.op() == Op.LOOP
                        ? uniformArgs(old, old.params()).toArray(new Value[0])
                        : args(old);
        b.at(old.span());
        Construct copy = b.begin(old.op(), old.imm(), args);
        set(old, copy);
        skip = divergent ? copy : skip;
        if (old.op() == Op.LOOP) {
            setUniform(old.params(), copy.params());
            someWait |= divergent || skeleton.leaks(old);
            loopSpan = old.span();
        }
        split(old.body(), false);
        if (old.op() == Op.IF) {
            b.beginElse();
            someWait = waitedBefore;
            split(old.blocks().get(1), false);
        }
        List<Value> results = b.end();
        if (b.isReachable()) {
            setUniform(old.results(), results);
        }
        skip = outerSkip;
        loopSpan = outerSpan;
        someWait = waitedBefore || skeleton.leaks(old);
        skipUnless(arrivals[old.id()]);
    }

    /** Copies a region and the {@code if} after it, whose arms both run, each for its own. */
    private void fork(List<Inst> insts, Construct old, boolean leaks) {
        Block second = old.blocks().get(1);
        beginParting(old);
        Flag[] taken = {waiting.newFlag(), waiting.newFlag()};
        copyEach(insts);
        b.beginIf(need(old.arg(0)));
        taken[0].raise();
        b.beginElse();
        taken[1].raise();
        waiting.waitFor(skeleton.position(second.insts().getFirst()));
        b.end();
        leaveChunks(null);
        copyBehind(insts);
        Construct outerSkip = skip;
        boolean waitedBefore = someWait || leaks;
        for (int arm = 0; arm < taken.length; arm++) {
            skip = b.beginScope();
            someWait = true;
            skipUnless(taken[arm]);
            split(old.blocks().get(arm), arm == 0);
            b.end();
        }
        skip = outerSkip;
        someWait = waitedBefore || skeleton.leaks(old);
        skipUnless(arrivals[old.id()]);
    }

    private void beginParting(Construct old) {
        partings++;
        if (skip == null) {
            waiting.reset();
        } else {
            arrivals[old.id()] = waiting.newFlag();
        }
    }

    /** Builds each invocation's part of an exit from an outer construct. */
    private void park(Inst exit) {
        Construct target = exit.target();
        handOver(exit, target.results());
        if (skeleton.isDivergent(target) && target != endsNext) {
            enterChunks();
            waiting.waitFor(skeleton.last(target) + 1);
        }
    }

    private void arrive(Construct target) {
        Flag flag = arrivals[target.id()];
        if (flag != null) {
            flag.raise();
        }
    }

    private void skipUnless(@Nullable Flag any) {
        if (any != null) {
            b.exitIf(any.isClear(), Objects.requireNonNull(skip), List.of());
        }
    }

    private void leaveChunks(@Nullable Flag survivors) {
        if (survivors != null) {
            survivors.raise();
        }
        if (chunkBody != null) {
            chunks.end();
            chunkBody = null;
        }
    }

    private List<Value> uniformArgs(Inst jump, List<Param> receivers) {
        List<Value> values = new ArrayList<>();
        for (Param receiver : receivers) {
            if (!skeleton.isVarying(receiver)) {
                values.add(get(jump.arg(receiver.index())));
            }
        }
        return values;
    }

    private void setUniform(List<Param> receivers, List<? extends Value> values) {
        int next = 0;
        for (Param receiver : receivers) {
            if (!skeleton.isVarying(receiver)) {
                set(receiver, values.get(next++));
            }
        }
    }
}
