package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Signature;
import inga.ir.Simplifier;
import inga.ir.Value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Drops the bounds checks that the tests of counted loops make needless. An access is then safe
 * only where it stands, so no pass that moves code may follow.
 */
public final class RemoveGuards extends Rewriter {
    private static final int MAX_GUARD_DEPTH = 4;

    /** For some accesses, the parts of the guard that must stay. */
    private final Map<Inst, List<Value>> guards;

    private RemoveGuards(Function source, Simplifier simplifier, Map<Inst, List<Value>> guards) {
        super(source, simplifier);
        this.guards = guards;
    }

    /** Gives the function itself if all guards are needed. */
    public static Function run(Function function, Simplifier simplifier) {
        Prover prover = new Prover();
        prover.walk(function.body());
        return prover.guards.isEmpty()
                ? function
                : RemoveDead.run(
                        new RemoveGuards(function, simplifier, prover.guards).run(), simplifier);
    }

    @Override
    protected Value rewrite(Inst inst) {
        List<Value> parts = guards.get(inst);
        if (parts == null) {
            return super.rewrite(inst);
        }
        Value[] args = args(inst);
        args[2] = parts.isEmpty() ? Constant.TRUE : get(parts.getFirst());
        for (int i = 1; i < parts.size(); i++) {
            args[2] = b.op(Op.AND, args[2], get(parts.get(i)));
        }
        return b.emit(inst.op(), inst.type(), inst.imm(), inst.attribute(), args);
    }

    private static final class Prover {
        final Map<Inst, List<Value>> guards = new HashMap<>();

        /** The bounds of the counters whose tests the walk has passed. */
        private final Map<Param, Range> known = new HashMap<>();

        private final Map<Value, Value> bounds = new HashMap<>();

        void walk(Block block) {
            Construct owner = block.owner();
            List<LoopTest> tests =
                    owner != null && owner.op() == Op.LOOP ? LoopTest.of(owner) : List.of();
            int passed = 0;
            for (Inst inst : block.insts()) {
                if (inst instanceof Construct construct) {
                    for (Block inner : construct.blocks()) {
                        walk(inner);
                    }
                } else if (inst.op() == Op.LOAD
                        || inst.op() == Op.STORE
                        || inst.op() == Op.ATOMIC) {
                    List<Value> needed = new ArrayList<>();
                    if (!known.isEmpty() && prove(inst.arg(2), needed, MAX_GUARD_DEPTH)) {
                        guards.put(inst, needed);
                    }
                }
                for (; passed < tests.size() && tests.get(passed).branch() == inst; passed++) {
                    LoopTest.Counter counter = tests.get(passed).counter(known);
                    if (counter != null) {
                        note(counter);
                    }
                }
            }
        }

        private void note(LoopTest.Counter counter) {
            known.putIfAbsent(counter.param(), counter.range());
            if (counter.bound() != null) {
                bounds.putIfAbsent(counter.param(), counter.bound());
            }
        }

        private boolean holds(Inst compare) {
            Value left = compare.arg(0);
            Value right = compare.arg(1);
            Value bound = bounds.get(left);
            return (compare.op() == Op.ULT && bound != null && bound.equals(right))
                    || Range.proves(compare.op(), left, right, known);
        }

        /** Adds the parts of a guard that may be false, and says whether any other is left out. */
        private boolean prove(Value guard, List<Value> needed, int depth) {
            if (guard instanceof Inst inst && inst.op() == Op.AND && depth > 0) {
                boolean first = prove(inst.arg(0), needed, depth - 1);
                return prove(inst.arg(1), needed, depth - 1) || first;
            }
            boolean holds =
                    guard instanceof Inst inst
                            && inst.op().signature() == Signature.INT_COMPARE
                            && holds(inst);
            if (!holds) {
                needed.add(guard);
            }
            return holds;
        }
    }
}
