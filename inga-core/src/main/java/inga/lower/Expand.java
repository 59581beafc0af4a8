package inga.lower;

import inga.ir.Function;
import inga.ir.Simplifier;

/** Leaves only the ops and types that back ends have. */
public final class Expand {
    private Expand() {}

    /** The simplifier must keep every value exactly, and build nothing but core ops. */
    public static Function run(Function function, Simplifier simplifier) {
        throw new UnsupportedOperationException();
    }
}
