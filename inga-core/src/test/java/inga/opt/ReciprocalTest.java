package inga.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import inga.fuzz.Seeds;

import org.junit.jupiter.api.Test;

import java.util.SplittableRandom;

/** Compares with the processor's division, for every significand of the dividend. */
class ReciprocalTest {
    private static void assertDivides(float divisor, Reciprocal reciprocal) {
        for (float x = 1; x < 2; x = Math.nextUp(x)) {
            if (reciprocal.divide(x) != x / divisor) {
                assertEquals(x / divisor, reciprocal.divide(x), x + " / " + divisor);
            }
        }
        for (float x :
                new float[] {0, -0f, 1e-10f, Float.MAX_VALUE, Float.NEGATIVE_INFINITY, Float.NaN}) {
            assertEquals(x / divisor, reciprocal.divide(x), x + " / " + divisor);
        }
    }

    @Test
    void commonDivisorsHaveOne() {
        for (float divisor : new float[] {3, -41, 255, 289, 1.6f, (1 << 20) - 1}) {
            Reciprocal reciprocal = Reciprocal.of(divisor);
            assertNotNull(reciprocal);
            assertDivides(divisor, reciprocal);
        }
    }

    @Test
    void whateverIsOfferedIsRight() {
        for (long seed : Seeds.of(12)) {
            float divisor = (float) Math.exp(new SplittableRandom(seed).nextDouble(-20, 20));
            Reciprocal reciprocal = Reciprocal.of(divisor);
            if (reciprocal != null) {
                assertDivides(divisor, reciprocal);
            }
        }
    }

    @Test
    void extremeDivisorsHaveNone() {
        for (float divisor :
                new float[] {0, 4, 1e-30f, 1e30f, Float.POSITIVE_INFINITY, Float.NaN}) {
            assertNull(Reciprocal.of(divisor));
        }
    }
}
