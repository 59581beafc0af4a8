package inga.opt;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/**
 * Replaces a pattern with a term. {@link Rules} describes how one is written.
 *
 * @param orders how many ways there are to order the operands of the ops that commute
 * @param needs the {@link #feature}s that the operands must have between them
 */
record Rule(
        String text,
        Term.Call pattern,
        Term replacement,
        List<Condition> conditions,
        Assumption assumption,
        int orders,
        long needs) {

    static final int MAX_VARIABLES = 4;
    static final long CONSTANT = 1L << 63;

    /** What a rule takes not to matter. */
    enum Assumption {
        NOTHING,
        /** The sign of a zero. */
        UNSIGNED_ZERO,
        /**
         * How often and when a result is rounded, and so also the sign of one that rounds to zero.
         */
        FREE_ROUNDING
    }

    /** What a {@link Condition} asks of its term. */
    enum Test {
        /** A boolean is true, by folding or by the ranges of the integers that it compares. */
        HOLDS,
        /** A constant has one bit set. */
        ONE_BIT,
        /** A constant is a shift count below the width of the rule's result. */
        COUNT,
        /** An {@code and} with a constant clears no bit that can be set. */
        KEEPS_ALL,
        /** An {@code and} with a constant clears every bit that can be set. */
        CLEARS_ALL,
        /** A constant is too small to be meant to round a sum or to make a product overflow. */
        MODERATE,
        /** A constant is a normal float, so neither zero nor infinite. */
        NORMAL,
        /** A constant is a normal float that is a power of two, or its negative. */
        POWER_OF_TWO
    }

    /** A test of a term. Only constants may be computed in it, below its outermost op. */
    record Condition(Test test, Term term) {
        boolean holds(Builder builder, Value[] bound, Type type) {
            if (test == Test.HOLDS || test == Test.KEEPS_ALL || test == Test.CLEARS_ALL) {
                Term.Call call = (Term.Call) term;
                return holds(builder, call, call.operands(builder, bound, type));
            }
            Constant value = (Constant) term.build(builder, bound, type);
            return switch (test) {
                case ONE_BIT -> Long.bitCount(value.bits()) == 1;
                case COUNT -> value.bits() < type.scalar().bits();
                case MODERATE ->
                        Math.abs(value.asDouble())
                                        < (value.type() == ScalarType.F16 ? 0x1p6 : 0x1p18)
                                && isNormal(value);
                case NORMAL -> isNormal(value);
                default -> {
                    double size = Math.abs(value.asDouble());
                    yield isNormal(value) && size == Math.scalb(1.0, Math.getExponent(size));
                }
            };
        }

        private boolean holds(Builder builder, Term.Call call, Value[] args) {
            if (test != Test.HOLDS) {
                long possible = args[0].type() == ScalarType.I32 ? Range.bits(args[0]) : -1;
                long mask = ((Constant) args[1]).bits();
                return (possible & (test == Test.KEEPS_ALL ? ~mask : mask)) == 0;
            }
            if (args[0] instanceof Constant && args[1] instanceof Constant) {
                return builder.op(call.op(), args).equals(Constant.TRUE);
            }
            return call.op().signature() == Signature.INT_COMPARE
                    && Range.proves(call.op(), args[0], args[1], Map.of());
        }

        private static boolean isNormal(Constant value) {
            double least =
                    switch (value.type().scalar().bits()) {
                        case 16 -> 0x1p-14;
                        case 32 -> Float.MIN_NORMAL;
                        default -> Double.MIN_NORMAL;
                    };
            return Double.isFinite(value.asDouble()) && Math.abs(value.asDouble()) >= least;
        }
    }

    /** A bit that says roughly what an operand is, so that most rules need not be tried. */
    static long feature(Value operand) {
        return operand instanceof Inst inst
                ? feature(inst.op())
                : operand instanceof Constant ? CONSTANT : 0;
    }

    static long feature(Op op) {
        return 1L << op.ordinal() % (Long.SIZE - 1);
    }

    boolean mayMatch(long features) {
        return (needs & ~features) == 0;
    }

    /** Builds the replacement of an instruction with this rule's op, or gives null. */
    @Nullable Value apply(Builder builder, Type type, Value[] args) {
        Value[] bound = new Value[MAX_VARIABLES];
        for (int swaps = 0; swaps < orders; swaps++) {
            if (matches(args, bound, swaps)
                    && pattern.hasWidth(type)
                    && allows(builder, bound, type)) {
                Value result = replacement.build(builder, bound, type);
                // Two conversions undo each other only if they end at the type that they began
                // with.
                return result.type() == type ? result : null;
            }
        }
        return null;
    }

    private boolean matches(Value[] args, Value[] bound, int swaps) {
        for (int i = 0; i < args.length; i++) {
            if (!pattern.operands()
                    .get(i)
                    .matches(args[pattern.position(i, swaps)], bound, swaps)) {
                return false;
            }
        }
        return true;
    }

    private boolean allows(Builder builder, Value[] bound, Type type) {
        for (int i = 0; i < conditions.size(); i++) {
            if (!conditions.get(i).holds(builder, bound, type)) {
                return false;
            }
        }
        return true;
    }
}
