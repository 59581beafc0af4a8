package inga.lang.check;

import inga.lang.tree.Expr;
import inga.lang.tree.Operator;
import inga.lang.tree.Stmt;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.List;

/**
 * The only loops that SkSL has without {@code #version 300}, those of appendix A of GLSL ES 1.00:
 * one counter goes from a constant to a constant in constant steps.
 */
final class CountedLoops {
    private static final double ENDLESS = Double.POSITIVE_INFINITY;

    private final Context context;

    CountedLoops(Context context) {
        this.context = context;
    }

    /** The counter that the first clause of a {@code for} declares; null if it is anything else. */
    static @Nullable Variable counter(Stmt start) {
        return start instanceof Stmt.Declare declare ? declare.variable() : null;
    }

    /** Checks a loop; returns it as it is to run, which is not at all if its count is zero. */
    Stmt check(Stmt start, Stmt.Loop loop, boolean bodyWritesCounter, Span bodySpan) {
        Span span = loop.span();
        if (!(start instanceof Stmt.Declare declare)
                || !(declare.variable().type instanceof ScalarType type)
                || type == ScalarType.BOOL
                || !(declare.initial() instanceof Expr.Literal first)) {
            Variable declared = counter(start);
            return fault(
                    declared == null ? span : declared.span,
                    "start by declaring one number with a constant value");
        }
        Variable counter = declare.variable();
        Expr condition = loop.test() == null ? null : loop.test().condition();
        if (!(condition instanceof Expr.Apply test
                && test.operation instanceof Operator comparison
                && comparison.compares()
                && names(test.operands.get(0), counter)
                && test.operands.get(1) instanceof Expr.Literal bound)) {
            return fault(
                    condition == null ? span : condition.span,
                    "compare its counter, on the left, with a constant");
        }
        if (!(loop.step() instanceof Expr.Assign step
                && names(step.target, counter)
                && (step.operator == Operator.ADD || step.operator == Operator.SUBTRACT)
                && step.value instanceof Expr.Literal amount)) {
            return fault(
                    loop.step() == null ? span : loop.step().span,
                    "step its counter by '++', '--', or '+=' or '-=' a constant");
        }
        if (bodyWritesCounter) {
            return fault(bodySpan, "leave its counter alone in its body");
        }
        double delta = step.operator == Operator.ADD ? amount.asDouble() : -amount.asDouble();
        double rounds = rounds(comparison, bound.asDouble() - first.asDouble(), delta);
        if (!(rounds < Limits.SKSL_ITERATIONS)) {
            return fault(span, "end in fewer than " + Limits.SKSL_ITERATIONS + " rounds");
        }
        if (rounds == 0) {
            return Stmt.EMPTY;
        }
        double last = first.asDouble() + rounds * delta;
        if (type.isInteger() && last != (int) last) {
            return fault(span, "end before its counter overflows");
        }
        if (comparison != Operator.NOT_EQUAL || !type.isFloat()) {
            return loop;
        }
        // Rounding could step over the bound.
        Operator before = delta > 0 ? Operator.LESS : Operator.GREATER;
        Expr safer =
                new Expr.Apply(before, test.type, List.copyOf(test.operands), false, test.span);
        return new Stmt.Loop(new Stmt.Test(Stmt.EMPTY, safer), true, loop.body(), step, span);
    }

    private static double rounds(Operator comparison, double distance, double delta) {
        double steps = distance / delta;
        if (comparison == Operator.EQUAL) {
            return distance != 0 ? 0 : delta == 0 ? ENDLESS : 1;
        }
        if (comparison == Operator.NOT_EQUAL) {
            float whole = (float) steps;
            return whole >= 0 && whole == Math.rint(whole) ? whole : ENDLESS;
        }
        double direction =
                comparison == Operator.LESS || comparison == Operator.LESS_EQUAL ? 1 : -1;
        boolean inclusive =
                comparison == Operator.LESS_EQUAL || comparison == Operator.GREATER_EQUAL;
        if (distance * direction < 0 || (distance == 0 && !inclusive)) {
            return 0;
        }
        return delta * direction <= 0
                ? ENDLESS
                : inclusive ? Math.floor(steps) + 1 : Math.ceil(steps);
    }

    private static boolean names(Expr expression, Variable variable) {
        return expression instanceof Expr.Name name && name.variable == variable;
    }

    private Stmt fault(Span span, String duty) {
        context.error(span, "without #version 300, a loop must " + duty);
        return Stmt.EMPTY;
    }
}
