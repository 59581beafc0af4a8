package inga.testing;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** An EXPECT command. */
sealed interface Expectation extends Command {
    /** A check that did not hold, with a table of the values, which may be empty. */
    record Mismatch(Span span, String message, String table) {}

    /** Checks the buffers as they are now; null means that all is well. */
    @Nullable Mismatch check();

    /** How a value must relate to the expected one. */
    enum Relation {
        EQ(""),
        NE("anything but "),
        LT("less than "),
        LE("at most "),
        GT("more than "),
        GE("at least ");

        private final String phrase;

        Relation(String phrase) {
            this.phrase = phrase;
        }
    }

    /** An allowed difference: absolute, or in percent of the expected value. */
    record Tolerance(double amount, boolean percent) {
        static final Tolerance EXACT = new Tolerance(0, false);
        static final Tolerance FLOAT_DEFAULT = new Tolerance(1e-6, true);

        boolean allows(Scalar scalar, long actual, long expected) {
            double found = scalar.toDouble(actual);
            double wanted = scalar.toDouble(expected);
            if (!Double.isFinite(found) || !Double.isFinite(wanted)) {
                return Double.compare(found, wanted) == 0;
            }
            return scalar.distance(actual, expected)
                    <= (percent ? amount / 100 * Math.abs(wanted) : amount);
        }
    }

    /**
     * Listed values.
     *
     * @param view the buffer from byte {@code start} on
     * @param tolerances one for all values, or one for each component of an item
     */
    record Values(
            Buffer view,
            long start,
            Relation relation,
            List<Tolerance> tolerances,
            List<Span> words,
            long[] expected)
            implements Expectation {
        @Override
        public @Nullable Mismatch check() {
            Differences differences = Differences.find(expected.length, this::holds);
            if (differences == null) {
                return null;
            }
            int first = (int) differences.first();
            String within = tolerances.isEmpty() ? "" : " within the tolerance";
            return differences.report(
                    words.get(first),
                    view,
                    start,
                    index -> expected[(int) index],
                    relation.phrase,
                    within);
        }

        private boolean holds(long index) {
            Scalar scalar = view.type().scalar(index);
            long actual = view.get(index);
            long wanted = expected[(int) index];
            boolean equal =
                    scalar.distance(actual, wanted) == 0
                            || (actual == wanted && Double.isInfinite(scalar.toDouble(actual)));
            return switch (relation) {
                case EQ -> tolerance(index).allows(scalar, actual, wanted);
                case NE -> !tolerance(index).allows(scalar, actual, wanted);
                case LT -> scalar.less(actual, wanted);
                case LE -> scalar.less(actual, wanted) || equal;
                case GT -> scalar.less(wanted, actual);
                case GE -> scalar.less(wanted, actual) || equal;
            };
        }

        private Tolerance tolerance(long index) {
            int component = tolerances.size() == 1 ? 0 : (int) index % view.type().slots().size();
            if (component < tolerances.size()) {
                return tolerances.get(component);
            }
            return view.type().scalar(index).isFloat() ? Tolerance.FLOAT_DEFAULT : Tolerance.EXACT;
        }
    }

    /** The same bytes as another buffer. */
    record SameBytes(Span span, Buffer actual, Buffer expected) implements Expectation {
        @Override
        public @Nullable Mismatch check() {
            long offset = actual.memory().mismatch(expected.memory());
            if (offset < 0) {
                return null;
            }
            Differences differences =
                    Differences.find(
                            actual.count(), index -> actual.get(index) == expected.get(index));
            if (differences == null) {
                return new Mismatch(
                        span, "the buffers differ in their padding, at byte " + offset, "");
            }
            return differences.report(
                    span, actual, 0, expected::get, "", " as in '" + expected.name() + "'");
        }
    }

    /** A bound on the root mean square of the differences from another buffer. */
    record Rmse(Span span, Buffer actual, Buffer expected, double limit) implements Expectation {
        @Override
        public @Nullable Mismatch check() {
            double sum = 0;
            for (long i = 0; i < actual.count(); i++) {
                sum +=
                        Math.pow(
                                actual.type().scalar(i).distance(actual.get(i), expected.get(i)),
                                2);
            }
            double error = Math.sqrt(sum / (double) Math.max(actual.count(), 1));
            return error <= limit
                    ? null
                    : new Mismatch(
                            span,
                            "expected a root mean square error of at most "
                                    + limit
                                    + ", got "
                                    + error,
                            "");
        }
    }

    /** Reads what follows EXPECT. */
    static Expectation read(Span command, Words words, Names<Buffer> buffers) {
        Buffer buffer = buffers.read(words);
        if (words.at("EQ_HISTOGRAM_EMD_BUFFER")) {
            throw ScriptReader.unsupported(words.peek(), "comparing images");
        }
        String kind = words.expect("IDX", "EQ_BUFFER", "RMSE_BUFFER");
        if (kind.equals("IDX")) {
            return readValues(words, buffer);
        }
        Buffer other = ScriptReader.readLike(buffer, words, buffers);
        if (kind.equals("EQ_BUFFER")) {
            return new SameBytes(command, buffer, other);
        }
        words.expect("TOLERANCE");
        return new Rmse(command, buffer, other, Scalar.real(words.next("the tolerance")));
    }

    private static Expectation readValues(Words words, Buffer buffer) {
        long size = buffer.memory().byteSize();
        long start = words.natural("the byte offset", size);
        if (atNumber(words)) {
            throw ScriptReader.unsupported(words.peek(), "checking pixels");
        }
        List<Tolerance> tolerances = words.accept("TOLERANCE") ? readTolerances(words) : List.of();
        Relation relation =
                Relation.valueOf(
                        tolerances.isEmpty()
                                ? words.expect("EQ", "NE", "LT", "LE", "GT", "GE")
                                : words.expect("EQ"));
        List<Span> listed = new ArrayList<>();
        do {
            listed.add(words.next("a value"));
        } while (!words.atLineEnd());
        DataType type = buffer.type();
        long[] expected = new long[listed.size()];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = type.scalar(i).parse(listed.get(i));
            if (start + type.offset(i) + type.scalar(i).bytes > size) {
                throw new Refusal(
                        listed.get(i),
                        "this value lies outside the "
                                + size
                                + " bytes of '"
                                + buffer.name()
                                + "'");
            }
        }
        Buffer view = new Buffer(buffer.name(), type, buffer.memory().asSlice(start));
        return new Values(view, start, relation, tolerances, listed, expected);
    }

    private static List<Tolerance> readTolerances(Words words) {
        List<Tolerance> tolerances = new ArrayList<>();
        do {
            Span word = words.next("a tolerance");
            boolean suffixed = word.text().endsWith("%");
            double amount =
                    Scalar.real(
                            new Span(word.source(), word.start(), word.end() - (suffixed ? 1 : 0)));
            tolerances.add(new Tolerance(amount, suffixed || words.accept("%")));
        } while (atNumber(words));
        return tolerances;
    }

    private static boolean atNumber(Words words) {
        return !words.atLineEnd() && !Character.isLetter(words.peek().text().charAt(0));
    }
}
