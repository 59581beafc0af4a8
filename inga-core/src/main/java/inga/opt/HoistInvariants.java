package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves the instructions and whole constructs that do not vary in a loop in front of it, and orders
 * integer sums so that their invariant terms are added first.
 */
public final class HoistInvariants extends Rewriter {
    private static final int MAX_TERMS = 8;

    private final Variation variation;
    private final int[] uses;

    /** For each loop, what moves to just before it. */
    private final Map<Construct, List<Inst>> arrivals = new HashMap<>();

    private final boolean[] moved;

    private HoistInvariants(Function source, Simplifier simplifier) {
        super(source, simplifier);
        variation = new Variation(source);
        uses = source.useCounts();
        moved = new boolean[source.valueCount()];
        plan(source.body(), new ArrayList<>());
        b.hoistInvariants();
    }

    public static Function run(Function function, Simplifier simplifier) {
        return RemoveDead.run(new HoistInvariants(function, simplifier).run(), simplifier);
    }

    private void plan(Block block, List<Construct> loops) {
        for (Inst inst : block.insts()) {
            int stayed = Math.max(variation.level(inst), Variation.ONCE) - Variation.ONCE;
            if (stayed < loops.size()) {
                moved[inst.id()] = true;
                arrivals.getOrDefault(loops.get(stayed), List.of()).add(inst);
            } else if (inst.op() == Op.LOOP) {
                arrivals.put((Construct) inst, new ArrayList<>());
                loops.add((Construct) inst);
                plan(((Construct) inst).body(), loops);
                loops.removeLast();
            } else if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    plan(inner, loops);
                }
            }
        }
    }

    @Override
    protected void visit(Inst inst) {
        if (moved[inst.id()]) {
            return;
        }
        if (inst.op() == Op.LOOP) {
            for (Inst arrival : arrivals.getOrDefault((Construct) inst, List.of())) {
                b.at(arrival.span());
                super.visit(arrival);
            }
            b.at(inst.span());
        }
        super.visit(inst);
    }

    @Override
    protected Value rewrite(Inst inst) {
        if (inst.op() != Op.IADD) {
            return super.rewrite(inst);
        }
        List<Value> terms = terms(inst);
        int invariant = 0;
        for (Value term : terms) {
            boolean lower = variation.level(term) < variation.level(inst);
            invariant += lower && !(term instanceof Constant) ? 1 : 0;
        }
        if (invariant < 2) {
            return super.rewrite(inst);
        }
        Value sum = get(takeLowest(terms));
        while (!terms.isEmpty()) {
            sum = b.op(Op.IADD, sum, get(takeLowest(terms)));
        }
        return sum;
    }

    /** The terms of a sum, looking through the partial sums that nothing else uses. */
    private List<Value> terms(Inst sum) {
        List<Value> terms = new ArrayList<>(sum.args());
        for (int i = 0; i < terms.size() && terms.size() < MAX_TERMS; ) {
            if (terms.get(i) instanceof Inst part
                    && part.op() == Op.IADD
                    && uses[part.id()] == 1
                    && variation.level(part) == variation.level(sum)) {
                terms.set(i, part.arg(0));
                terms.add(part.arg(1));
            } else {
                i++;
            }
        }
        return terms;
    }

    private Value takeLowest(List<Value> terms) {
        int lowest = 0;
        for (int i = 1; i < terms.size(); i++) {
            lowest =
                    variation.level(terms.get(i)) < variation.level(terms.get(lowest)) ? i : lowest;
        }
        return terms.remove(lowest);
    }
}
