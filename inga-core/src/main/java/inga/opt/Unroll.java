package inga.opt;

import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces the loops that {@link UnrollPlan} chooses with a copy of the body for each turn. */
public final class Unroll extends Rewriter {
    private final Map<Construct, Integer> repeats;

    /** For each loop that is being unrolled, the parameters of its next turn. */
    private final Map<Construct, List<Value>> next = new HashMap<>();

    private Unroll(Function source, Simplifier simplifier, Map<Construct, Integer> repeats) {
        super(source, simplifier);
        this.repeats = repeats;
    }

    /** Gives the function itself if no loop is worth unrolling. */
    public static Function run(Function function, Simplifier simplifier) {
        Map<Construct, Integer> repeats = UnrollPlan.choose(function);
        return repeats.isEmpty() ? function : new Unroll(function, simplifier, repeats).run();
    }

    @Override
    protected void visitLoop(Construct old) {
        Integer count = repeats.get(old);
        if (count == null) {
            super.visitLoop(old);
            return;
        }
        next.put(old, send(old, old.params()));
        set(old, b.beginScope());
        for (int turn = 0; turn <= count && b.isReachable(); turn++) {
            receive(old.params(), next.getOrDefault(old, List.of()));
            visit(old.body());
        }
        // The last turn fails its test, whether or not the simplifier has seen that.
        b.terminate(Op.UNREACHABLE);
        end(old);
    }

    @Override
    protected void visit(Inst inst) {
        if (inst.op() == Op.REPEAT && repeats.containsKey(inst.target())) {
            next.put(inst.target(), send(inst, inst.target().params()));
        } else {
            super.visit(inst);
        }
    }
}
