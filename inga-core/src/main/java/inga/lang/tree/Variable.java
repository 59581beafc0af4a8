package inga.lang.tree;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Global;
import inga.source.Span;
import inga.types.Layout;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** A local, a parameter, a global, a block, or a member of a struct or a block. */
public final class Variable {
    /** Empty for an unnamed parameter, and for a block without an instance name. */
    public final String name;

    public final Span span;

    /** Where a global lives; null for anything else. */
    public final Global.@Nullable Space space;

    /** An array that is declared without a size gets one later. */
    public Type type;

    /** A redeclaration can add to them. */
    public Qualifiers qualifiers;

    /** The value of a constant, which then needs no storage. */
    public @Nullable Constant value;

    /** What a loose uniform holds until it is set. */
    public @Nullable Constant preset;

    public @Nullable Builtin builtin;

    /** The members of a block, each with the block's qualifiers and its own. */
    public List<Variable> members = List.of();

    /** The layout of a block in memory. */
    public @Nullable Layout layout;

    /** Whether it is the last member of a buffer, and as long as that allows. */
    public boolean isOpenEnded;

    /** The highest constant index into an array without a size. */
    public int highestIndex = -1;

    /** Whether the first clause of a {@code for} declares it. */
    public boolean isLoopCounter;

    /** Whether any expression so far names it. */
    public boolean isUsed;

    /** How many expressions so far assign to it or to a part of it. */
    public int writes;

    public Variable(
            String name,
            Type type,
            Qualifiers qualifiers,
            Global.@Nullable Space space,
            Span span) {
        this.name = name;
        this.type = type;
        this.qualifiers = qualifiers;
        this.space = space;
        this.span = span;
    }
}
