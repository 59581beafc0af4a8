package inga.fuzz;

import inga.interp.Interpreter;
import inga.ir.Function;
import inga.ir.Simplifier;
import inga.ir.text.Printer;
import inga.opt.RemoveDead;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;

/** Checks that some way to run a {@link RandomKernel} agrees with the interpreter. */
public record KernelCase(long seed, int lanes, Runner subject) {
    /** A way to run a kernel once. */
    public interface Runner {
        void run(Function kernel, int lanes, int[] arguments, MemorySegment[] buffers);
    }

    public static void interpret(
            Function kernel, int lanes, int[] arguments, MemorySegment[] buffers) {
        new Interpreter(kernel, lanes).newWorker().run(arguments, buffers);
    }

    /** Checks a back end on the test's {@link Seeds}: all lane counts, as built and optimized. */
    public static void checkSeeds(int usualRounds, Runner subject) {
        Runner optimizing =
                (kernel, lanes, arguments, buffers) ->
                        subject.run(
                                OptimizedKernelsTest.optimize(kernel), lanes, arguments, buffers);
        for (long seed : Seeds.of(usualRounds)) {
            new KernelCase(seed, 16 << seed % 3, seed % 2 == 0 ? subject : optimizing).check();
        }
    }

    /** Throws an error that shows the smallest failing kernel found, if the subject disagrees. */
    public void check() {
        RandomKernel whole = new RandomKernel(seed, lanes, new BitSet());
        if (fault(whole.kernel()) == null) {
            return;
        }
        Function smallest = shrink(whole.statements());
        throw new AssertionError(
                "seed " + seed + ", " + lanes + " lanes:\n" + Printer.print(smallest),
                fault(smallest));
    }

    private Function shrink(int statements) {
        BitSet omitted =
                Shrinker.omit(
                        statements,
                        tried -> fault(new RandomKernel(seed, lanes, tried).kernel()) != null);
        Function kernel = new RandomKernel(seed, lanes, omitted).kernel();
        Function tidy = RemoveDead.run(kernel, Simplifier.NONE);
        return fault(tidy) == null ? kernel : tidy;
    }

    /** What goes wrong when the subject runs a kernel on this seed's inputs, if anything. */
    public @Nullable Throwable fault(Function kernel) {
        int[][] expected = results(kernel, KernelCase::interpret);
        int[][] actual;
        try {
            actual = results(kernel, subject);
        } catch (RuntimeException | AssertionError thrown) {
            return thrown;
        }
        for (int slot = 0; slot < expected.length; slot++) {
            int at = Arrays.mismatch(expected[slot], actual[slot]);
            if (at >= 0) {
                return new AssertionError(
                        "word %d of buffer %d is %#x, not %#x"
                                .formatted(at, slot, actual[slot][at], expected[slot][at]));
            }
        }
        return null;
    }

    private int[][] results(Function kernel, Runner runner) {
        Choices choices = new Choices(~seed);
        int[] arguments = new int[RandomKernel.ARGUMENTS];
        Arrays.setAll(arguments, i -> (int) choices.constant(ScalarType.I32).bits());
        int[] sizes = {
            RandomAccesses.INPUT_WORDS,
            RandomAccesses.workWords(lanes),
            RandomKernel.OUTPUT_ROWS * lanes
        };
        int[][] data = {choices.words(sizes[0]), choices.words(sizes[1]), new int[sizes[2]]};
        return GuardedBuffer.after(
                data, seed, buffers -> runner.run(kernel, lanes, arguments, buffers));
    }
}
