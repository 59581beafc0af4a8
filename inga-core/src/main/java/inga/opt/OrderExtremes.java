package inga.opt;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;

/**
 * Puts second the operand of a minimum or maximum that cannot be a NaN, as in {@code d = min(d, x)}
 * from a constant start. That is then one x86 instruction, not three. It may change a zero's sign.
 */
public final class OrderExtremes extends Rewriter {
    private final boolean[] swapped;

    private OrderExtremes(Function source, Simplifier simplifier, boolean[] swapped) {
        super(source, simplifier);
        this.swapped = swapped;
    }

    public static Function run(Function function, Simplifier simplifier) {
        boolean[] number = new boolean[function.valueCount()];
        boolean[] swapped = new boolean[number.length];
        boolean any = false;
        for (Inst inst : function.instructions()) {
            if (inst.op() == Op.FMIN || inst.op() == Op.FMAX) {
                boolean second = isNumber(inst.arg(1), number);
                swapped[inst.id()] = !second && isNumber(inst.arg(0), number);
                number[inst.id()] = second || swapped[inst.id()];
                any |= swapped[inst.id()];
            }
        }
        return any ? new OrderExtremes(function, simplifier, swapped).run() : function;
    }

    private static boolean isNumber(Value value, boolean[] number) {
        return value.is(Op.FMIN) || value.is(Op.FMAX)
                ? number[((Inst) value).id()]
                : FloatFacts.isNeverNaN(value);
    }

    @Override
    protected Value rewrite(Inst inst) {
        return swapped[inst.id()]
                ? b.op(inst.op(), get(inst.arg(1)), get(inst.arg(0)))
                : super.rewrite(inst);
    }
}
