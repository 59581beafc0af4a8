package inga.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.fuzz.Seeds;
import inga.testutil.EdgeValues;
import inga.types.ScalarType;

import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The emulation gives the bits of {@link Math#fma}. */
class FmaTest {
    private static void check(double x, double y, double z) {
        assertEquals(Math.fma(x, y, z), Fma.emulate(x, y, z), () -> x + " * " + y + " + " + z);
        float a = (float) x;
        float b = (float) y;
        float c = (float) z;
        assertEquals(Math.fma(a, b, c), Fma.emulate(a, b, c), () -> a + " * " + b + " + " + c);
    }

    @Test
    void onEdgeValues() {
        for (ScalarType type : new ScalarType[] {ScalarType.F32, ScalarType.F64}) {
            double[] values =
                    Arrays.stream(EdgeValues.of(type))
                            .mapToDouble(bits -> Semantics.floatValue(type, bits))
                            .toArray();
            for (double x : values) {
                for (double y : values) {
                    for (double z : values) {
                        check(x, y, z);
                    }
                }
            }
        }
    }

    @Test
    void nearTiesAndCancellations() {
        for (long seed : Seeds.of(100)) {
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 0; i < 5000; i++) {
                double x = sparse(random, random.nextInt(-80, 70));
                double y = sparse(random, random.nextInt(-80, 70));
                check(x, y, sparse(random, Math.getExponent(x * y) + random.nextInt(-110, 56)));
                check(x, y, -x * y);
            }
        }
    }

    /** Few bits, or long runs of them, are what puts a sum on or beside a tie. */
    private static double sparse(SplittableRandom random, int exponent) {
        double value = random.nextInt(4) == 0 ? 1 + random.nextDouble() : 1;
        int bits = random.nextBoolean() ? 24 : 53;
        for (int i = random.nextInt(3); i > 0; i--) {
            value += Math.scalb(random.nextBoolean() ? 1.0 : -1.0, -random.nextInt(bits));
        }
        return Math.scalb(random.nextBoolean() ? value : -value, exponent);
    }
}
