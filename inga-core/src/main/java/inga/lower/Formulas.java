package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/**
 * The shorthand in which lowerings are written. A plain number stands for a constant of the type of
 * the value beside it.
 */
abstract class Formulas {
    protected final Builder b;

    Formulas(Builder b) {
        this.b = b;
    }

    static ScalarType typeOf(Value x) {
        return (ScalarType) x.type();
    }

    /** A constant of a value's type, be that a float or an integer. */
    static Constant like(Value x, double number) {
        ScalarType type = typeOf(x);
        return type.isFloat() ? Constant.ofFloat(type, number) : Constant.of(type, (long) number);
    }

    static boolean isZero(Value x) {
        return x instanceof Constant constant && constant.isZero();
    }

    final Value op(Op op, Value x) {
        return b.op(op, x);
    }

    final Value op(Op op, Value x, Value y) {
        return b.op(op, x, y);
    }

    final Value op(Op op, Value x, double y) {
        return b.op(op, x, like(x, y));
    }

    final Value convert(Op op, ScalarType type, Value x) {
        return x.type() == type ? x : b.op(op, type, x);
    }

    /** The bits of a number as an integer. */
    final Value bits(Value x) {
        return convert(Op.BITCAST, ScalarType.integer(typeOf(x).bits()), x);
    }

    final Value asFloat(Value word) {
        return convert(Op.BITCAST, ScalarType.F32, word);
    }

    final Value select(Value condition, Value x, Value y) {
        return x.equals(y) ? x : b.op(Op.SELECT, condition, x, y);
    }

    final Value select(Value condition, double x, Value y) {
        return select(condition, like(y, x), y);
    }

    final Value select(Value condition, Value x, double y) {
        return select(condition, x, like(x, y));
    }

    /** Ands two conditions, of which the first or both are often constant. */
    final Value both(Value x, Value y) {
        if (x instanceof Constant) {
            return isZero(x) ? x : y;
        }
        return y instanceof Constant ? both(y, x) : op(Op.AND, x, y);
    }

    // These five serve floats and integers alike.

    final Value add(Value x, Value y) {
        if (typeOf(x).isFloat()) {
            return op(Op.FADD, x, y);
        }
        return isZero(y) ? x : isZero(x) ? y : op(Op.IADD, x, y);
    }

    final Value add(Value x, double y) {
        return add(x, like(x, y));
    }

    final Value sub(Value x, Value y) {
        return op(typeOf(x).isFloat() ? Op.FSUB : Op.ISUB, x, y);
    }

    final Value sub(double x, Value y) {
        return sub(like(y, x), y);
    }

    final Value mul(Value x, Value y) {
        return op(typeOf(x).isFloat() ? Op.FMUL : Op.IMUL, x, y);
    }

    final Value mul(Value x, double y) {
        return y == 1 ? x : mul(x, like(x, y));
    }

    final Value neg(Value x) {
        return typeOf(x).isFloat() ? op(Op.FNEG, x) : sub(0, x);
    }

    final Value abs(Value x) {
        return op(typeOf(x).isFloat() ? Op.FABS : Op.IABS, x);
    }

    final Value div(Value x, Value y) {
        return op(Op.FDIV, x, y);
    }

    final Value reciprocal(Value x) {
        return div(like(x, 1), x);
    }

    final Value sqrt(Value x) {
        return op(Op.SQRT, x);
    }

    final Value fma(Value x, Value y, Value z) {
        return b.op(Op.FMA, x, y, z);
    }

    final Value fma(Value x, double y, Value z) {
        return fma(x, like(x, y), z);
    }

    final Value fma(Value x, Value y, double z) {
        return fma(x, y, like(x, z));
    }

    final Value fma(Value x, double y, double z) {
        return fma(x, like(x, y), like(x, z));
    }

    /** By Horner's rule; the constant term comes first. */
    final Value polynomial(Value x, double... coefficients) {
        Value sum = like(x, coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = fma(x, sum, coefficients[i]);
        }
        return sum;
    }

    /** Negates an {@code f32} where another has its sign bit set. */
    final Value withSignOf(Value magnitude, Value x) {
        return asFloat(xor(bits(magnitude), and(bits(x), Integer.MIN_VALUE)));
    }

    final Value less(Value x, double y) {
        return op(typeOf(x).isFloat() ? Op.FLT : Op.SLT, x, y);
    }

    final Value greater(Value x, double y) {
        return op(typeOf(x).isFloat() ? Op.FLT : Op.SLT, like(x, y), x);
    }

    /** A NaN gives the lower bound. */
    final Value clamp(Value x, double low, double high) {
        return typeOf(x).isFloat()
                ? op(Op.FMIN, op(Op.FMAX, x, low), high)
                : op(Op.SMIN, op(Op.SMAX, x, low), high);
    }

    final Value and(Value x, long mask) {
        return op(Op.AND, x, Constant.of(x.type(), mask));
    }

    final Value or(Value x, Value y) {
        return isZero(y) ? x : isZero(x) ? y : op(Op.OR, x, y);
    }

    final Value xor(Value x, Value y) {
        return op(Op.XOR, x, y);
    }

    final Value shl(Value x, int count) {
        return shift(Op.SHL, x, count);
    }

    final Value ushr(Value x, int count) {
        return shift(Op.USHR, x, count);
    }

    final Value sshr(Value x, int count) {
        return shift(Op.SSHR, x, count);
    }

    private Value shift(Op op, Value x, int count) {
        return count == 0 ? x : op(op, x, Constant.i32(count));
    }
}
