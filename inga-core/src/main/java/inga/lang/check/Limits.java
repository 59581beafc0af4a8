package inga.lang.check;

/** The front end's limits. They lie far above real use, and keep time, stack and heap bounded. */
public final class Limits {
    /** The characters in a source text. */
    public static final int SOURCE_LENGTH = 4_000_000;

    /** The tokens in it, after preprocessing. */
    public static final int TOKENS = 1_000_000;

    /** How deep statements, parentheses and initializers may nest, all counted together. */
    public static final int NESTING = 1000;

    /** The longest chain of operators in one expression. */
    public static final int EXPRESSION_HEIGHT = 10_000;

    /** How deep structs and arrays may nest in a type. */
    public static final int TYPE_DEPTH = 64;

    /** The scalars in a value, and in a variable that is not a buffer. */
    public static final int VALUE_SIZE = 1 << 20;

    /** The scalars of all the whole arrays and structs that are compared or converted here. */
    public static final int FOLDED_SCALARS = 1 << 20;

    /** The longest chain of calls. */
    public static final int CALL_DEPTH = 1000;

    /** The characters in a name. */
    public static final int NAME_LENGTH = 1024;

    /** The overloads of one name. */
    public static final int OVERLOADS = 1000;

    /** The members of a struct or a block. */
    public static final int MEMBERS = 4096;

    /** Skia's limit on the scalars in an array, a struct, all globals, or a function's locals. */
    static final int SKSL_SLOTS = 100_000;

    static final int SKSL_STRUCT_DEPTH = 8;
    static final int SKSL_CALL_DEPTH = 50;
    static final int SKSL_ITERATIONS = 100_000;

    private Limits() {}
}
