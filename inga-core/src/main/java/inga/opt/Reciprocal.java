package inga.opt;

import org.jspecify.annotations.Nullable;

/**
 * The reciprocal of a divisor as a sum of two floats, such that {@code fma(x, high, x * low)} is
 * the correctly rounded quotient, as in Brisebarre, Muller and Raina, "Accelerating correctly
 * rounded floating-point division when the divisor is known in advance". Only a quotient below
 * 2^-76, where the small product underflows, may be off in its last place.
 *
 * <p>Both parts have one sign, so zeros and infinities come out right.
 */
record Reciprocal(float high, float low) {
    private static final int SIGNIFICAND_BITS = 24;
    private static final int MAX_EXPONENT = 40;

    /**
     * The two steps err by under 2^-22 of the last place. A quotient by an odd {@code d} below 2^24
     * is {@code j / 2d} of that place from a tie, for an odd {@code j}: up to this one, too near.
     */
    private static final int NEAREST = 9;

    /** Null if some quotient would be rounded wrongly, or the divisor needs no such help. */
    static @Nullable Reciprocal of(float divisor) {
        int exponent = Math.getExponent(divisor);
        long significand = (long) Math.scalb(Math.abs(divisor), SIGNIFICAND_BITS - 1 - exponent);
        if (Math.abs(exponent) > MAX_EXPONENT || Long.bitCount(significand) == 1) {
            return null;
        }
        double exact = 1.0 / Math.abs(divisor);
        float high = (float) exact > exact ? Math.nextDown((float) exact) : (float) exact;
        float sign = Math.signum(divisor);
        Reciprocal reciprocal = new Reciprocal(sign * high, sign * (float) (exact - high));
        long odd = significand >> Long.numberOfTrailingZeros(significand);
        return odd < 1 << 20 || reciprocal.roundsNearTies(divisor, odd) ? reciprocal : null;
    }

    float divide(float x) {
        return Math.fma(x, high, x * low);
    }

    /**
     * Tries each significand {@code x} for which {@code x * 2^k} is a small {@code j} modulo odd.
     */
    private boolean roundsNearTies(float divisor, long odd) {
        long inverse = 1;
        for (int k = 1; k <= SIGNIFICAND_BITS + 1; k++) {
            inverse = (inverse + (inverse & 1) * odd) / 2;
            for (int j = -NEAREST; k >= SIGNIFICAND_BITS - 4 && j <= NEAREST; j += 2) {
                for (long x = Math.floorMod(j * inverse, odd);
                        x < 1 << SIGNIFICAND_BITS;
                        x += odd) {
                    if (divide((float) x) != (float) x / divisor) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
