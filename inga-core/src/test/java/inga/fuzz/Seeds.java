package inga.fuzz;

import java.util.stream.LongStream;

/**
 * The seeds of a random test. {@code -Dinga.rounds} sets how many, {@code -Dinga.seed} the first.
 */
public final class Seeds {
    private Seeds() {}

    public static long[] of(int usualRounds) {
        long first = Long.getLong("inga.seed", 0);
        return LongStream.range(first, first + Integer.getInteger("inga.rounds", usualRounds))
                .toArray();
    }
}
