package inga.ir;

/** What the {@code imm} of a construct can say about it. No hint changes a result. */
public final class Hint {
    /** The condition of an {@code if} holds but for rare cases. */
    public static final int ALMOST_ALWAYS = 1;

    /** A loop ends so soon that it need not look whether the kernel is to stop. */
    public static final int FEW_TURNS = 2;

    private Hint() {}
}
