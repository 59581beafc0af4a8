package inga.opt;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

/**
 * Fuses products into the sums and differences that use them, which rounds once instead of twice.
 *
 * <p>A product that anything else uses is left alone, so that {@code x - floor(x)} sees one value
 * of {@code x}; so is one that hoisting will compute less often than the sum.
 *
 * <p>A division by a constant becomes two steps with its {@link Reciprocal}.
 */
public final class FuseMultiplyAdd extends Rewriter {
    private static final int MAX_TERMS = 4;
    private static final double MAX_MOVED_ADDEND = 1024;

    private final Variation variation;
    private final int[] uses;

    /** By id, how many operands of sums and differences refer to a value. */
    private final int[] sums;

    private FuseMultiplyAdd(Function source, Simplifier simplifier) {
        super(source, simplifier);
        variation = new Variation(source);
        uses = source.useCounts();
        sums = new int[uses.length];
        for (Inst inst : source.instructions()) {
            for (int i = 0; isSum(inst) && i < 2; i++) {
                if (inst.arg(i) instanceof Inst term && !cancels(term, inst.arg(1 - i))) {
                    sums[term.id()]++;
                }
            }
        }
    }

    public static Function run(Function function, Simplifier simplifier) {
        return RemoveDead.run(new FuseMultiplyAdd(function, simplifier).run(), simplifier);
    }

    private static boolean isSum(Inst inst) {
        return inst.op() == Op.FADD || inst.op() == Op.FSUB;
    }

    /** Whether two products differ at most in sign, so that fusing one would spoil a zero. */
    private static boolean cancels(Inst first, Value other) {
        if (first.op() != Op.FMUL || !(other instanceof Inst second) || second.op() != Op.FMUL) {
            return false;
        }
        int match = magnitude(first.arg(0)).equals(magnitude(second.arg(0))) ? 0 : 1;
        return magnitude(first.arg(0)).equals(magnitude(second.arg(match)))
                && magnitude(first.arg(1)).equals(magnitude(second.arg(1 - match)));
    }

    private static Value magnitude(Value value) {
        if (value instanceof Constant constant && constant.isSplat()) {
            return Constant.ofFloat(value.type(), Math.abs(constant.asDouble()));
        }
        return value.is(Op.FNEG) ? ((Inst) value).arg(0) : value;
    }

    @Override
    protected Value rewrite(Inst inst) {
        Value fused =
                switch (inst.op()) {
                    case FADD, FSUB -> fuseSum(inst);
                    case FMUL -> fuseScaledSum(inst);
                    case FDIV -> fuseQuotient(inst);
                    default -> null;
                };
        return fused == null ? super.rewrite(inst) : fused;
    }

    private @Nullable Value fuseSum(Inst sum) {
        if (sum.op() == Op.FADD && isFraction(sum.arg(1)) && isSumOfProducts(sum.arg(0))) {
            return accumulate((Inst) sum.arg(0), sum.arg(1));
        }
        Inst left = fusable(sum.arg(0), sum);
        Inst right = fusable(sum.arg(1), sum);
        // Of two, the later one is likely to be the one that the sum waits for.
        if (right != null && (left == null || right.id() > left.id())) {
            return fuse(right, sum.op() == Op.FSUB, get(sum.arg(0)));
        }
        return left == null
                ? null
                : fuse(left, false, negateIf(sum.op() == Op.FSUB, get(sum.arg(1))));
    }

    private Value fuse(Inst product, boolean negated, Value addend) {
        return b.op(Op.FMA, get(product.arg(0)), negateIf(negated, get(product.arg(1))), addend);
    }

    private Value negateIf(boolean negated, Value value) {
        return negated ? b.op(Op.FNEG, value) : value;
    }

    /** A constant that is not whole, so that adding it earlier spoils no exact arithmetic. */
    private static boolean isFraction(Value value) {
        return value instanceof Constant constant
                && constant.isSplat()
                && Math.abs(constant.asDouble()) < MAX_MOVED_ADDEND
                && constant.asDouble() != Math.rint(constant.asDouble());
    }

    /** Whether a value is a short chain such as {@code a * b + c * d} that has only one use. */
    private boolean isSumOfProducts(Value value) {
        Value rest = value;
        for (int i = 0;
                i < MAX_TERMS
                        && rest instanceof Inst sum
                        && sum.op() == Op.FADD
                        && uses[sum.id()] == 1;
                i++) {
            boolean first = fusable(sum.arg(0), sum) != null;
            boolean second = fusable(sum.arg(1), sum) != null;
            if (first == second) {
                return first;
            }
            rest = sum.arg(first ? 1 : 0);
        }
        return false;
    }

    /** Starts such a chain with an addend, which saves its first multiplication. */
    private Value accumulate(Inst chain, Value addend) {
        if (chain.op() == Op.FMUL) {
            return fuse(chain, false, addend);
        }
        int product = chain.arg(0).is(Op.FMUL) ? 0 : 1;
        return fuse(
                (Inst) chain.arg(product),
                false,
                accumulate((Inst) chain.arg(1 - product), addend));
    }

    private @Nullable Value fuseQuotient(Inst quotient) {
        Reciprocal reciprocal =
                quotient.type() == ScalarType.F32 && quotient.arg(1) instanceof Constant divisor
                        ? Reciprocal.of((float) divisor.asDouble())
                        : null;
        if (reciprocal == null) {
            return null;
        }
        Value dividend = get(quotient.arg(0));
        Value small = b.op(Op.FMUL, dividend, Constant.f32(reciprocal.low()));
        return b.op(Op.FMA, dividend, Constant.f32(reciprocal.high()), small);
    }

    private @Nullable Inst fusable(Value term, Inst sum) {
        return term instanceof Inst product
                        && product.op() == Op.FMUL
                        && sums[product.id()] == uses[product.id()]
                        && variation.level(product) == variation.level(sum)
                ? product
                : null;
    }

    /**
     * {@code (x + c) * k} is {@code x * k + c * k}, and no less accurate if {@code c * k} is exact.
     */
    private @Nullable Value fuseScaledSum(Inst product) {
        if (product.type() == ScalarType.F32
                && product.arg(0) instanceof Inst sum
                && sum.op() == Op.FADD
                && uses[sum.id()] == 1
                && fusable(sum.arg(0), sum) == null
                && sum.arg(1) instanceof Constant addend
                && product.arg(1) instanceof Constant factor) {
            double scaled = addend.asDouble() * factor.asDouble();
            if (Double.isFinite(scaled) && scaled == (float) scaled) {
                return b.op(Op.FMA, get(sum.arg(0)), factor, Constant.f32((float) scaled));
            }
        }
        return null;
    }
}
