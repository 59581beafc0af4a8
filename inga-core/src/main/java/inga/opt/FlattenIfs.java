package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs short arms without effects in all cases, and selects their results. Also merges conditional
 * exits that follow or hold one another with little between them, but keeps the test of a loop's
 * counter by itself.
 */
public final class FlattenIfs extends Rewriter {
    /** Up to this cost, both arms and the selects are cheaper than branching under masks. */
    private static final int MAX_FLAT_COST = 24;

    /** The most that may run, to no purpose, between two exits that are merged. */
    private static final int MAX_COST_BETWEEN = 6;

    private final Plan plan;

    /** For a conditional exit, the condition of the earlier ones that were merged into it. */
    private final Map<Construct, Value> deferred = new HashMap<>();

    private FlattenIfs(Function source, Simplifier simplifier, Plan plan) {
        super(source, simplifier);
        this.plan = plan;
    }

    /** Gives the function itself if there is nothing to flatten. */
    public static Function run(Function function, Simplifier simplifier) {
        Plan plan = new Plan(function);
        return plan.changes ? new FlattenIfs(function, simplifier, plan).run() : function;
    }

    @Override
    protected void visitIf(Construct old) {
        Inst exit = plan.exitOf(old);
        if (exit != null && plan.split.containsKey(old)) {
            for (LoopTest test : plan.split.get(old)) {
                Value condition = get(test.condition());
                exitIf(test.stays() ? b.op(Op.NOT, condition) : condition, exit);
            }
        } else if (exit != null) {
            visitConditionalExit(old, exit);
        } else if (plan.isFlat(old) && !(get(old.arg(0)) instanceof Constant)) {
            flatten(old);
        } else {
            super.visitIf(old);
        }
    }

    private void flatten(Construct old) {
        Block then = old.body();
        Block otherwise = old.blocks().get(1);
        speculate(then, 1);
        speculate(otherwise, 1);
        for (Param result : old.results()) {
            Value first = get(then.terminator().arg(result.index()));
            Value second = get(otherwise.terminator().arg(result.index()));
            set(result, b.op(Op.SELECT, get(old.arg(0)), first, second));
        }
    }

    /** Copies a block to the cursor, less its last instructions. */
    private void speculate(Block block, int dropped) {
        for (Inst inst : block.insts().subList(0, block.insts().size() - dropped)) {
            b.at(inst.span());
            visit(inst);
        }
    }

    private void visitConditionalExit(Construct old, Inst exit) {
        Value condition = get(old.arg(0));
        for (Construct outer = old; outer.body() != exit.block(); ) {
            List<Inst> insts = outer.body().insts();
            speculate(outer.body(), 2);
            outer = (Construct) insts.get(insts.size() - 2);
            condition = b.op(Op.AND, condition, get(outer.arg(0)));
        }
        Value earlier = deferred.remove(old);
        condition = earlier == null ? condition : b.op(Op.OR, earlier, condition);
        Construct next = plan.mergedInto.get(old);
        if (next != null) {
            deferred.put(next, condition);
        } else {
            exitIf(condition, exit);
        }
    }

    private void exitIf(Value condition, Inst exit) {
        if (!b.isReachable()) {
            return;
        }
        if (condition.equals(Constant.TRUE)) {
            visit(exit);
        } else if (!condition.equals(Constant.FALSE)) {
            b.beginIf(condition);
            visit(exit);
            b.end();
        }
    }

    private static final class Plan {
        private final Costs costs;
        final Map<Construct, Construct> mergedInto = new HashMap<>();

        /** The exits that test a counter among other things, and the parts of their conditions. */
        final Map<Construct, List<LoopTest>> split = new HashMap<>();

        boolean changes;

        Plan(Function function) {
            costs = new Costs(function);
            walk(function.body());
        }

        boolean isFlat(Construct branch) {
            return costs.ofSpeculating(branch) <= MAX_FLAT_COST;
        }

        /** The exit, if all that an {@code if} does is to take one, perhaps under further tests. */
        @Nullable Inst exitOf(Construct branch) {
            return exitOf(branch, MAX_COST_BETWEEN);
        }

        private @Nullable Inst exitOf(Construct branch, int budget) {
            if (branch.op() != Op.IF
                    || !branch.results().isEmpty()
                    || !isEmpty(branch.blocks().get(1))) {
                return null;
            }
            List<Inst> insts = branch.body().insts();
            Inst last = insts.getLast();
            if (last.op() != Op.EXIT || (last.target() == branch) == (insts.size() == 1)) {
                return null;
            }
            if (insts.size() == 1) {
                return last;
            }
            int left = budget - 1;
            for (int i = 0; left >= 0 && i < insts.size() - 2; i++) {
                left -= costs.ofSpeculating(insts.get(i));
            }
            Inst exit =
                    left >= 0 && insts.get(insts.size() - 2) instanceof Construct inner
                            ? exitOf(inner, left)
                            : null;
            return exit != null && branch.exits().size() == 2 ? exit : null;
        }

        private static boolean isEmpty(Block arm) {
            Inst first = arm.insts().getFirst();
            return first.op() == Op.EXIT && first.target() == arm.owner();
        }

        private void walk(Block block) {
            Construct previous = null;
            long between = 0;
            for (Inst inst : block.insts()) {
                Inst exit = null;
                if (inst instanceof Construct construct) {
                    exit = exitOf(construct);
                    changes |=
                            isFlat(construct) || (exit != null && exit.block() != construct.body());
                    for (Block inner : construct.blocks()) {
                        walk(inner);
                    }
                }
                if (exit == null) {
                    between += costs.ofSpeculating(inst);
                    continue;
                }
                List<LoopTest> parts = parts((Construct) inst);
                boolean counts = testsCounter(parts);
                if (counts && parts.size() > 1 && exit.block().owner() == inst) {
                    split.put((Construct) inst, parts);
                    changes = true;
                }
                if (!counts
                        && previous != null
                        && between <= MAX_COST_BETWEEN
                        && canMerge(previous, exit)) {
                    mergedInto.put(previous, (Construct) inst);
                    changes = true;
                }
                previous = counts ? null : (Construct) inst;
                between = 0;
            }
        }

        private boolean canMerge(Construct first, Inst exit) {
            Inst other = exitOf(first);
            return other != null
                    && other.target() == exit.target()
                    && other.args().equals(exit.args());
        }

        private static List<LoopTest> parts(Construct branch) {
            Construct loop = branch.block().owner();
            return loop != null && loop.op() == Op.LOOP ? LoopTest.of(loop, branch) : List.of();
        }

        /** Such a test is often the same in all lanes, and then cheaper by itself. */
        private static boolean testsCounter(List<LoopTest> parts) {
            for (LoopTest part : parts) {
                if (part.counter(Map.of()) != null) {
                    return true;
                }
            }
            return false;
        }
    }
}
