package inga.ir;

import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.types.ScalarType;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.math.BigInteger;
import java.util.Map;
import java.util.Random;

/** The meaning of the ops against {@link BigInteger}, Java's own floats, and worked values. */
class SemanticsTest {
    private static final int ROUNDS = Integer.getInteger("inga.rounds", 1000);

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(names = {"I8", "I16", "I32", "I64"})
    void integers(ScalarType type) {
        int width = type.bits();
        for (int round = 0; round < ROUNDS; round++) {
            long a = random.nextLong() >> random.nextInt(64) & type.mask();
            long b = (random.nextLong() >> random.nextInt(64) | 1L << round % width) & type.mask();
            BigInteger u = new BigInteger(Long.toUnsignedString(a));
            BigInteger v = new BigInteger(Long.toUnsignedString(b));
            BigInteger x = signed(u, width);
            BigInteger y = signed(v, width);
            int count = v.mod(BigInteger.valueOf(width)).intValue();
            BigInteger modulo = y.signum() > 0 ? x.mod(y) : x.negate().mod(y.negate()).negate();
            Map.ofEntries(
                            Map.entry(Op.IADD, x.add(y)),
                            Map.entry(Op.ISUB, x.subtract(y)),
                            Map.entry(Op.IMUL, x.multiply(y)),
                            Map.entry(Op.SMUL_HIGH, x.multiply(y).shiftRight(width)),
                            Map.entry(Op.UMUL_HIGH, u.multiply(v).shiftRight(width)),
                            Map.entry(Op.INEG, x.negate()),
                            Map.entry(Op.IABS, x.abs()),
                            Map.entry(Op.SMIN, x.min(y)),
                            Map.entry(Op.SMAX, x.max(y)),
                            Map.entry(Op.UMIN, u.min(v)),
                            Map.entry(Op.UMAX, u.max(v)),
                            Map.entry(Op.SHL, u.shiftLeft(count)),
                            Map.entry(Op.USHR, u.shiftRight(count)),
                            Map.entry(Op.SSHR, x.shiftRight(count)),
                            Map.entry(Op.SDIV, x.divide(y)),
                            Map.entry(Op.UDIV, u.divide(v)),
                            Map.entry(Op.SREM, x.remainder(y)),
                            Map.entry(Op.UREM, u.remainder(v)),
                            Map.entry(Op.SMOD, modulo),
                            Map.entry(Op.SLT, bool(x.compareTo(y) < 0)),
                            Map.entry(Op.SLE, bool(x.compareTo(y) <= 0)),
                            Map.entry(Op.ULT, bool(u.compareTo(v) < 0)),
                            Map.entry(Op.ULE, bool(u.compareTo(v) <= 0)),
                            Map.entry(Op.BIT_COUNT, BigInteger.valueOf(u.bitCount())),
                            Map.entry(Op.FIND_LSB, BigInteger.valueOf(u.getLowestSetBit())),
                            Map.entry(Op.FIND_UMSB, BigInteger.valueOf(u.bitLength() - 1)),
                            Map.entry(Op.FIND_SMSB, BigInteger.valueOf(x.bitLength() - 1)))
                    .forEach(
                            (op, expected) ->
                                    assertEquals(
                                            expected.longValue() & type.mask(),
                                            Semantics.eval(op, type, type, a, b, 0),
                                            x + " " + op + " " + y));
            assertEquals(x.floatValue(), (float) number(Op.S_TO_F, F32, type, a, 0));
            assertEquals(u.floatValue(), (float) number(Op.U_TO_F, F32, type, a, 0));
            assertEquals(u.doubleValue(), number(Op.U_TO_F, F64, type, a, 0));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FADD", "FSUB", "FMUL", "FDIV"})
    void floats(Op op) {
        for (int round = 0; round < ROUNDS; round++) {
            int a = random.nextInt();
            int b = round % 2 == 0 ? random.nextInt() : a ^ random.nextInt(1 << 27);
            float x = Float.intBitsToFloat(a);
            float y = Float.intBitsToFloat(b);
            float expected =
                    switch (op) {
                        case FADD -> x + y;
                        case FSUB -> x - y;
                        case FMUL -> x * y;
                        default -> x / y;
                    };
            assertEquals(expected, (float) number(op, F32, F32, a & F32.mask(), b & F32.mask()));
        }
    }

    /** The results that the languages leave open and docs/numerics.md defines. */
    @ParameterizedTest
    @CsvSource({
        "SDIV, I32, I32, 7, 0, -1",
        "UDIV, I8, I8, 7, 0, -1",
        "SREM, I32, I32, -7, 0, -7",
        "SMOD, I64, I64, -7, 0, -7",
        "UREM, I32, I32, 7, 0, 7",
        "SDIV, I32, I32, -2147483648, -1, -2147483648",
        "SHL, I32, I32, 1, 33, 2",
        "BIT_REVERSE, I8, I8, 3, 0, -64",
        "F_TO_S, I32, F32, 3e9, 0, -2147483648",
        "F_TO_S, I32, F32, NaN, 0, -2147483648",
        "F_TO_S, I8, F32, -1.9, 0, -1",
        "F_TO_U, I32, F32, -1.5, 0, 0",
        "F_TO_U, I32, F32, 5e9, 0, -1",
        "F_TO_U, I64, F64, NaN, 0, 0",
        "FMIN, F32, F32, NaN, 1, 1",
        "FMAX, F32, F32, 1, NaN, 1",
        "FMIN, F32, F32, -0.0, 0, 0",
        "FMAX, F32, F32, 0, -0.0, -0.0",
        "ROUND_EVEN, F32, F32, 2.5, 0, 2",
        "POW, F32, F32, -2, 3, 8",
        "FADD, F16, F16, 2048, 1, 2048",
    })
    void defined(Op op, ScalarType result, ScalarType from, double x, double y, double expected) {
        assertEquals(
                bits(result, expected),
                Semantics.eval(op, result, from, bits(from, x), bits(from, y), 0));
    }

    private static long bits(ScalarType type, double number) {
        return type.isFloat() ? Semantics.floatBits(type, number) : (long) number & type.mask();
    }

    private static double number(Op op, ScalarType result, ScalarType from, long a, long b) {
        return Semantics.floatValue(result, Semantics.eval(op, result, from, a, b, 0));
    }

    private static BigInteger signed(BigInteger bits, int width) {
        return bits.testBit(width - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(width)) : bits;
    }

    private static BigInteger bool(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
