package inga.ir;

import inga.types.Type;

import org.jspecify.annotations.Nullable;

/** A value that a jump supplies: a parameter of a function or a loop, or a construct's result. */
public final class Param extends Definition {
    private final @Nullable Construct owner;
    private final int index;
    private @Nullable String name;

    Param(Type type, int id, Block block, @Nullable Construct owner, int index) {
        super(type, id, block);
        this.owner = owner;
        this.index = index;
    }

    /** The construct that has this parameter or result; null for a function's parameter. */
    public @Nullable Construct owner() {
        return owner;
    }

    /** The position among the owner's parameters or results. */
    public int index() {
        return index;
    }

    /** What the source calls a function's parameter, if the front end says. */
    public @Nullable String name() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public boolean isLoopParam() {
        return owner != null && block.owner() == owner;
    }
}
