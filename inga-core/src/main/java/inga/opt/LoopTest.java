package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A test that each turn of a loop must pass to reach the {@code repeat}.
 *
 * @param branch an {@code if} directly in the loop's body, one of whose arms leaves the loop
 * @param condition must be equal to {@code stays} for the turn to go on
 */
record LoopTest(Construct loop, Construct branch, Value condition, boolean stays) {
    /** How deep a condition is taken apart. */
    private static final int MAX_DEPTH = 4;

    /** The tests of a loop, in order. A condition that is a conjunction gives one for each part. */
    static List<LoopTest> of(Construct loop) {
        List<LoopTest> tests = new ArrayList<>();
        for (Inst inst : loop.body().insts()) {
            if (inst.op() == Op.IF) {
                tests.addAll(of(loop, (Construct) inst));
            }
        }
        return tests;
    }

    /** The tests that one {@code if} directly in a loop's body makes, if any. */
    static List<LoopTest> of(Construct loop, Construct branch) {
        List<LoopTest> tests = new ArrayList<>();
        Block staying = stayingArm(branch);
        if (staying != null) {
            add(
                    new LoopTest(loop, branch, branch.arg(0), staying == branch.body()),
                    tests,
                    MAX_DEPTH);
        }
        return tests;
    }

    /** The arm of an {@code if} whose end is the only way to what follows the {@code if}. */
    static @Nullable Block stayingArm(Construct branch) {
        List<Inst> exits = branch.exits();
        return exits.size() == 1 && exits.getFirst().block().owner() == branch
                ? exits.getFirst().block()
                : null;
    }

    private static void add(LoopTest test, List<LoopTest> tests, int depth) {
        boolean negated = test.condition.is(Op.NOT);
        if (depth > 0 && (negated || test.condition.is(test.stays ? Op.AND : Op.OR))) {
            for (Value part : ((Inst) test.condition).args()) {
                add(
                        new LoopTest(test.loop, test.branch, part, test.stays != negated),
                        tests,
                        depth - 1);
            }
        } else {
            tests.add(test);
        }
    }

    /**
     * A parameter that a constant step moves towards the limit that this test holds it to.
     *
     * @param range its bounds once the test is passed
     * @param bound what it is then below, taken as unsigned; null if that is not known
     */
    record Counter(Param param, Range range, @Nullable Value bound) {}

    /** The counter that this tests, if it is sure not to wrap around; given bounds of others. */
    @Nullable Counter counter(Map<Param, Range> known) {
        if (!(condition instanceof Inst compare)
                || compare.argCount() != 2
                || compare.arg(0).type() != ScalarType.I32) {
            return null;
        }
        Op op = compare.op();
        if (op != Op.SLT && op != Op.SLE && op != Op.ULT && op != Op.ULE) {
            return null;
        }
        // The turn goes on if lesser + gap <= greater.
        Value lesser = compare.arg(stays ? 0 : 1);
        Value greater = compare.arg(stays ? 1 : 0);
        int gap = (op == Op.SLT || op == Op.ULT) == stays ? 1 : 0;
        boolean rises = step(lesser) > 0;
        long step = step(rises ? lesser : greater);
        if (!rises && step >= 0) {
            return null;
        }
        Param param = (Param) (rises ? lesser : greater);
        Value limit = rises ? greater : lesser;
        Range first = Range.of(loop.arg(param.index()), known);
        Range bound = Range.of(limit, known);
        Range range =
                rises
                        ? new Range(first.low(), bound.high() - gap)
                        : new Range(bound.low() + gap, first.high());
        boolean unsigned = op == Op.ULT || op == Op.ULE;
        Value above = rises && gap == 1 && (unsigned || first.isNatural()) ? limit : null;
        if (unsigned && !(bound.isNatural() && first.isNatural())) {
            boolean ends = Math.abs(step) == 1 && gap == 1;
            return ends ? new Counter(param, Range.ALL, above) : null;
        }
        long least = unsigned ? 0 : Range.ALL.low();
        boolean wraps = rises ? range.high() + step > Range.ALL.high() : range.low() + step < least;
        return wraps
                ? null
                : new Counter(param, range.low() <= range.high() ? range : Range.ALL, above);
    }

    /** What each turn adds to a value, if it is a parameter of the loop and that is constant. */
    private long step(Value value) {
        Inst repeat = loop.body().terminator();
        return value instanceof Param param
                        && param.owner() == loop
                        && repeat.op() == Op.REPEAT
                        && repeat.arg(param.index()) instanceof Inst next
                        && next.op() == Op.IADD
                        && next.arg(0) == param
                        && next.arg(1) instanceof Constant step
                ? step.signed()
                : 0;
    }
}
