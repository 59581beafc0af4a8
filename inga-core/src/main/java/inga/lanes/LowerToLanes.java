package inga.lanes;

import inga.ir.Block;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.opt.RemoveDead;
import inga.opt.Uniformity;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/**
 * Turns a kernel into lane form. Uniform control flow stays as it is. Divergent control flow runs
 * under a mask: a partial exit notes its lanes and their results at its target, and code is jumped
 * over whenever no lane is left for it, so that nothing with an effect runs under an empty mask.
 */
public final class LowerToLanes {
    /** A pure arm of at most this many instructions costs less than the test that would skip it. */
    private static final int CHEAP_ARM = 6;

    private final Builder b;
    private final Spreads spreads;
    private final Uniformity uniformity;
    private final LaneInstructions instructions;
    private final ChainOrder chains;

    /** By id, what is known of each construct. */
    private final @Nullable Region[] regions;

    /** The lanes that the code at the cursor is for. */
    private Spread active;

    /** The nearest construct where other lanes may be waiting. */
    private @Nullable Region divergent;

    /** A construct of the kernel, and the lanes that have reached its end so far. */
    private static final class Region {
        final Construct source;

        /** The constructs around this one that partial exits from inside it go to. */
        final List<Region> escapes = new ArrayList<>();

        /** The real construct to leave; null in an arm that runs without a test. */
        @Nullable Construct real;

        @Nullable Spread arrived;
        final @Nullable Spread[] results;

        /** The last exit to here, if it wrote its results for the lanes that went on as well. */
        @Nullable Inst coveringExit;

        /** For each parameter of a loop that steps uniformly, its first value. */
        final @Nullable Spread[] counters;

        Region(Construct source) {
            this.source = source;
            results = new Spread[source.results().size()];
            counters = new Spread[source.params().size()];
        }

        /** If not, all lanes that enter arrive, and there is no need to track which have. */
        boolean losesLanes() {
            return !escapes.isEmpty();
        }
    }

    private LowerToLanes(Function kernel, LaneShape shape) {
        b = new Builder(kernel.emptyCopy(), new LaneRules());
        b.hoistInvariants();
        spreads = new Spreads(b, shape);
        uniformity = Uniformity.ofLanes(kernel);
        instructions = new LaneInstructions(kernel, spreads, shape);
        chains = new ChainOrder(kernel, uniformity);
        regions = new Region[kernel.valueCount()];
        active = spreads.allLanes;
        for (Inst inst : kernel.instructions()) {
            if (inst instanceof Construct construct) {
                regions[inst.id()] = new Region(construct);
            } else if (inst.op() == Op.EXIT && uniformity.isPartial(inst)) {
                noteEscape(inst);
            }
        }
    }

    /** Lowers a kernel of core ops whose only return is at its end. */
    public static Function run(Function kernel, LaneShape shape) {
        LowerToLanes pass = new LowerToLanes(kernel, shape);
        pass.walk(kernel.body());
        return RemoveDead.run(pass.b.finish(), Simplifier.NONE);
    }

    private Region region(Construct construct) {
        return Objects.requireNonNull(regions[construct.id()]);
    }

    private void noteEscape(Inst exit) {
        Region target = region(exit.target());
        Construct crossed = Objects.requireNonNull(exit.block().owner());
        while (crossed != exit.target() && !region(crossed).escapes.contains(target)) {
            region(crossed).escapes.add(target);
            crossed = Objects.requireNonNull(crossed.block().owner());
        }
    }

    private void walk(Block block) {
        List<Inst> insts = chains.of(block);
        for (int i = 0; i < insts.size() && b.isReachable(); i++) {
            Inst inst = insts.get(i);
            b.at(inst.span());
            if (!(inst instanceof Construct) && !inst.op().isTerminator()) {
                instructions.lower(insts, i, active);
                continue;
            }
            instructions.flush();
            switch (inst.op()) {
                case EXIT -> exit(inst, active);
                case REPEAT -> b.repeat(packTurn(region(inst.target()), inst));
                case RETURN, UNREACHABLE -> abandon();
                default -> construct((Construct) inst, insts.get(i + 1));
            }
        }
    }

    private void construct(Construct construct, Inst next) {
        Region region = region(construct);
        Region outer = divergent;
        Spread entered = active;
        boolean diverges = uniformity.isDivergent(construct);
        divergent = diverges ? region : outer;
        if (construct.op() == Op.IF && uniformity.isVarying(construct.arg(0))) {
            maskedIf(region);
        } else {
            realConstruct(region);
        }
        divergent = outer;
        if (!b.isReachable()) {
            return;
        }
        if (diverges) {
            for (Param result : construct.results()) {
                instructions.set(result, orZero(region.results[result.index()], result));
            }
            active = orNone(region.arrived);
        }
        if (!region.losesLanes()) {
            active = entered;
        } else if (!sameLanes(active, entered) && !needsNoLanes(next)) {
            b.beginIf(b.op(Op.NOT, spreads.any(active)));
            abandon();
            b.end();
        }
    }

