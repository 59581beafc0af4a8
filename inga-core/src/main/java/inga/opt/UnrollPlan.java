package inga.opt;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses the loops to unroll. A small loop always is. A larger one is if much of it then folds or
 * becomes the same for all invocations, or if a local array can then live in registers.
 */
final class UnrollPlan {
    private static final int MAX_REPEATS = 256;

    // The most that the unrolled code may cost, by what unrolling gains.
    private static final int WITH_EARLY_EXITS = 64;
    private static final int PLAIN = 200;
    private static final int FOLDING = 2000;
    private static final int FREEING_A_LOCAL = 4000;

    /** No loop is unrolled that would take the function past this size. */
    private static final int MAX_TOTAL = 30_000;

    // What a value depends on: these two, and a bit for the counters of each loop around it.
    private static final long VARYING = 1L << 63;
    private static final long UNIFORM = 1L << 62;
    private static final int MAX_LOOP_DEPTH = 62;

    /** What is known of a loop or of the whole function; costs are for one turn. */
    private static final class Body {
        /** The cost of what stays after unrolling, and of what depends on counters and would go. */
        long kept;

        long folded;
        boolean holdsLoop;
        boolean indexesLocal;
    }

    private final long[] depends;

    /** By id of a local, whether it has an index that no unrolling makes constant. */
    private final boolean[] dynamic;

    private final Map<Construct, Integer> counts = new HashMap<>();
    private final Map<Construct, Integer> chosen = new HashMap<>();
    private final List<Body> open = new ArrayList<>();
    private long total;

    private UnrollPlan(Function function) {
        depends = new long[function.valueCount()];
        dynamic = new boolean[depends.length];
        total = function.valueCount();
    }

    /** The loops to unroll, and how often each repeats. */
    static Map<Construct, Integer> choose(Function function) {
        UnrollPlan plan = new UnrollPlan(function);
        for (Param param : function.params()) {
            plan.depends[param.id()] = VARYING;
        }
        plan.trace(function.body(), 0);
        if (!plan.counts.isEmpty()) {
            plan.weigh(function.body(), new Body());
        }
        return plan.chosen;
    }

    private void trace(Block block, int loopDepth) {
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct construct) {
                trace(construct, loopDepth);
                continue;
            }
            long found = inst.isPure() ? 0 : VARYING;
            for (int i = 0; i < inst.argCount(); i++) {
                found |= depends(inst.arg(i));
            }
            depends[inst.id()] =
                    switch (inst.op()) {
                        case INPUT, LANE_INDEX -> VARYING;
                        case ARGUMENT -> UNIFORM;
                        case MEMORY -> inst.memory().kind() == Memory.Kind.TABLE ? 0 : UNIFORM;
                        default -> found;
                    };
            if (isLocalAccess(inst) && (depends(inst.arg(1)) & (VARYING | UNIFORM)) != 0) {
                dynamic[((Inst) inst.arg(0)).id()] = true;
            }
        }
    }

    private void trace(Construct construct, int loopDepth) {
        boolean isLoop = construct.op() == Op.LOOP;
        if (isLoop) {
            int repeats =
                    loopDepth < MAX_LOOP_DEPTH
                            ? TripCount.of(construct, MAX_REPEATS)
                            : TripCount.UNKNOWN;
            if (repeats != TripCount.UNKNOWN) {
                counts.put(construct, repeats);
            }
            for (Param param : construct.params()) {
                boolean known = repeats != TripCount.UNKNOWN && TripCount.isKnown(param, construct);
                depends[param.id()] = known ? 1L << loopDepth : VARYING;
            }
        }
        for (Block block : construct.blocks()) {
            trace(block, loopDepth + (isLoop ? 1 : 0));
        }
        for (Param result : construct.results()) {
            depends[result.id()] = VARYING;
        }
    }

    private long depends(Value value) {
        return value instanceof Definition definition ? depends[definition.id()] : 0;
    }

    private static boolean isLocalAccess(Inst inst) {
        return (inst.op() == Op.LOAD || inst.op() == Op.STORE) && inst.arg(0).is(Op.LOCAL);
    }

    private void weigh(Block block, Body body) {
        for (Inst inst : block.insts()) {
            if (inst.op() == Op.LOOP) {
                weigh((Construct) inst, body);
            } else if (inst instanceof Construct construct) {
                body.kept +=
                        depends(inst.op() == Op.IF ? inst.arg(0) : inst) < 0 ? Costs.of(inst) : 0;
                for (Block inner : construct.blocks()) {
                    weigh(inner, body);
                }
            } else if (isLocalAccess(inst) && !dynamic[((Inst) inst.arg(0)).id()]) {
                body.kept++;
                for (int depth = 0; depth < Math.min(open.size(), MAX_LOOP_DEPTH); depth++) {
                    open.get(depth).indexesLocal |= (depends(inst.arg(1)) >> depth & 1) != 0;
                }
            } else {
                weigh(inst, body);
            }
        }
    }

    private void weigh(Inst inst, Body body) {
        long found = depends(inst);
        if (found < 0 && isAbsorbed(inst)) {
            body.folded++;
        } else if (found < 0) {
            body.kept += Costs.of(inst);
        } else if ((found & ~UNIFORM) != 0) {
            // A load of a uniform stays a load, and other work on uniforms is copied, then hoisted.
            boolean stays = inst.op() == Op.LOAD && (found & UNIFORM) != 0;
            body.folded += stays ? 0 : Costs.of(inst);
            body.kept += (found & UNIFORM) != 0 ? (Costs.of(inst) + 7) / 8 : 0;
        }
    }

    /** Whether this adds a counter to an index, or checks one: a constant there costs nothing. */
    private boolean isAbsorbed(Inst inst) {
        boolean joins =
                inst.op() == Op.IADD || (inst.op() == Op.AND && inst.type() == ScalarType.BOOL);
        return joins && (isOfCounters(inst.arg(0)) || isOfCounters(inst.arg(1)));
    }

    private boolean isOfCounters(Value value) {
        return depends(value) > 0 && depends(value) < UNIFORM;
    }

    private void weigh(Construct loop, Body outer) {
        Body body = new Body();
        open.add(body);
        weigh(loop.body(), body);
        open.removeLast();
        int repeats = counts.getOrDefault(loop, TripCount.UNKNOWN);
        long cost = repeats * body.kept;
        boolean fits =
                repeats == 0
                        || ((repeats == 1 || cost <= budget(loop, body))
                                && total + cost <= MAX_TOTAL);
        if (repeats != TripCount.UNKNOWN && fits) {
            chosen.put(loop, repeats);
            total += cost;
            outer.kept += cost;
            outer.folded += repeats * body.folded;
            outer.holdsLoop |= body.holdsLoop;
        } else {
            outer.kept += body.kept + body.folded;
            outer.holdsLoop = true;
        }
    }

    private static int budget(Construct loop, Body body) {
        if (body.indexesLocal) {
            return FREEING_A_LOCAL;
        }
        if (body.holdsLoop) {
            return 0;
        }
        // Counting and testing fold in any loop.
        if (5 * (body.folded - 2) >= body.kept) {
            return FOLDING;
        }
        return loop.exits().size() > 1 ? WITH_EARLY_EXITS : PLAIN;
    }
}
