package inga.lower;

import inga.ir.Builder;
import inga.ir.Op;
import inga.ir.Value;
import inga.lower.Data.Scalars;
import inga.source.Refusal;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;

import java.util.Arrays;

/** Lowers the ops of the high IR that make a value from other values. */
final class Operations {
    private final Builder b;
    private final Composites composites;
    private final Components components;
    private final Geometry geometry;

    Operations(Builder b, Composites composites) {
        this.b = b;
        this.composites = composites;
        components = new Components(b);
        geometry = new Geometry(b);
    }

    Data lower(Op op, Type type, int imm, Data[] args) {
        if (op == Op.SELECT && args[0].type() == ScalarType.BOOL) {
            return composites.choose(composites.scalars(args[0])[0], args[1], args[2]);
        }
        return switch (op) {
            case CONSTRUCT -> composites.construct(type, args);
            case EXTRACT -> composites.settle(composites.part(args[0], imm));
            case EXTRACT_DYNAMIC -> composites.settle(composites.part(args[0], index(args[1])));
            case INSERT -> composites.insert(args[0], imm, args[1]);
            case EQUAL -> new Scalars(type, composites.equal(args[0], args[1]));
            case COMBINE_SAMPLER -> new Scalars(type);
            default -> new Scalars(type, lowerPrimitive(op, type, imm, args));
        };
    }

    /** An index as an {@code i32}. */
    Value index(Data index) {
        return components.index(index.type().scalar(), composites.scalars(index)[0]);
    }

    /** Lowers an op on scalars, vectors and matrices. */
    private Value[] lowerPrimitive(Op op, Type type, int imm, Data[] args) {
        Value[][] all = new Value[args.length][];
        for (int i = 0; i < args.length; i++) {
            all[i] = composites.scalars(args[i]);
        }
        if (op.isComponentWise()) {
            return eachComponent(op, type, args[0].type(), imm, all);
        }
        Value[] x = all[0];
        Type first = args[0].type();
        return switch (op) {
            case BITFIELD_EXTRACT, BITFIELD_INSERT, PACK_64, SHUFFLE, QUAD_SWIZZLE ->
                    eachComponent(op, type, first, imm, all);
            case SPLAT -> splat(x[0], type.scalarCount());
            case SWIZZLE -> swizzle(x, imm, type.scalarCount());
            case ANY -> one(reduce(Op.OR, x));
            case ALL -> one(reduce(Op.AND, x));
            case REPACK -> new Packing(b).repack(x, type.scalar().lowered(), type.scalarCount());
            case PACK_UNORM, PACK_SNORM ->
                    one(
                            new Packing(b)
                                    .packNormalized(
                                            x, type.scalar().lowered(), op == Op.PACK_SNORM));
            case UNPACK_UNORM, UNPACK_SNORM ->
                    new Packing(b)
                            .unpackNormalized(
                                    x[0],
                                    type.scalar().lowered(),
                                    type.length(),
                                    op == Op.UNPACK_SNORM);
            case TRANSPOSE -> Geometry.transpose(x, ((MatrixType) first).columns());
            default -> lowerGeometry(op, type.scalar(), args);
        };
    }

    /** An {@code f16} formula is worked in {@code f32}, which is cheaper and more accurate. */
    private Value[] lowerGeometry(Op op, ScalarType result, Data[] args) {
        ScalarType working = result == ScalarType.F16 ? ScalarType.F32 : result;
        Value[][] all = new Value[args.length][];
        for (int i = 0; i < args.length; i++) {
            all[i] = converted(working, args[i].type().scalar(), composites.scalars(args[i]));
        }
        Value[] x = all[0];
        int columns = args[0].type().length();
        Value[] values =
                switch (op) {
                    case MATRIX_MULTIPLY -> geometry.multiply(x, all[1], columns);
                    case OUTER_PRODUCT -> geometry.multiply(x, all[1], 1);
                    case DETERMINANT -> one(geometry.determinant(x, columns));
                    case INVERSE -> geometry.inverse(x, columns);
                    case DOT -> one(geometry.dot(x, all[1]));
                    case CROSS -> geometry.cross(x, all[1]);
                    case LENGTH -> one(geometry.length(x));
                    case DISTANCE -> one(geometry.distance(x, all[1]));
                    case NORMALIZE ->
                            x.length == 1 ? one(components.sign(x[0])) : geometry.normalize(x);
                    case FACE_FORWARD -> geometry.faceForward(x, all[1], all[2]);
                    case REFLECT -> geometry.reflect(x, all[1]);
                    case REFRACT -> geometry.refract(x, all[1], all[2][0]);
                    default -> throw unsupported(b, op);
                };
        return converted(result, working, values);
    }

    static Refusal unsupported(Builder b, Op op) {
        return new Refusal(b.span(), "'" + op + "' is not supported in this kind of shader");
    }

    /** A scalar operand goes with every component of the others. */
    private Value[] eachComponent(Op op, Type type, Type first, int imm, Value[][] all) {
        Value[] result = new Value[type.scalarCount()];
        for (int i = 0; i < result.length; i++) {
            Value[] args = new Value[all.length];
            for (int k = 0; k < args.length; k++) {
                args[k] = all[k][all[k].length == 1 ? 0 : i];
            }
            result[i] = components.lower(op, type.scalar(), first.scalar(), imm, args);
        }
        return result;
    }

    private Value[] converted(ScalarType to, ScalarType from, Value[] values) {
        Value[] result = new Value[values.length];
        for (int i = 0; i < values.length; i++) {
            result[i] = components.convert(to, from, values[i]);
        }
        return result;
    }

    private Value reduce(Op op, Value[] values) {
        Value result = values[0];
        for (int i = 1; i < values.length; i++) {
            result = b.op(op, result, values[i]);
        }
        return result;
    }

    private static Value[] splat(Value value, int count) {
        Value[] result = new Value[count];
        Arrays.fill(result, value);
        return result;
    }

    private static Value[] swizzle(Value[] vector, int components, int count) {
        Value[] result = new Value[count];
        for (int i = 0; i < count; i++) {
            result[i] = vector[components >> 2 * i & 3];
        }
        return result;
    }

    private static Value[] one(Value value) {
        return new Value[] {value};
    }
}
