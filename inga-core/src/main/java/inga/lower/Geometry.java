package inga.lower;

import inga.ir.Builder;
import inga.ir.Op;
import inga.ir.Value;

/** Linear algebra and geometry on lists of scalars. A matrix lists its columns in turn. */
final class Geometry extends Formulas {
    Geometry(Builder b) {
        super(b);
    }

    Value dot(Value[] x, Value[] y) {
        Value sum = mul(x[0], y[0]);
        for (int i = 1; i < x.length; i++) {
            sum = add(sum, mul(x[i], y[i]));
        }
        return sum;
    }

    Value length(Value[] x) {
        return x.length == 1 ? abs(x[0]) : sqrt(dot(x, x));
    }

    Value distance(Value[] x, Value[] y) {
        return length(difference(x, y));
    }

    Value[] normalize(Value[] x) {
        return scale(x, op(Op.INVERSE_SQRT, dot(x, x)));
    }

    Value[] cross(Value[] x, Value[] y) {
        Value[] result = new Value[3];
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            result[i] = sub(mul(x[j], y[k]), mul(y[j], x[k]));
        }
        return result;
    }

    Value[] faceForward(Value[] normal, Value[] incident, Value[] reference) {
        Value facing = less(dot(reference, incident), 0);
        Value[] result = new Value[normal.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = select(facing, normal[i], neg(normal[i]));
        }
        return result;
    }

    Value[] reflect(Value[] incident, Value[] normal) {
        return difference(incident, scale(normal, mul(dot(normal, incident), 2)));
    }

    Value[] refract(Value[] incident, Value[] normal, Value eta) {
        Value cosine = dot(normal, incident);
        Value k = sub(1, mul(mul(eta, eta), sub(1, mul(cosine, cosine))));
        Value[] result =
                difference(scale(incident, eta), scale(normal, add(mul(eta, cosine), sqrt(k))));
        for (int i = 0; i < result.length; i++) {
            result[i] = select(less(k, 0), 0, result[i]);
        }
        return result;
    }

    /** The product of x, which has {@code inner} columns, and y, which has as many rows. */
    Value[] multiply(Value[] x, Value[] y, int inner) {
        int rows = x.length / inner;
        Value[] result = new Value[rows * (y.length / inner)];
        for (int i = 0; i < result.length; i++) {
            result[i] = dot(slice(x, i % rows, rows, inner), slice(y, i / rows * inner, 1, inner));
        }
        return result;
    }

    static Value[] transpose(Value[] matrix, int columns) {
        int rows = matrix.length / columns;
        Value[] result = new Value[matrix.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = matrix[i % columns * rows + i / columns];
        }
        return result;
    }

    Value determinant(Value[] matrix, int size) {
        int all = (1 << size) - 1;
        return minor(matrix, size, all, all);
    }

    Value[] inverse(Value[] matrix, int size) {
        int all = (1 << size) - 1;
        Value scale = reciprocal(determinant(matrix, size));
        Value[] result = new Value[matrix.length];
        for (int i = 0; i < result.length; i++) {
            int column = i / size;
            int row = i % size;
            Value minor = minor(matrix, size, all ^ 1 << row, all ^ 1 << column);
            result[i] = mul(minor, (row + column) % 2 == 0 ? scale : neg(scale));
        }
        return result;
    }

    /** The determinant of the columns and rows in two bit sets. Value numbering shares the work. */
    private Value minor(Value[] matrix, int size, int columns, int rows) {
        int column = Integer.numberOfTrailingZeros(columns);
        int otherColumns = columns & columns - 1;
        Value[] terms = new Value[Integer.bitCount(rows)];
        for (int i = 0, left = rows; left != 0; i++, left &= left - 1) {
            int row = Integer.numberOfTrailingZeros(left);
            Value entry = matrix[column * size + row];
            terms[i] =
                    otherColumns == 0
                            ? entry
                            : mul(entry, minor(matrix, size, otherColumns, rows ^ 1 << row));
        }
        Value sum = terms[0];
        for (int i = 1; i < terms.length; i++) {
            sum = i % 2 == 0 ? add(sum, terms[i]) : sub(sum, terms[i]);
        }
        return sum;
    }

    private Value[] scale(Value[] x, Value factor) {
        Value[] result = new Value[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = mul(x[i], factor);
        }
        return result;
    }

    private Value[] difference(Value[] x, Value[] y) {
        Value[] result = new Value[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = sub(x[i], y[i]);
        }
        return result;
    }

    private static Value[] slice(Value[] values, int start, int step, int count) {
        Value[] result = new Value[count];
        for (int i = 0; i < count; i++) {
            result[i] = values[start + i * step];
        }
        return result;
    }
}
