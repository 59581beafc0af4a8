package inga.spirv.read;

import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Opcode;
import inga.types.MatrixType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** Reads the core instructions on floating-point vectors and matrices. */
final class LinearAlgebra {
    private LinearAlgebra() {}

    /** The result; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        return switch (s.opcode) {
            case Opcode.OpVectorTimesScalar, Opcode.OpMatrixTimesScalar -> {
                Type type = s.type();
                s.expect(type.isPrimitive() && type.length() > 0, "a vector or a matrix", type);
                yield s.op(Op.FMUL, s.arg(0, type), s.op(Op.SPLAT, type, s.arg(1)));
            }
            case Opcode.OpDot -> {
                Type type = vector(s, 0);
                yield s.op(Op.DOT, type.scalar(), s.arg(0), s.arg(1, type));
            }
            case Opcode.OpMatrixTimesVector -> {
                MatrixType matrix = matrix(s, 0);
                yield s.op(Op.MATRIX_MULTIPLY, matrix.column(), s.arg(0), s.arg(1, row(matrix)));
            }
            case Opcode.OpVectorTimesMatrix -> {
                MatrixType matrix = matrix(s, 1);
                yield s.op(Op.MATRIX_MULTIPLY, row(matrix), s.arg(0, matrix.column()), s.arg(1));
            }
            case Opcode.OpMatrixTimesMatrix -> {
                MatrixType left = matrix(s, 0);
                int columns = matrix(s, 1).columns();
                Value right = s.arg(1, MatrixType.of(left.scalar(), columns, left.columns()));
                yield s.op(
                        Op.MATRIX_MULTIPLY,
                        MatrixType.of(left.scalar(), columns, left.rows()),
                        s.arg(0),
                        right);
            }
            case Opcode.OpOuterProduct -> {
                Type column = vector(s, 0);
                MatrixType type =
                        MatrixType.of(column.scalar(), vector(s, 1).length(), column.length());
                yield s.op(Op.OUTER_PRODUCT, type, s.arg(0), s.arg(1, row(type)));
            }
            case Opcode.OpTranspose -> {
                MatrixType matrix = matrix(s, 0);
                yield s.op(
                        Op.TRANSPOSE,
                        MatrixType.of(
                                matrix.scalar(),
                                /* columns= */ matrix.rows(),
                                /* rows= */ matrix.columns()),
                        s.arg(0));
            }
            default -> null;
        };
    }

    static MatrixType matrix(Step s, int operand) {
        Type type = s.arg(operand).type();
        s.expect(type instanceof MatrixType, "a matrix", type);
        return (MatrixType) type;
    }

    private static Type vector(Step s, int operand) {
        Type type = s.floats(s.arg(operand).type());
        s.expect(type instanceof VectorType, "a vector", type);
        return type;
    }

    private static Type row(MatrixType matrix) {
        return VectorType.of(matrix.scalar(), matrix.columns());
    }
}
