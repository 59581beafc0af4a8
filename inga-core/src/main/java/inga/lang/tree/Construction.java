package inga.lang.tree;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.List;

/** What constructors and conversions do. */
public enum Construction implements Operation {
    /** The one argument, with another component type. */
    CONVERSION,
    /** A struct or an array from exactly its parts. */
    AGGREGATE,
    /** A scalar, vector or matrix from arguments that already have its component type. */
    PRIMITIVE;

    @Override
    public Value build(Emitter out, Type result, Value[] args) {
        return switch (this) {
            case CONVERSION -> out.convert(args[0], result);
            case AGGREGATE -> out.op(Op.CONSTRUCT, result, args);
            case PRIMITIVE -> primitive(out, result, args);
        };
    }

    private static Value primitive(Emitter out, Type result, Value[] args) {
        Type first = args[0].type();
        if (first == result) {
            return args[0];
        }
        boolean lone = args.length == 1;
        if (!(result instanceof MatrixType matrix)) {
            return lone && first instanceof ScalarType
                    ? out.splat(args[0], result)
                    : gather(out, result, scalars(out, args), 0);
        }
        Value[] columns = new Value[matrix.columns()];
        List<Value> scalars =
                lone && !(first instanceof VectorType)
                        ? overIdentity(out, matrix, args[0])
                        : scalars(out, args);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = gather(out, matrix.column(), scalars, i * matrix.rows());
        }
        return out.op(Op.CONSTRUCT, matrix, columns);
    }

    /** The scalars of a matrix made from a scalar for its diagonal, or from another matrix. */
    private static List<Value> overIdentity(Emitter out, MatrixType result, Value source) {
        Value diagonal =
                source.type() instanceof ScalarType ? source : Constant.ofFloat(result.scalar(), 1);
        List<Value> scalars = new ArrayList<>();
        for (int column = 0; column < result.columns(); column++) {
            for (int row = 0; row < result.rows(); row++) {
                if (source.type() instanceof MatrixType given
                        && column < given.columns()
                        && row < given.rows()) {
                    scalars.add(out.extract(out.extract(source, column), row));
                } else {
                    scalars.add(row == column ? diagonal : Constant.zero(result.scalar()));
                }
            }
        }
        return scalars;
    }

    private static Value gather(Emitter out, Type type, List<Value> scalars, int from) {
        if (type instanceof ScalarType) {
            return scalars.get(from);
        }
        Value[] parts = scalars.subList(from, from + type.length()).toArray(new Value[0]);
        return out.op(Op.CONSTRUCT, type, parts);
    }

    private static List<Value> scalars(Emitter out, Value[] args) {
        List<Value> scalars = new ArrayList<>();
        for (Value arg : args) {
            flatten(out, arg, scalars);
        }
        return scalars;
    }

    private static void flatten(Emitter out, Value value, List<Value> scalars) {
        if (value.type() instanceof ScalarType) {
            scalars.add(value);
        }
        for (int i = 0; i < value.type().length(); i++) {
            flatten(out, out.extract(value, i), scalars);
        }
    }
}
