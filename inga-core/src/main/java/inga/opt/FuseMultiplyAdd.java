package inga.opt;

import inga.ir.Function;
import inga.ir.Rewriter;
import inga.ir.Simplifier;

/** A pass. */
public final class FuseMultiplyAdd {
    private FuseMultiplyAdd() {}

    public static Function run(Function function, Simplifier simplifier) {
        return new Rewriter(function, simplifier).run();
    }
}
