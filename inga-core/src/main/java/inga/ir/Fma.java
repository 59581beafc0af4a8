package inga.ir;

/**
 * A multiplication and an addition that round once. Without the CPU's instruction, {@link Math#fma}
 * is hundreds of times slower than the exact emulation here, which rounds an inner sum to odd as in
 * Boldo and Melquiond, "Emulation of a FMA and correctly rounded sums" (2008).
 */
public final class Fma {
    private Fma() {}

    /** Both ways give the same bits, and the JDK does not say which is quicker: so try them. */
    private static final class Probe {
        static final boolean IN_HARDWARE = quickest(true) <= quickest(false);

        private static long quickest(boolean library) {
            long best = Long.MAX_VALUE;
            float x = 0.1f;
            for (int trial = 0; trial < 5; trial++) {
                long start = System.nanoTime();
                for (int i = 0; i < 16; i++) {
                    x = library ? Math.fma(x, 0.7f, 0.3f) : emulate(x, 0.7f, 0.3f);
                }
                best = Math.min(best, System.nanoTime() - start);
            }
            return best;
        }
    }

    /** Whether {@link Math#fma} is quicker than {@link #emulate}. */
    public static boolean inHardware() {
        return Probe.IN_HARDWARE;
    }

    public static float emulate(float x, float y, float z) {
        // The product is exact in a double.
        return (float) sumToOdd((double) x * y, z);
    }

    public static double emulate(double x, double y, double z) {
        double product = x * y;
        if (x == 0 || y == 0 || !Double.isFinite(x) || !Double.isFinite(y)) {
            return product + z;
        }
        if (!isModerate(x) || !isModerate(y) || !(z == 0 || isModerate(z))) {
            return Math.fma(x, y, z);
        }
        double xHigh = upperHalf(x);
        double yHigh = upperHalf(y);
        double xLow = x - xHigh;
        double yLow = y - yHigh;
        double productError = xHigh * yHigh - product + xHigh * yLow + xLow * yHigh + xLow * yLow;
        double sum = product + z;
        return sum + sumToOdd(sumError(product, z, sum), productError);
    }

    /** So that no step overflows, or loses bits to underflow. */
    private static boolean isModerate(double x) {
        return Math.abs(Math.getExponent(x)) < 450;
    }

    /** Veltkamp's split, after which products of halves are exact. */
    private static double upperHalf(double x) {
        double scaled = x * (0x1p27 + 1);
        return scaled - (scaled - x);
    }

    /** Knuth's exact error of a rounded sum. */
    private static double sumError(double a, double b, double sum) {
        double bPart = sum - a;
        return (a - (sum - bPart)) + (b - bPart);
    }

    /** The sum if it is exact, or else its neighbour whose last bit is set. */
    private static double sumToOdd(double a, double b) {
        double sum = a + b;
        double error = sumError(a, b, sum);
        if (error == 0 || Double.isNaN(error)) {
            return sum;
        }
        long bits = Double.doubleToRawLongBits(sum);
        long tooFar = (bits ^ Double.doubleToRawLongBits(error)) >>> 63;
        return Double.longBitsToDouble(bits - tooFar | 1);
    }
}
