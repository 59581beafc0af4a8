package inga.lang.tree;

import inga.ir.Op;
import inga.ir.Value;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;

/** The operators that evaluate all their operands: the op for floats, signed and unsigned. */
public enum Operator implements Operation {
    ADD(Op.FADD, Op.IADD, Op.IADD),
    SUBTRACT(Op.FSUB, Op.ISUB, Op.ISUB),
    MULTIPLY(Op.FMUL, Op.IMUL, Op.IMUL),
    DIVIDE(Op.FDIV, Op.SDIV, Op.UDIV),
    REMAINDER(Op.FMOD, Op.SREM, Op.UREM),
    SHIFT_LEFT(Op.SHL, Op.SHL, Op.SHL),
    SHIFT_RIGHT(Op.SSHR, Op.SSHR, Op.USHR),
    AND(Op.AND, Op.AND, Op.AND),
    OR(Op.OR, Op.OR, Op.OR),
    XOR(Op.XOR, Op.XOR, Op.XOR),
    LESS(Op.FLT, Op.SLT, Op.ULT),
    LESS_EQUAL(Op.FLE, Op.SLE, Op.ULE),
    GREATER(Op.FLT, Op.SLT, Op.ULT),
    GREATER_EQUAL(Op.FLE, Op.SLE, Op.ULE),
    EQUAL(Op.FEQ, Op.IEQ, Op.IEQ),
    NOT_EQUAL(Op.FNE, Op.INE, Op.INE),
    NEGATE(Op.FNEG, Op.INEG, Op.INEG),
    NOT(Op.NOT, Op.NOT, Op.NOT);

    private final Op onFloats;
    private final Op onSigned;
    private final Op onUnsigned;

    Operator(Op onFloats, Op onSigned, Op onUnsigned) {
        this.onFloats = onFloats;
        this.onSigned = onSigned;
        this.onUnsigned = onUnsigned;
    }

    public boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    /** Whether this is one of the six comparisons. */
    public boolean compares() {
        return compareTo(LESS) >= 0 && compareTo(NOT_EQUAL) <= 0;
    }

    /** Whether this is a binary operator that floats do not have. */
    public boolean needsIntegers() {
        return compareTo(REMAINDER) >= 0 && compareTo(XOR) <= 0;
    }

    /** Whether this is a product of linear algebra for operands of these types. */
    public boolean isMatrixProduct(Type left, Type right) {
        return this == MULTIPLY
                && (left instanceof MatrixType || right instanceof MatrixType)
                && !(left instanceof ScalarType || right instanceof ScalarType);
    }

    @Override
    public Value build(Emitter out, Type result, Value[] args) {
        Type type = args[0].type();
        if (isEquality() && (!(type instanceof ScalarType) || type == ScalarType.BOOL)) {
            Value equal = out.op(Op.EQUAL, result, args);
            return this == EQUAL ? equal : out.op(Op.NOT, equal);
        }
        ScalarType scalar = type.scalar();
        Op op = scalar.isFloat() ? onFloats : scalar.isSigned() ? onSigned : onUnsigned;
        if (args.length == 1) {
            return out.op(op, args);
        }
        if (isMatrixProduct(type, args[1].type())) {
            return out.op(Op.MATRIX_MULTIPLY, result, args);
        }
        Value left = out.splat(args[0], result);
        Value right = out.splat(args[1], result);
        boolean mirrored = this == GREATER || this == GREATER_EQUAL;
        return mirrored ? out.op(op, right, left) : out.op(op, left, right);
    }
}