    private boolean sameLanes(Spread first, Spread second) {
        for (int part = 0; part < spreads.parts; part++) {
            if (!spreads.vector(first, part).equals(spreads.vector(second, part))) {
                return false;
            }
        }
        return true;
    }

    private boolean needsNoLanes(Inst next) {
        return next.op() == Op.UNREACHABLE || next.op() == Op.EXIT && uniformity.isPartial(next);
    }

    private void realConstruct(Region region) {
        Construct construct = region.source;
        switch (construct.op()) {
            case IF -> {
                Spread entered = active;
                List<@Nullable Spread> before = saveArrivals(region);
                region.real = b.beginIf(spreads.scalar(instructions.get(construct.arg(0)), 0));
                walk(construct.body());
                b.beginElse();
                active = entered;
                restoreArrivals(region, before);
                walk(construct.blocks().get(1));
            }
            case LOOP -> {
                findCounters(region);
                Value[] first = packTurn(region, construct).toArray(new Value[0]);
                region.real = b.begin(Op.LOOP, construct.imm(), first);
                unpackTurn(region, region.real.params().iterator());
                walk(construct.body());
            }
            default -> {
                region.real = b.beginScope();
                walk(construct.body());
            }
        }
        Iterator<Value> results = b.end().iterator();
        if (b.isReachable() && !uniformity.isDivergent(construct)) {
            for (Param result : construct.results()) {
                instructions.set(
                        result, Carrier.unpack(spreads, results, uniformity.isVarying(result)));
            }
            active = region.losesLanes() ? Carrier.unpack(spreads, results, true) : active;
        }
        if (b.isReachable()) {
            unpackArrivals(region, results);
        }
    }

    private void maskedIf(Region region) {
        Spread entered = active;
        Spread condition = instructions.get(region.source.arg(0));
        List<Block> arms = region.source.blocks();
        // An arm that only breaks away goes first, where it needs no mask of its own.
        int first =
                isCheap(arms.get(1)) && arms.get(1).terminator().target() != region.source ? 1 : 0;
        for (int turn = 0; turn < 2 && b.isReachable(); turn++) {
            int index = first ^ turn;
            Spread taken =
                    index == 0 ? condition : spreads.apply(Op.NOT, ScalarType.BOOL, condition);
            active = spreads.and(entered, taken);
            Block arm = arms.get(index);
            if (isCheap(arm)) {
                region.real = null;
                for (int i = 0; i < arm.insts().size() - 1; i++) {
                    instructions.lower(arm.insts(), i, active);
                }
                // Results written early for the other arm's lanes are overwritten when those
                // arrive.
                exit(arm.terminator(), turn == 0 ? entered : active);
            } else {
                skippableArm(region, arm);
            }
        }
    }

    private static boolean isCheap(Block arm) {
        if (arm.insts().size() > CHEAP_ARM + 1 || arm.terminator().op() != Op.EXIT) {
            return false;
        }
        for (Inst inst : arm.insts()) {
            if (inst != arm.terminator() && (!inst.isPure() || inst.op() == Op.LOAD)) {
                return false;
            }
        }
        return true;
    }

    private void skippableArm(Region region, Block arm) {
        List<@Nullable Spread> before = saveArrivals(region);
        region.real = b.beginIf(spreads.any(active));
        walk(arm);
        b.beginElse();
        restoreArrivals(region, before);
        abandon();
        unpackArrivals(region, b.end().iterator());
    }

    /** Takes an exit. If it is partial, its results are written in the lanes of {@code written}. */
    private void exit(Inst exit, Spread written) {
        Region target = region(exit.target());
        if (!uniformity.isPartial(exit)) {
            Carrier carrier = new Carrier(spreads);
            for (Param result : exit.target().results()) {
                Spread value = instructions.get(exit.arg(result.index()));
                carrier.pack(value, uniformity.isVarying(result));
            }
            if (target.losesLanes()) {
                carrier.pack(active, true);
            }
            b.exit(Objects.requireNonNull(target.real), packArrivals(target, carrier));
            return;
        }
        Inst last = target.coveringExit;
        Inst covering = last != null && areSiblings(last, exit) ? last : null;
        for (int i = 0; i < target.results.length; i++) {
            Spread earlier = target.results[i];
            if (earlier == null) {
                target.results[i] = instructions.get(exit.arg(i));
            } else if (covering == null || !covering.arg(i).equals(exit.arg(i))) {
                target.results[i] = spreads.select(written, instructions.get(exit.arg(i)), earlier);
            }
        }
        target.coveringExit = written != active ? exit : null;
        if (target.losesLanes()) {
            target.arrived = spreads.apply(Op.OR, ScalarType.BOOL, orNone(target.arrived), active);
        }
        abandon();
    }

