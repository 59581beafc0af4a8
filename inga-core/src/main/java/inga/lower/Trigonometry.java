package inga.lower;

import inga.ir.Builder;
import inga.ir.Op;
import inga.ir.Value;

/** The circular functions of {@code f32} and their inverses, by minimax polynomials. */
final class Trigonometry extends Formulas {
    /** Adding this rounds to a multiple of one half, whose parity is then the lowest bit. */
    private static final double TO_HALVES = 0x1.8p22;

    private static final double TURNS_PER_RADIAN = 0.5 / Math.PI;

    // Both are of a quarter turn each way, exact at its end, and within [-1, 1] for half a turn.
    private static final double[] SINE = {6.2831855, -41.341755, 81.60736, -76.68863, 40.515446};
    private static final double[] COSINE = {1, -19.73918, 64.93492, -85.24419, 56.246826};

    /** On [0, 1], and exact at 1. */
    private static final double[] ARC_TANGENT = {
        1, -0.33294508, 0.19498466, -0.11920982, 0.055055972, -0.012487549
    };

    /** On [0, 1/2]. */
    private static final double[] ARC_SINE = {1, 0.16680306, 0.07187662, 0.06417368};

    /** Of acos(x) / sqrt(1 - x) on [0, 1]. */
    private static final double[] ARC_COSINE = {
        Math.PI / 2, -0.2145607, 0.08829278, -0.04625295, 0.020992463, -0.0050634085
    };

    Trigonometry(Builder b) {
        super(b);
    }

    Value sin(Value x) {
        Value turns = turns(x);
        return mul(negateIfOdd(turns, x), polynomial(mul(turns, turns), SINE));
    }

    Value cos(Value x) {
        Value turns = turns(x);
        return negateIfOdd(polynomial(mul(turns, turns), COSINE), x);
    }

    /** The cosine as a sine stays accurate where it is small. */
    Value tan(Value x) {
        Value turns = turns(x);
        return div(odd(turns, SINE), odd(sub(0.25, abs(turns)), SINE));
    }

    Value asin(Value x) {
        Value size = abs(x);
        Value steep = greater(size, 0.5);
        Value half = fma(size, -0.5, 0.5);
        Value square = select(steep, half, mul(x, x));
        Value angle = mul(select(steep, sqrt(half), size), polynomial(square, ARC_SINE));
        return withSignOf(select(steep, fma(angle, -2, Math.PI / 2), angle), x);
    }

    Value acos(Value x) {
        Value size = abs(x);
        Value angle = mul(sqrt(sub(1, size)), polynomial(size, ARC_COSINE));
        return select(less(x, 0), sub(Math.PI, angle), angle);
    }

    Value atan(Value x) {
        Value size = abs(x);
        Value steep = greater(size, 1);
        return withSignOf(firstQuadrant(steep, select(steep, reciprocal(size), size)), x);
    }

    Value atan2(Value y, Value x) {
        Value rise = abs(y);
        Value run = abs(x);
        Value steep = op(Op.FLT, run, rise);
        Value smaller = select(steep, run, rise);
        Value larger = select(steep, rise, run);
        Value slope = select(op(Op.FEQ, larger, 0), smaller, div(smaller, larger));
        Value angle = firstQuadrant(steep, slope);
        return withSignOf(select(less(bits(x), 0), sub(Math.PI, angle), angle), y);
    }

    private Value firstQuadrant(Value steep, Value slope) {
        Value angle = odd(slope, ARC_TANGENT);
        return select(steep, sub(Math.PI / 2, angle), angle);
    }

    private Value odd(Value x, double[] coefficients) {
        return mul(x, polynomial(mul(x, x), coefficients));
    }

    /** How far an angle is from the nearest multiple of pi, in turns. */
    private Value turns(Value x) {
        float high = (float) TURNS_PER_RADIAN;
        Value rest = fma(x, high, sub(TO_HALVES, halfTurns(x)));
        Value turns = fma(x, TURNS_PER_RADIAN - high, rest);
        // This changes nothing until the angle has millions of turns; then it keeps the result
        // bounded and varied, at the price of a clamp, which would do only the first.
        return sub(turns, op(Op.ROUND_EVEN, turns));
    }

    private Value halfTurns(Value x) {
        return fma(x, TURNS_PER_RADIAN, TO_HALVES);
    }

    private Value negateIfOdd(Value value, Value angle) {
        return asFloat(xor(bits(value), shl(bits(halfTurns(angle)), 31)));
    }
}
