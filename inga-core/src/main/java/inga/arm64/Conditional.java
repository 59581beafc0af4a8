package inga.arm64;

import java.util.Arrays;
import java.util.List;

/** Comparisons, and what acts on their flags: a branch, a choice, or a result of 0 or 1. */
final class Conditional extends Arm64Inst {
    /**
     * A comparison, and the condition that means yes.
     *
     * @param right a value if {@code form} compares two registers, and else an immediate
     */
    record Comparison(Form form, int left, int right, Condition condition) {
        Comparison opposite() {
            return new Comparison(form, left, right, condition.opposite());
        }

        private boolean hasImmediate() {
            return form != Form.CMP;
        }

        private boolean isZeroTest() {
            return form == Form.CMP_IMM && right == 0 && condition.compareTo(Condition.NE) <= 0;
        }
    }

    private final List<Comparison> comparisons;
    private final int choices;

    /** The successor to go to if all comparisons hold. */
    private final int yes;

    private Conditional(int result, List<Comparison> comparisons, int yes, int... choices) {
        super(result, inputs(choices, comparisons));
        this.comparisons = comparisons;
        this.choices = choices.length;
        this.yes = yes;
    }

    /** Goes to the first successor if all comparisons hold; or, if negated, unless they all do. */
    static Conditional branch(List<Comparison> comparisons, boolean negated) {
        return new Conditional(-1, comparisons, negated ? 1 : 0);
    }

    static Conditional set(int result, Comparison comparison) {
        return new Conditional(result, List.of(comparison), 0);
    }

    static Conditional choose(int result, Comparison comparison, int chosen, int otherwise) {
        return new Conditional(result, List.of(comparison), 0, chosen, otherwise);
    }

    private static int[] inputs(int[] choices, List<Comparison> comparisons) {
        int count = choices.length;
        int[] inputs = Arrays.copyOf(choices, count + 2 * comparisons.size());
        for (Comparison comparison : comparisons) {
            inputs[count++] = comparison.left;
            inputs[count++] = comparison.hasImmediate() ? FRAME : comparison.right;
        }
        return inputs;
    }

    @Override
    void encode(Encoder out) {
        int[] inputs = registers();
        for (int i = 0; i < comparisons.size(); i++) {
            Comparison comparison = comparisons.get(i);
            int left = inputs[choices + 2 * i];
            Form form = Form.B_IF;
            int operand = comparison.condition.ordinal();
            if (defs.length == 0 && comparison.isZeroTest()) {
                form = comparison.condition == Condition.EQ ? Form.CBZ : Form.CBNZ;
                operand = left;
            } else {
                int right =
                        comparison.hasImmediate() ? comparison.right : inputs[choices + 2 * i + 1];
                out.assembler.emit(comparison.form, left, right);
            }
            if (choices > 0) {
                out.assembler.emit(Form.CSEL, result(), inputs[0], inputs[1], operand);
            } else if (defs.length > 0) {
                out.assembler.emit(Form.CSET, result(), operand);
            } else if (i + 1 < comparisons.size()) {
                out.assembler.branch(form, operand, true, out.successor(1 - yes));
            } else {
                out.branch(form, operand, out.successor(yes), out.successor(1 - yes));
            }
        }
    }
}
