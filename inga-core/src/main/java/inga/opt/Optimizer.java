package inga.opt;

import inga.ir.Function;
import inga.ir.Simplifier;

/** The rounds of passes over the low IR. */
public final class Optimizer {
    private Optimizer() {}

    public static Function optimize(Function function, Simplifier simplifier, PassRunner passes) {
        return passes.after("remove-dead", RemoveDead.run(function, simplifier));
    }
}
