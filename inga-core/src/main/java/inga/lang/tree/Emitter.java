package inga.lang.tree;

import inga.ir.Op;
import inga.ir.Value;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/**
 * Takes the instructions of an {@link Operation}. One kind builds them and one evaluates them, so
 * an expression means the same whether or not it is folded.
 */
public abstract class Emitter {
    /** As {@link inga.ir.Builder#emit}. */
    public abstract Value emit(
            Op op, Type type, int imm, @Nullable Object attribute, Value... args);

    /** An op whose signature gives its result type. */
    public final Value op(Op op, Value... args) {
        return emit(op, op.signature().result(args), 0, null, args);
    }

    public final Value op(Op op, Type type, Value... args) {
        return emit(op, type, 0, null, args);
    }

    public final Value extract(Value composite, int index) {
        return emit(Op.EXTRACT, composite.type().element(index), index, null, composite);
    }

    /** Picks components of a vector or a scalar. */
    public final Value swizzle(Value value, int... components) {
        Type type = VectorType.orScalar(value.type().scalar(), components.length);
        if (value.type() instanceof ScalarType) {
            return splat(value, type);
        }
        if (components.length == 1) {
            return extract(value, components[0]);
        }
        int selection = 0;
        for (int i = 0; i < components.length; i++) {
            selection |= components[i] << (2 * i);
        }
        return emit(Op.SWIZZLE, type, selection, null, value);
    }

    /** Gives a scalar the shape of {@code shape}, and leaves anything else as it is. */
    public final Value splat(Value value, Type shape) {
        boolean widens = value.type() instanceof ScalarType && !(shape instanceof ScalarType);
        return widens ? op(Op.SPLAT, shape.withScalar(value.type().scalar()), value) : value;
    }

    /** Changes the component type of a primitive or of an array of them. */
    public final Value convert(Value value, Type type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (!(type instanceof ArrayType array)) {
            return op(Op.CONVERT, type, value);
        }
        Value[] elements = new Value[array.length()];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = convert(extract(value, i), array.element());
        }
        return op(Op.CONSTRUCT, type, elements);
    }
}
