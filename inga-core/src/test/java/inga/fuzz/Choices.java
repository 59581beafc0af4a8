package inga.fuzz;

import inga.ir.Constant;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The random numbers of a {@link RandomKernel}, and the values that it can choose from. */
final class Choices {
    private static final int[] INTEGERS = {
        0,
        1,
        -1,
        2,
        3,
        4,
        7,
        8,
        16,
        31,
        32,
        255,
        256,
        -256,
        0xFFFF,
        1 << 24,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE
    };

    private static final double[] FLOATS = {
        0,
        -0.0,
        1,
        -1,
        0.5,
        -0.5,
        2,
        1.5,
        2.5,
        0.1,
        255,
        0x1p24,
        0x1p31,
        -0x1p31,
        1e30,
        1e-40,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private record Entry(Value value, boolean uniform) {}

    private final SplittableRandom random;
    private final List<Entry> pool = new ArrayList<>();

    Choices(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    <T> T among(List<T> options) {
        return options.get(below(options.size()));
    }

    Constant constant(ScalarType type) {
        if (type.isFloat()) {
            return Constant.ofFloat(
                    type, oneIn(3) ? FLOATS[below(FLOATS.length)] : random.nextDouble(-8, 8));
        }
        return Constant.of(
                type,
                oneIn(4)
                        ? random.nextInt()
                        : oneIn(2) ? below(12) : INTEGERS[below(INTEGERS.length)]);
    }

    /** The bits of interesting integers and floats. */
    int[] words(int count) {
        int[] words = new int[count];
        for (int i = 0; i < count; i++) {
            words[i] = (int) constant(oneIn(2) ? ScalarType.F32 : ScalarType.I32).bits();
        }
        return words;
    }

    /** Offers a value to later choices. One that is called uniform should be so, but need not. */
    void add(Value value, boolean uniform) {
        pool.add(new Entry(value, uniform));
    }

    /** A visible value, more often a recent one, or a constant. */
    Value value(ScalarType type, boolean uniform) {
        Constant constant = constant(type);
        if (oneIn(type == ScalarType.BOOL ? 40 : 7)) {
            return constant;
        }
        int from = oneIn(2) ? below(pool.size()) : Math.max(pool.size() - 1 - below(4), 0);
        for (int i = from; i >= 0; i--) {
            Entry entry = pool.get(i);
            if (entry.value.type() == type && (entry.uniform || !uniform)) {
                return entry.value;
            }
        }
        return constant;
    }

    Value value(ScalarType type) {
        return value(type, oneIn(5));
    }

    int mark() {
        return pool.size();
    }

    /** Withdraws and gives the values that were added since a mark. */
    List<Value> release(int mark) {
        List<Entry> added = pool.subList(mark, pool.size());
        List<Value> values = added.stream().map(Entry::value).toList();
        added.clear();
        return values;
    }
}
