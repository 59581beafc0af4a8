package inga.ir;

import inga.types.Type;

/**
 * A value that one place in a function defines. It is visible from there to the end of its block,
 * so values leave a construct only through its results.
 */
public abstract sealed class Definition extends Value permits Inst, Param {
    private final int id;
    Block block;

    Definition(Type type, int id, Block block) {
        super(type);
        this.id = id;
        this.block = block;
    }

    /** A number below {@link Function#valueCount}, for side tables. */
    public final int id() {
        return id;
    }

    public final Block block() {
        return block;
    }

    @Override
    public final int hashCode() {
        return id;
    }

    @Override
    public final boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return "%" + id;
    }
}
