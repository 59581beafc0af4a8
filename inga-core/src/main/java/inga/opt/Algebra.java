package inga.opt;

import inga.ir.Simplifier;

/** The algebraic rules. */
public final class Algebra {
    /** Changes no result. */
    public static final Simplifier EXACT = Simplifier.NONE;

    /** May also change how a floating-point result is rounded, and the sign of a zero. */
    public static final Simplifier FAST = Simplifier.NONE;

    private Algebra() {}
}
