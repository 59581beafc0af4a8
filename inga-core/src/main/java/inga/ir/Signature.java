package inga.ir;

import inga.types.ScalarType;
import inga.types.Type;

/**
 * The operands and the result of an op. All but {@link #OTHER} work component by component, on
 * scalars, vectors or matrices of one shape.
 */
public enum Signature {
    FLOAT_1(1, Domain.FLOAT, Result.SAME),
    FLOAT_2(2, Domain.FLOAT, Result.SAME),
    FLOAT_3(3, Domain.FLOAT, Result.SAME),
    FLOAT_TEST(1, Domain.FLOAT, Result.BOOL),
    FLOAT_COMPARE(2, Domain.FLOAT, Result.BOOL),
    INT_1(1, Domain.INTEGER, Result.SAME),
    INT_2(2, Domain.INTEGER, Result.SAME),
    INT_3(3, Domain.INTEGER, Result.SAME),
    INT_COMPARE(2, Domain.INTEGER, Result.BOOL),
    /** An integer of any width to a 32-bit count or position. */
    INT_COUNT(1, Domain.INTEGER, Result.I32),
    BITS_1(1, Domain.INTEGER_OR_BOOL, Result.SAME),
    BITS_2(2, Domain.INTEGER_OR_BOOL, Result.SAME),
    /** The second operand is an integer of any type; in the low IR, an {@code i32}. */
    SHIFT(2, Domain.INTEGER, Result.SAME),
    /** A float, and an integer exponent. */
    SCALE(2, Domain.FLOAT, Result.SAME),
    /** A condition and two values. A scalar condition may choose between values of any type. */
    SELECT(3, Domain.ANY, Result.SECOND),
    FROM_FLOAT(1, Domain.FLOAT, Result.STATED),
    FROM_INT(1, Domain.INTEGER, Result.STATED),
    FROM_ANY(1, Domain.ANY, Result.STATED),
    /** Described at the op. */
    OTHER(-1, Domain.ANY, Result.STATED);

    private enum Domain {
        FLOAT,
        INTEGER,
        INTEGER_OR_BOOL,
        ANY
    }

    private enum Result {
        SAME,
        SECOND,
        BOOL,
        I32,
        STATED
    }

    private final int arity;
    private final Domain domain;
    private final Result result;

    Signature(int arity, Domain domain, Result result) {
        this.arity = arity;
        this.domain = domain;
        this.result = result;
    }

    /** The number of operands, or -1 if the op describes them itself. */
    public int arity() {
        return arity;
    }

    /** Whether the first operand may have components of this type. */
    public boolean accepts(ScalarType type) {
        return switch (domain) {
            case FLOAT -> type.isFloat();
            case INTEGER -> type.isInteger();
            case INTEGER_OR_BOOL -> !type.isFloat();
            case ANY -> true;
        };
    }

    /** Whether the operands' types give the result's. */
    public boolean infersResult() {
        return result != Result.STATED;
    }

    public Type result(Value[] args) {
        return switch (result) {
            case SAME -> args[0].type();
            case SECOND -> args[1].type();
            case BOOL -> args[0].type().withScalar(ScalarType.BOOL);
            case I32 -> args[0].type().withScalar(ScalarType.I32);
            case STATED -> throw new IllegalArgumentException("the result type must be stated");
        };
    }
}
