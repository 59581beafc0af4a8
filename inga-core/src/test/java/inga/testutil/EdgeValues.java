package inga.testutil;

import inga.ir.Semantics;
import inga.types.ScalarType;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The raw bits of the values of each type at which ops tend to go wrong. */
public final class EdgeValues {
    private static final long[][] BY_TYPE = new long[ScalarType.values().length][];

    static {
        for (ScalarType type : ScalarType.values()) {
            LongStream bits = type.isFloat() ? floats(type) : integers(type);
            BY_TYPE[type.ordinal()] = bits.map(value -> value & type.mask()).distinct().toArray();
        }
    }

    private EdgeValues() {}

    /** The values, not to be modified. */
    public static long[] of(ScalarType type) {
        return BY_TYPE[type.ordinal()];
    }

    private static LongStream integers(ScalarType type) {
        long lowest = 1L << type.bits() - 1;
        return LongStream.of(
                        0,
                        1,
                        2,
                        3,
                        4,
                        5,
                        7,
                        8,
                        16,
                        24,
                        31,
                        32,
                        33,
                        63,
                        64,
                        255,
                        256,
                        1 << 24,
                        (1 << 24) + 1,
                        0x1234_5678_9ABC_DEF1L,
                        lowest,
                        lowest - 1)
                .flatMap(value -> LongStream.of(value, -value));
    }

    private static LongStream floats(ScalarType type) {
        long infinity = Semantics.floatBits(type, Double.POSITIVE_INFINITY);
        LongStream numbers =
                DoubleStream.of(
                                0,
                                0.1,
                                0.5,
                                1,
                                1.5,
                                2,
                                2.5,
                                3,
                                8,
                                32,
                                255,
                                0x1p24,
                                0x1p31,
                                0x1p32,
                                1e30,
                                Double.NaN)
                        .mapToLong(value -> Semantics.floatBits(type, value));
        return LongStream.concat(numbers, LongStream.of(1, infinity - 1, infinity))
                .flatMap(bits -> LongStream.of(bits, bits ^ 1L << type.bits() - 1));
    }
}
