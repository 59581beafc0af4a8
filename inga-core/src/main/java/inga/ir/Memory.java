package inga.ir;

/** Describes a range of 32-bit words in the low IR. Two objects are two different ranges. */
public final class Memory {
    /** The most words that any memory may have, which leaves back ends room for small offsets. */
    public static final int MAX_WORDS = Integer.MAX_VALUE - 0xFFFF;

    /** Who owns a memory and who can see it. */
    public enum Kind {
        /**
         * Private to an invocation. A scalar of any type takes a word, or two if it has 64 bits.
         */
        LOCAL,
        /**
         * Private to the thread that runs a kernel, and so to one workgroup at a time. Scalars take
         * words as in a local. A kernel must write it before reading it.
         */
        SHARED,
        /** Bound by the caller; other threads may use it at the same time. */
        BUFFER,
        /** Constant data that is part of the code. */
        TABLE
    }

    private static final int[] NO_DATA = {};

    private final Kind kind;
    private final String name;
    private final int words;
    private final int slot;
    private final boolean readOnly;
    private final int[] data;

    private Memory(Kind kind, String name, int words, int slot, boolean readOnly, int[] data) {
        this.kind = kind;
        this.name = name;
        this.words = words;
        this.slot = slot;
        this.readOnly = readOnly;
        this.data = data;
    }

    public static Memory local(String name, int words) {
        return new Memory(Kind.LOCAL, name, words, -1, false, NO_DATA);
    }

    public static Memory shared(String name, int words) {
        return new Memory(Kind.SHARED, name, words, -1, false, NO_DATA);
    }

    /** The buffer at a position among those that a kernel is run with. */
    public static Memory buffer(String name, int slot, boolean readOnly) {
        return new Memory(Kind.BUFFER, name, 0, slot, readOnly, NO_DATA);
    }

    public static Memory table(String name, int[] data) {
        return new Memory(Kind.TABLE, name, data.length, -1, true, data.clone());
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    /** The size, except of a buffer, whose size only the caller knows. */
    public int words() {
        return words;
    }

    public int slot() {
        return slot;
    }

    /** Whether nothing writes this while a kernel runs, so that loads may be moved and merged. */
    public boolean isReadOnly() {
        return readOnly;
    }

    /** One word of a table. */
    public int word(int index) {
        return data[index];
    }

    @Override
    public String toString() {
        return name;
    }
}
