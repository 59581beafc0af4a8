package inga.cli;

import java.math.BigDecimal;
import java.util.Arrays;

/** The figures that {@code --repeat} prints. */
final class Timing {
    static final Flag REPEAT =
            new Flag("--repeat", "N", "run N more times, and print the timings as JSON");

    private static final int MAX_REPEATS = 10_000_000;

    /** Of the first run, and then of each repeat. */
    private final long[] nanos;

    private long compileNanos;

    Timing(Arguments arguments) {
        String count = arguments.optional(REPEAT);
        nanos =
                new long
                        [1
                                + (count == null
                                        ? 0
                                        : Arguments.integer(REPEAT, count, 0, MAX_REPEATS))];
    }

    /** Counts the time since a {@link System#nanoTime} as compiling. */
    void compiledSince(long start) {
        compileNanos += System.nanoTime() - start;
    }

    /** Runs a task once, and then as often again as the flag asks. */
    void measure(Runnable task) {
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            task.run();
            nanos[i] = System.nanoTime() - start;
        }
    }

    /** Prints the figures, if there were repeats. */
    void print(Console console) {
        int repeats = nanos.length - 1;
        if (repeats > 0) {
            Arrays.sort(nanos, 1, nanos.length);
            console.out()
                    .println(
                            ("{\"compile_ms\":" + millis(compileNanos))
                                    + (",\"first_ms\":" + millis(nanos[0]))
                                    + (",\"median_ms\":" + millis(nanos[1 + repeats / 2]))
                                    + (",\"min_ms\":" + millis(nanos[1]))
                                    + "}");
        }
    }

    private static String millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).toPlainString();
    }
}
