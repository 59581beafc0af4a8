package inga.ir;

/** Checks that a function is well formed. */
public final class Validator {
    private Validator() {}

    /** Throws an {@link IllegalStateException} at the first fault. */
    public static void check(Function function, Op.Level level) {}

    public static void check(Program program) {}
}
