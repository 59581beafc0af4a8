package inga.lower;

import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.F32;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.types.ScalarType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Random;
import java.util.stream.IntStream;

/** The approximate functions against {@link StrictMath}; docs/numerics.md lists these bounds. */
class MathTest {
    private static final int ROUNDS = 10 * Samples.ROUNDS;

    private final Random random = new Random(1);

    /** The error may be {@code absolute}, or else {@code ulps + growth * |x|} last places. */
    @ParameterizedTest
    @CsvSource({
        "SIN, -1e4, 1e4, 2.5e-7, 0, 0",
        "SIN, -1.5, 1.5, 0, 4, 0",
        "COS, -1e4, 1e4, 3e-7, 0, 0",
        "TAN, -1.5, 1.5, 0, 20, 0",
        "ASIN, -1, 1, 0, 40, 0",
        "ACOS, -1, 1, 1.2e-6, 0, 0",
        "ATAN, -1e9, 1e9, 3e-6, 0, 0",
        "ATAN, -1, 1, 0, 200, 0",
        "EXP2, -126, 127.99999, 0, 3, 0",
        "EXP, -87.3, 88.72, 0, 3, 1.3",
        "LOG2, 0, 3.4e38, 0, 5, 0",
        "LOG2, 0.5, 2, 1.5e-7, 0, 0",
        "LOG2, 2, 3.4e38, 0, 2, 0",
        "LOG2, 0, 0.5, 0, 3, 0",
        "LOG, 0.5, 2, 1.5e-7, 0, 0",
        "LOG, 2, 3.4e38, 0, 3, 0",
        "LOG, 0, 0.5, 0, 3, 0",
        "SINH, -89.4, 89.4, 0, 16, 1.3",
        "COSH, -89.4, 89.4, 0, 3, 1.3",
        "TANH, -1e9, 1e9, 0, 16, 0",
        "ASINH, -3.4e38, 3.4e38, 0, 16, 0",
        "ACOSH, 1, 3.4e38, 2e-7, 3, 0",
        "ATANH, -0.9999999, 0.9999999, 0, 16, 0",
    })
    void error(Op op, float low, float high, double absolute, double ulps, double growth) {
        Probe probe = probe(op);
        double worst = 0;
        for (int i = 0; i < ROUNDS; i++) {
            float x = sample(low, high);
            double ideal = ideal(op, x, 0);
            double allowed = (ulps + growth * Math.abs(x)) * Math.ulp((float) ideal);
            double error = Math.abs(probe.apply(x) - ideal);
            worst = Math.max(worst, error / Math.max(absolute, allowed));
        }
        assertTrue(worst <= 1, op + " errs by " + worst + " times its bound");
    }

    @ParameterizedTest
    @CsvSource({
        "SIN, 0, 0, 0",
        "SIN, 1.5707964, 0, 1",
        "SIN, Infinity, 0, NaN",
        "COS, 0, 0, 1",
        "COS, 3.1415927, 0, -1",
        "COS, -Infinity, 0, NaN",
        "TAN, 0, 0, 0",
        "ASIN, 0, 0, 0",
        "ASIN, -1, 0, -1.5707964",
        "ASIN, 1.1, 0, NaN",
        "ACOS, 1, 0, 0",
        "ACOS, 0, 0, 1.5707964",
        "ACOS, -1, 0, 3.1415927",
        "ACOS, -2, 0, NaN",
        "ATAN, 0, 0, 0",
        "ATAN, 1, 0, 0.7853982",
        "ATAN, -Infinity, 0, -1.5707964",
        "ATAN2, 0, 0, 0",
        "ATAN2, 0, -1, 3.1415927",
        "ATAN2, -0.0, -1, -3.1415927",
        "ATAN2, 3, 0, 1.5707964",
        "ATAN2, 1, Infinity, 0",
        "ATAN2, 1e-44, 1e-44, 0.7853982",
        "ATAN2, 0, NaN, NaN",
        "ATAN2, NaN, 0, NaN",
        "EXP, 0, 0, 1",
        "EXP, 89, 0, Infinity",
        "EXP, -200, 0, 0",
        "EXP, -Infinity, 0, 0",
        "EXP2, 128, 0, Infinity",
        "EXP2, 1e30, 0, Infinity",
        "EXP2, -1e-30, 0, 1",
        "LOG, 1, 0, 0",
        "LOG, 0, 0, -Infinity",
        "LOG, -0.0, 0, -Infinity",
        "LOG, -1, 0, NaN",
        "LOG2, Infinity, 0, Infinity",
        "LOG2, -Infinity, 0, NaN",
        "POW, 7.3, 0, 1",
        "POW, 0, 0, 1",
        "POW, 1, 1e30, 1",
        "POW, 0, 1e-5, 0",
        "POW, 0, 40, 0",
        "POW, 0, -1, Infinity",
        "POW, 2, 10, 1024",
        "POW, -2, 3, 8",
        "POW, 0.25, 0.5, 0.5",
        "POW, Infinity, 0.1, Infinity",
        "POW, Infinity, -1, 0",
        "POW, 0.5, Infinity, 0",
        "POW, 2, NaN, NaN",
        "SINH, 0, 0, 0",
        "SINH, -Infinity, 0, -Infinity",
        "COSH, 0, 0, 1",
        "COSH, -100, 0, Infinity",
        "TANH, 0, 0, 0",
        "TANH, 20, 0, 1",
        "TANH, -1e30, 0, -1",
        "TANH, Infinity, 0, 1",
        "ASINH, 0, 0, 0",
        "ASINH, -Infinity, 0, -Infinity",
        "ACOSH, 1, 0, 0",
        "ACOSH, -1e9, 0, NaN",
        "ATANH, 0, 0, 0",
        "ATANH, 1, 0, Infinity",
        "ATANH, -1, 0, -Infinity",
        "ATANH, 2, 0, NaN",
    })
    void exact(Op op, float x, float y, float expected) {
        assertEquals(expected, probe(op).apply(x, y));
    }

