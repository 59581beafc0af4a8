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
 */
public final class FuseMultiplyAdd extends Rewriter {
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
                isSum(inst) ? fuseSum(inst) : inst.op() == Op.FMUL ? fuseScaledSum(inst) : null;
        return fused == null ? super.rewrite(inst) : fused;
    }

    private @Nullable Value fuseSum(Inst sum) {
        Inst left = fusable(sum.arg(0), sum);
        Inst right = fusable(sum.arg(1), sum);
        // Of two, the later one is likely to be the one that the sum waits for.
        boolean first = left != null && (right == null || left.id() > right.id());
        Inst product = first ? left : right;
        if (product == null) {
            return null;
        }
        Value factor = get(product.arg(1));
        Value addend = get(sum.arg(first ? 1 : 0));
        if (sum.op() == Op.FSUB) {
            addend = first ? b.op(Op.FNEG, addend) : addend;
            factor = first ? factor : b.op(Op.FNEG, factor);
        }
        return b.op(Op.FMA, get(product.arg(0)), factor, addend);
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
