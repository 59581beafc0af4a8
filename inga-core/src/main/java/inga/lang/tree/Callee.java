package inga.lang.tree;

import inga.types.Type;

import java.util.List;

/** One overload of a function. */
public sealed interface Callee permits Callee.Intrinsic, UserFunction {
    String name();

    Type result();

    List<Parameter> parameters();

    /** Whether the parameters of {@code other} have the same types, whatever their modes. */
    default boolean takesSameTypes(Callee other) {
        List<Parameter> mine = parameters();
        List<Parameter> theirs = other.parameters();
        boolean same = mine.size() == theirs.size();
        for (int i = 0; same && i < mine.size(); i++) {
            same = mine.get(i).type.equals(theirs.get(i).type);
        }
        return same;
    }

    /** What a function takes. */
    record Parameter(Type type, Mode mode) {}

    /** How an argument is passed, and what is asked of it. */
    enum Mode {
        IN,
        /** A pointer to a temporary that is copied to the argument afterwards. */
        OUT,
        INOUT,
        /** A pointer to the argument itself. */
        REFERENCE,
        /** A pointer to part of a buffer or of shared memory. */
        ATOMIC,
        /** A pointer to part of an input. */
        INTERPOLANT,
        CONSTANT,
        /** A constant within the limits on offsets in texels. */
        TEXEL_OFFSET,
        /** A constant from 0 to 3. */
        COMPONENT,
        /** A constant power of two. */
        CLUSTER,
        /** An image that is not {@code writeonly}. */
        LOADED,
        /** An image that is not {@code readonly}. */
        STORED,
        /** An image that is neither. */
        UPDATED;

        public boolean copiesOut() {
            return this == OUT || this == INOUT;
        }

        public boolean isReference() {
            return this == REFERENCE || this == ATOMIC || this == INTERPOLANT;
        }
    }

    /** An overload of a built-in function. */
    record Intrinsic(String name, Type result, List<Parameter> parameters, Operation operation)
            implements Callee {}
}