    /** Back ends make different NaNs, so none may turn into a number. */
    @ParameterizedTest
    @EnumSource(from = "SIN", to = "POW")
    void everyNanStaysOne(Op op) {
        for (int bits : new int[] {0x7FC0_0000, 0xFFC0_0000, 0x7F80_0001, -1}) {
            assertEquals(Float.NaN, probe(op).apply(Float.intBitsToFloat(bits), 1.25f));
        }
    }

    @Test
    void powersOfTwoAreExact() {
        Probe exp2 = probe(Op.EXP2);
        Probe log2 = probe(Op.LOG2);
        for (int n = -149; n < 128; n++) {
            assertEquals(n < -126 ? 0 : Math.scalb(1f, n), exp2.apply((float) n));
            assertEquals((float) n, log2.apply(Math.scalb(1f, n)));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIN", "COS"})
    void wavesStayBoundedAndVaried(Op op) {
        Probe probe = probe(op);
        float peak = op == Op.SIN ? 1.5707964f : 3.1415927f;
        for (int i = 0; i < ROUNDS; i++) {
            float x = i % 2 == 0 ? sample(-3.4e38f, 3.4e38f) : sample(peak - 1e-3f, peak + 1e-3f);
            assertTrue(Math.abs(probe.apply(x)) <= 1, "at " + x);
        }
        for (float size : new float[] {1e6f, 1e8f, 1e10f}) {
            long distinct =
                    IntStream.range(0, 1000)
                            .mapToObj(i -> probe.apply(sample(size, 2 * size)))
                            .distinct()
                            .count();
            assertTrue(distinct > 900, distinct + " values near " + size);
        }
    }

    @Test
    void angleOfAnyPoint() {
        Probe probe = probe(Op.ATAN2);
        for (int i = 0; i < ROUNDS; i++) {
            float y = sample(-1e3f, 1e3f);
            float x = sample(-1e3f, 1e3f);
            assertEquals(StrictMath.atan2(y, x), probe.apply(y, x), 3e-6);
        }
    }

    @Test
    void anyPower() {
        Probe probe = probe(Op.POW);
        for (int i = 0; i < ROUNDS; i++) {
            checkPower(probe, sample(Float.MIN_NORMAL, 100), sample(-40, 40));
        }
    }

    @ParameterizedTest
    @ValueSource(
            floats = {
                0, 1, 2, 3, 5, 0.5f, 1.5f, -1, -0.5f, -2, 32, 127.5f, 129, 2.2f, 0.4545f, 1.26f,
                0.98f, 1.1f, 1e-6f, -0.3f
            })
    void constantPower(float y) {
        Probe probe = new Probe(Op.POW, F32, F32, Constant.f32(y));
        for (int i = 0; i < Samples.ROUNDS; i++) {
            checkPower(probe, random.nextFloat(-4, 4), y);
            checkPower(probe, sample(Float.MIN_NORMAL, Float.MAX_VALUE), y);
        }
        for (float x : new float[] {0, -0f, 1, Float.POSITIVE_INFINITY, Float.NaN}) {
            assertEquals((float) ideal(Op.POW, x, y), probe.apply(x), x + " ^ " + y);
        }
    }

    @Test
    void halvesAreWithinOnePlace() {
        Probe probe = new Probe(Op.EXP, F16, F16);
        for (int half = 0; half < 0x10000; half += 7) {
            long ideal = Semantics.eval(Op.EXP, F16, F16, half, 0, 0);
            long actual = probe.run(half);
            assertTrue(Samples.same(F16, ideal, actual) || Math.abs(ideal - actual) == 1);
        }
    }

    /** Shaders spend much of their time here, so growth should be a decision. */
    @ParameterizedTest
    @CsvSource({"SIN, 14", "COS, 13", "EXP2, 13", "EXP, 14", "LOG2, 24", "POW, 33", "ATAN2, 22"})
    void instructions(Op op, int count) {
        assertEquals(count, probe(op).size());
    }

    private static void checkPower(Probe probe, float x, float y) {
        double ideal = ideal(Op.POW, x, y);
        if (ideal > 1e-37 && ideal < 1e38) {
            double ulps = 3 + Math.abs(y) + 4 * Math.abs(Math.log(ideal));
            assertEquals(ideal, probe.apply(x, y), ulps * Math.ulp((float) ideal), x + " ^ " + y);
        }
    }

    private static double ideal(Op op, float x, float y) {
        ScalarType wide = ScalarType.F64;
        long first = Double.doubleToRawLongBits(x);
        long second = Double.doubleToRawLongBits(y);
        return Double.longBitsToDouble(Semantics.eval(op, wide, wide, first, second, 0));
    }

    private static Probe probe(Op op) {
        return op.signature().arity() == 1 ? new Probe(op, F32, F32) : new Probe(op, F32, F32, F32);
    }

    /** Evenly in the range, evenly among its floats, or near 1, where formulas change. */
    private float sample(float low, float high) {
        float x =
                switch (random.nextInt(3)) {
                    case 0 -> Float.intBitsToFloat(random.nextInt());
                    case 1 -> (float) (random.nextGaussian() * 2);
                    default -> Float.NaN;
                };
        return x > low && x < high ? x : (float) random.nextDouble(low, high);
    }
}
