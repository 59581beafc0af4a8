package inga.opt;

import inga.ir.Function;
import inga.ir.Rewriter;
import inga.ir.Simplifier;

/** The rounds of passes over the low IR. A pass with nothing to do costs one look at the code. */
public final class Optimizer {
    private static final int MAX_ROUNDS = 6;

    /** Up to this size, a local that is indexed at run time is cheaper as selects. */
    private static final int MAX_INDEXED_WORDS = 8;

    private final Simplifier simplifier;
    private final PassRunner passes;
    private Function function;

    private Optimizer(Function function, Simplifier simplifier, PassRunner passes) {
        this.function = function;
        this.simplifier = simplifier;
        this.passes = passes;
    }

    /** Optimizes a function without calls. Only the simplifier can change what it computes. */
    public static Function optimize(Function function, Simplifier simplifier, PassRunner passes) {
        Optimizer optimizer = new Optimizer(function, simplifier, passes);
        optimizer.run();
        return optimizer.function;
    }

    private void run() {
        if (!take("promote-locals", PromoteLocals.run(function, simplifier))) {
            take("simplify", new Rewriter(function, simplifier).run());
        }
        boolean changed = true;
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            take("remove-dead", RemoveDead.run(function, simplifier));
            changed = take("straighten-exits", StraightenExits.run(function, simplifier));
            changed |= take("flatten-ifs", FlattenIfs.run(function, simplifier));
            boolean unrolled = take("unroll", Unroll.run(function, simplifier));
            // Unrolling may yet make indices constant, which is better than selects.
            int indexed = changed || unrolled ? 0 : MAX_INDEXED_WORDS;
            changed |=
                    take("promote-locals", PromoteLocals.run(function, simplifier, indexed))
                            || unrolled;
        }
        if (changed) {
            take("remove-dead", RemoveDead.run(function, simplifier));
        }
    }

    /** Takes the result of a pass, and says whether the pass did anything. */
    private boolean take(String pass, Function result) {
        if (result == function) {
            return false;
        }
        function = passes.after(pass, result);
        return true;
    }
}
