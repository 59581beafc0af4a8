package inga.opt;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Applies the {@link Rules} to scalars of the low IR. It turns no core op into a macro op. */
public final class Algebra implements Simplifier {
    /** Changes no result, except for the bits of a NaN. */
    public static final Simplifier EXACT = new Algebra(true);

    /**
     * May also change how a floating-point result is rounded, and the sign of a zero. It keeps NaNs
     * and infinities, and arithmetic on whole numbers stays exact.
     */
    public static final Simplifier FAST = new Algebra(false);

    private record Parsed(List<Rule> rules) {}

    /** Parsed when an op is first met. Threads may race to do so, as the result is immutable. */
    private final @Nullable Parsed[] byOp = new Parsed[Op.values().length];

    private final boolean exact;

    private Algebra(boolean exact) {
        this.exact = exact;
    }

    @Override
    public @Nullable Value simplify(Builder builder, Op op, Type type, int imm, Value[] args) {
        if (!op.isEvaluable() || !Term.isLow(type)) {
            return null;
        }
        long features = 0;
        for (Value arg : args) {
            if (!Term.isLow(arg.type())) {
                return null;
            }
            features |= Rule.feature(arg);
        }
        List<Rule> rules = rules(op);
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            Value result = rule.mayMatch(features) ? rule.apply(builder, type, args) : null;
            if (result != null) {
                return result;
            }
        }
        Value known =
                op.signature() == Signature.INT_COMPARE
                        ? Range.compare(op, args[0], args[1], Map.of())
                        : null;
        return known != null ? known : foldChoice(builder, op, type, args);
    }

    private List<Rule> rules(Op op) {
        Parsed parsed = byOp[op.ordinal()];
        if (parsed == null) {
            List<Rule> allowed = new ArrayList<>();
            for (Rule rule : Rules.of(op)) {
                if (!exact || rule.assumption() == Rule.Assumption.NOTHING) {
                    allowed.add(rule);
                }
            }
            parsed = new Parsed(allowed);
            byOp[op.ordinal()] = parsed;
        }
        return parsed.rules;
    }

    /** An op on constants and one choice between constants is a choice between its two results. */
    private static @Nullable Value foldChoice(Builder builder, Op op, Type type, Value[] args) {
        int at = -1;
        for (int i = 0; i < args.length; i++) {
            if (!(args[i] instanceof Constant)) {
                if (at >= 0 || op == Op.SELECT || !args[i].is(Op.SELECT)) {
                    return null;
                }
                at = i;
            }
        }
        Inst choice = (Inst) args[at];
        if (!(choice.arg(1) instanceof Constant) || !(choice.arg(2) instanceof Constant)) {
            return null;
        }
        Value[] first = args.clone();
        Value[] second = args.clone();
        first[at] = choice.arg(1);
        second[at] = choice.arg(2);
        return builder.op(
                Op.SELECT,
                choice.arg(0),
                builder.op(op, type, first),
                builder.op(op, type, second));
    }
}
