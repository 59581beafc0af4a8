package inga.opt;

import inga.ir.Function;
import inga.ir.Rewriter;
import inga.ir.Simplifier;

/** Moves what does not vary in a loop in front of it. */
public final class HoistInvariants extends Rewriter {
    private HoistInvariants(Function source, Simplifier simplifier) {
        super(source, simplifier);
        b.hoistInvariants();
    }

    public static Function run(Function function, Simplifier simplifier) {
        return new HoistInvariants(function, simplifier).run();
    }
}
