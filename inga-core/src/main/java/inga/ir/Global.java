package inga.ir;

import inga.source.Span;
import inga.types.Layout;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A module-level variable. A front end sets its decorations; nothing changes them afterwards. */
public final class Global {
    /** The value of a number that the source does not give. */
    public static final int UNSET = -1;

    /** Where a variable lives. */
    public enum Space {
        /** One for each invocation. */
        PRIVATE,
        /** One for each workgroup. */
        SHARED,
        INPUT,
        OUTPUT,
        /** A uniform outside any block; also every sampler, image, counter and child. */
        UNIFORM,
        UNIFORM_BLOCK,
        STORAGE_BLOCK,
        PUSH_CONSTANT
    }

    /** A qualifier without a value. */
    public enum Flag {
        READ_ONLY,
        WRITE_ONLY,
        COHERENT,
        FLAT,
        NO_PERSPECTIVE,
        CENTROID,
        SAMPLE,
        INVARIANT,
        /** SkSL's {@code layout(color)}. */
        COLOR
    }

    /** The variable's name; empty for a block without an instance name. */
    public final String name;

    /** For a block, a struct with the block's name, or an array of it for an array of bindings. */
    public final Type type;

    public final Space space;
    public final @Nullable Span span;
    public final Set<Flag> flags = EnumSet.noneOf(Flag.class);

    /** The layout of one block, for the three spaces of blocks. */
    public @Nullable Layout layout;

    public @Nullable Builtin builtin;

    /** The value that a loose uniform has until it is set. */
    public @Nullable Constant initializer;

    /** The format qualifier of an image, such as {@code rgba8}. */
    public @Nullable String format;

    public int set = UNSET;
    public int binding = UNSET;
    public int location = UNSET;
    public int component = UNSET;

    /** The byte offset of an atomic counter in its binding. */
    public int offset = UNSET;

    /** Which of the two sources of a blend a fragment output is. */
    public int index = UNSET;

    /** The attachment that a subpass input reads. */
    public int attachment = UNSET;

    /** The decorations of each member of a block; empty for anything else. */
    public List<Global> members = List.of();

    public Global(String name, Type type, Space space, @Nullable Span span) {
        this.name = name;
        this.type = type;
        this.space = space;
        this.span = span;
    }

    @Override
    public String toString() {
        return "@" + name;
    }
}
