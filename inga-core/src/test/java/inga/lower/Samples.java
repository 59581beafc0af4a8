package inga.lower;

import inga.ir.Semantics;
import inga.types.ScalarType;

import java.util.Random;

/** Raw bits of scalars that favour the values where arithmetic goes wrong. */
final class Samples {
    static final int ROUNDS = Integer.getInteger("inga.rounds", 1500);

    private static final double[] EDGES = {
        0,
        0.5,
        1,
        1.5,
        2.5,
        65504,
        65520,
        0x1p-14,
        0x1p-24,
        0x1p-25,
        0x1p-126,
        0x1p-149,
        Double.MIN_VALUE,
        Float.MAX_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private final Random random = new Random(1);

    long next(ScalarType type) {
        return (type.isFloat() ? floating(type) : integer(type.bits())) & type.mask();
    }

    /** Whether two results agree, as any two NaNs do. */
    static boolean same(ScalarType type, long x, long y) {
        return x == y
                || (type.isFloat()
                        && Double.isNaN(Semantics.floatValue(type, x))
                        && Double.isNaN(Semantics.floatValue(type, y)));
    }

    private long integer(int bits) {
        long near = random.nextInt(3) - 1L;
        long size =
                switch (random.nextInt(5)) {
                    case 0 -> near;
                    case 1 -> (1L << random.nextInt(bits)) + near;
                    case 2 -> random.nextLong() >>> 64 - bits + random.nextInt(bits);
                    // Beside a tie of the conversion to 24 bits.
                    case 3 -> (random.nextLong(1 << 24, 1 << 25) << random.nextInt(40)) + near;
                    default -> random.nextLong();
                };
        return random.nextInt(4) == 0 ? -size : size;
    }

    private long floating(ScalarType type) {
        long size =
                switch (random.nextInt(5)) {
                    case 0 -> Semantics.floatBits(type, EDGES[random.nextInt(EDGES.length)]);
                    case 1 ->
                            Semantics.floatBits(type, Math.scalb(1.0, random.nextInt(66)))
                                    + random.nextInt(3)
                                    - 1;
                    case 2 -> Semantics.floatBits(type, random.nextDouble(4));
                    case 3 ->
                            Semantics.floatBits(
                                    type, Math.scalb(random.nextDouble(), random.nextInt(-30, 70)));
                    default -> random.nextLong();
                };
        return size ^ (random.nextBoolean() ? 1L << type.bits() - 1 : 0);
    }
}