    /** Whether two exits end arms of different constructs in one block. */
    private static boolean areSiblings(Inst first, Inst second) {
        Construct one = Objects.requireNonNull(first.block().owner());
        Construct other = Objects.requireNonNull(second.block().owner());
        return one != other && one.block() == other.block();
    }

    /** With no lane left here, goes to where some may be waiting. */
    private void abandon() {
        if (divergent == null) {
            b.terminate(Op.RETURN);
        } else if (divergent.real != null) {
            b.exit(divergent.real, packArrivals(divergent, new Carrier(spreads)));
        }
    }

    /** The regions that lanes can arrive at from inside a region. */
    private List<Region> destinations(Region region) {
        if (!uniformity.isDivergent(region.source)) {
            return region.escapes;
        }
        List<Region> all = new ArrayList<>(region.escapes);
        all.add(region);
        return all;
    }

    private List<Value> packArrivals(Region region, Carrier carrier) {
        for (Region destination : destinations(region)) {
            if (destination.losesLanes()) {
                carrier.pack(orNone(destination.arrived), true);
            }
            for (Param result : destination.source.results()) {
                carrier.pack(orZero(destination.results[result.index()], result), true);
            }
        }
        return carrier.values;
    }

    private void unpackArrivals(Region region, Iterator<? extends Value> values) {
        for (Region destination : destinations(region)) {
            if (destination.losesLanes()) {
                destination.arrived = Carrier.unpack(spreads, values, true);
            }
            for (int i = 0; i < destination.results.length; i++) {
                destination.results[i] = Carrier.unpack(spreads, values, true);
            }
        }
    }

    private List<@Nullable Spread> saveArrivals(Region region) {
        List<@Nullable Spread> saved = new ArrayList<>();
        for (Region destination : destinations(region)) {
            saved.add(destination.arrived);
            for (Spread result : destination.results) {
                saved.add(result);
            }
        }
        return saved;
    }

    private void restoreArrivals(Region region, List<@Nullable Spread> saved) {
        int next = 0;
        for (Region destination : destinations(region)) {
            destination.arrived = saved.get(next++);
            for (int i = 0; i < destination.results.length; i++) {
                destination.results[i] = saved.get(next++);
            }
        }
    }

    private Spread orNone(@Nullable Spread mask) {
        return mask != null ? mask : spreads.constant(Constant.FALSE);
    }

    private Spread orZero(@Nullable Spread value, Param result) {
        return value != null ? value : spreads.constant(Constant.zero(result.type()));
    }

    private void findCounters(Region loop) {
        Inst last = loop.source.body().terminator();
        for (Param param : loop.source.params()) {
            Spread first = instructions.get(loop.source.arg(param.index()));
            if (uniformity.isVarying(param)
                    && first.type == ScalarType.I32
                    && first.isExact()
                    && last.op() == Op.REPEAT
                    && stepsUniformly(last.arg(param.index()), param)) {
                loop.counters[param.index()] = first;
            }
        }
    }

    private boolean stepsUniformly(Value next, Param param) {
        if (!(next instanceof Inst step) || step.op() != Op.IADD && step.op() != Op.ISUB) {
            return next == param;
        }
        return !uniformity.isVarying(step.arg(1)) && stepsUniformly(step.arg(0), param)
                || step.op() == Op.IADD
                        && !uniformity.isVarying(step.arg(0))
                        && stepsUniformly(step.arg(1), param);
    }

    /** What goes into a turn of a loop, from the loop itself or from its repeat. */
    private List<Value> packTurn(Region loop, Inst jump) {
        Carrier carrier = new Carrier(spreads);
        for (Param param : loop.source.params()) {
            Spread value = instructions.get(jump.arg(param.index()));
            Spread first = loop.counters[param.index()];
            if (first != null) {
                carrier.packCounter(value, first);
            } else {
                carrier.pack(value, uniformity.isVarying(param));
            }
        }
        if (!destinations(loop).isEmpty()) {
            carrier.pack(active, true);
        }
        return packArrivals(loop, carrier);
    }

    private void unpackTurn(Region loop, Iterator<Param> values) {
        for (Param param : loop.source.params()) {
            Spread first = loop.counters[param.index()];
            instructions.set(
                    param,
                    first != null
                            ? Carrier.unpackCounter(spreads, values, first)
                            : Carrier.unpack(spreads, values, uniformity.isVarying(param)));
        }
        if (!destinations(loop).isEmpty()) {
            active = Carrier.unpack(spreads, values, true);
        }
        unpackArrivals(loop, values);
    }
}
