package inga.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.ir.text.Parser;
import inga.ir.text.Printer;
import inga.opt.Algebra;
import inga.opt.HoistInvariants;
import inga.opt.Optimizer;
import inga.opt.PassRunner;
import inga.opt.RemoveGuards;
import inga.source.Source;

import org.junit.jupiter.api.Test;

import java.util.BitSet;
import java.util.function.UnaryOperator;

/** Passes that promise to be exact change no result of a random kernel. */
class OptimizedKernelsTest {
    /** All exact passes, in the order of the pipeline. */
    static Function optimize(Function kernel) {
        PassRunner passes = PassRunner.CHECKING;
        Function result =
                Optimizer.optimize(
                        passes.after("building", kernel, Op.Level.CORE), Algebra.EXACT, passes);
        result = passes.after("hoisting", HoistInvariants.run(result, Algebra.EXACT));
        return passes.after(
                "removing guards", RemoveGuards.run(result, Algebra.EXACT), Op.Level.CORE);
    }

    private static void check(long seed, UnaryOperator<Function> change) {
        KernelCase.Runner changed =
                (kernel, lanes, arguments, buffers) ->
                        KernelCase.interpret(change.apply(kernel), lanes, arguments, buffers);
        new KernelCase(seed, 16, changed).check();
    }

    @Test
    void optimizingChangesNoResult() {
        for (long seed : Seeds.of(300)) {
            check(seed, OptimizedKernelsTest::optimize);
        }
    }

    @Test
    void theTextFormParsesBack() {
        for (long seed : Seeds.of(40)) {
            check(seed, OptimizedKernelsTest::reparse);
            Function parsed = reparse(new RandomKernel(seed, 16, new BitSet()).kernel());
            assertEquals(Printer.print(parsed), Printer.print(reparse(parsed)));
        }
    }

    private static Function reparse(Function kernel) {
        return Parser.function(new Source("kernel.ir", Printer.print(kernel)));
    }

    @Test
    void aWrongPassIsCaughtAndItsKernelShrunk() {
        AssertionError error =
                assertThrows(
                        AssertionError.class,
                        () -> {
                            for (long seed = 0; seed < 100; seed++) {
                                check(seed, kernel -> new ConfusesShifts(kernel).run());
                            }
                        });
        String report = String.valueOf(error.getMessage());
        assertTrue(report.contains("sshr") && report.lines().count() < 100, report);
    }

    private static final class ConfusesShifts extends Rewriter {
        ConfusesShifts(Function source) {
            super(source, Simplifier.NONE);
        }

        @Override
        protected Value rewrite(Inst inst) {
            return inst.op() == Op.SSHR ? b.op(Op.USHR, args(inst)) : super.rewrite(inst);
        }
    }
}
