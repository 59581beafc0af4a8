package inga.ir;

import inga.types.Type;

/** Something that an instruction can take as an operand. */
public abstract sealed class Value permits Constant, Definition {
    private final Type type;

    Value(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    /** Whether this is the result of an instruction with that op. */
    public final boolean is(Op op) {
        return this instanceof Inst inst && inst.op() == op;
    }
}
