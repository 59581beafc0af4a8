package inga.lower;

import inga.ir.Function;
import inga.ir.Simplifier;

/** Lowers a function without calls from the high IR to the low IR. */
public final class Scalarize {
    private Scalarize() {}

    public static Function run(Function function, Simplifier simplifier, Resources resources) {
        throw new UnsupportedOperationException();
    }
}
