package inga.testing;

import inga.source.Span;
import inga.testing.Expectation.Mismatch;

import org.jspecify.annotations.Nullable;

import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** Which of {@code count} values are wrong. */
record Differences(long first, long wrong, long count) {
    private static final int SHOWN = 8;

    static @Nullable Differences find(long count, LongPredicate holds) {
        long first = -1;
        long wrong = 0;
        for (long i = 0; i < count; i++) {
            if (!holds.test(i) && wrong++ == 0) {
                first = i;
            }
        }
        return wrong == 0 ? null : new Differences(first, wrong, count);
    }

    Mismatch report(
            Span span,
            Buffer actual,
            long start,
            LongUnaryOperator expected,
            String before,
            String after) {
        DataType type = actual.type();
        String message =
                "'%s' at byte %d: expected %s%s%s, got %s"
                        .formatted(
                                actual.name(),
                                start + type.offset(first),
                                before,
                                type.scalar(first).show(expected.applyAsLong(first)),
                                after,
                                type.scalar(first).show(actual.get(first)));
        if (count == 1) {
            return new Mismatch(span, message, "");
        }
        StringBuilder[] rows = {
            new StringBuilder("  byte    "),
            new StringBuilder("  expected"),
            new StringBuilder("  actual  ")
        };
        long from = Math.clamp(first - 2, 0, Math.max(count - SHOWN, 0));
        for (long i = from; i < Math.min(from + SHOWN, count); i++) {
            Scalar scalar = type.scalar(i);
            String[] cells = {
                Long.toString(start + type.offset(i)),
                scalar.show(expected.applyAsLong(i)),
                scalar.show(actual.get(i))
            };
            int width =
                    2 + Math.max(cells[0].length(), Math.max(cells[1].length(), cells[2].length()));
            for (int row = 0; row < rows.length; row++) {
                rows[row].repeat(' ', width - cells[row].length()).append(cells[row]);
            }
        }
        return new Mismatch(
                span,
                message + " (wrong: " + wrong + " of " + count + " values)",
                String.join("\n", rows));
    }
}
