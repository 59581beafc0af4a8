package inga.testing;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;

/** A kind of number in a buffer. Values are passed as their bits, extended to 64 as the kind is. */
enum Scalar {
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    UINT8(1),
    UINT16(2),
    UINT32(4),
    UINT64(8),
    FLOAT16(2),
    FLOAT(4),
    DOUBLE(8);

    private static final Pattern HEX = Pattern.compile("[+-]?0[xX]\\p{XDigit}{1,16}");
    private static final Pattern DECIMAL =
            Pattern.compile(
                    "[+-]?(\\d{1,400}(\\.\\d{0,1100})?|\\.\\d{1,1100})([eE][+-]?\\d{1,3})?");

    final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    static @Nullable Scalar named(String name) {
        for (Scalar scalar : values()) {
            if (scalar.toString().equals(name)) {
                return scalar;
            }
        }
        return null;
    }

    boolean isFloat() {
        return compareTo(FLOAT16) >= 0;
    }

    private boolean isSigned() {
        return compareTo(INT64) <= 0;
    }

    /** Reads a literal. An integer may be written signed or unsigned; hexadecimal is not bits. */
    long parse(Span word) {
        if (isFloat()) {
            return fromDouble(real(word));
        }
        BigDecimal number = number(word);
        BigInteger whole = number.toBigInteger();
        if (number.compareTo(new BigDecimal(whole)) != 0) {
            throw new Refusal(word, "expected a whole number, found '" + word.text() + "'");
        }
        if (whole.bitLength() > 8 * bytes - (whole.signum() < 0 ? 1 : 0)) {
            throw new Refusal(word, word.text() + " does not fit in " + this);
        }
        return extend(whole.longValue());
    }

    /** Reads a literal that is put in a buffer. */
    long parseData(Span word) {
        return isFloat() ? toData(real(word)) : parse(word);
    }

    /** Amber cuts 16-bit data towards zero, and the expected values of scripts count on that. */
    long toData(double value) {
        long bits = fromDouble(value);
        return this == FLOAT16 && Math.abs(toDouble(bits)) > Math.abs((float) value)
                ? bits - 1
                : bits;
    }

    static double real(Span word) {
        return switch (word.text().toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            default ->
                    Math.copySign(number(word).doubleValue(), word.text().startsWith("-") ? -1 : 1);
        };
    }

    private static BigDecimal number(Span word) {
        String text = word.text();
        if (HEX.matcher(text).matches()) {
            return new BigDecimal(new BigInteger(text.replace("0x", "").replace("0X", ""), 16));
        }
        if (!DECIMAL.matcher(text).matches()) {
            throw new Refusal(word, "expected a number, found '" + text + "'");
        }
        return new BigDecimal(text);
    }

    private long fromDouble(double value) {
        return extend(
                switch (this) {
                    case FLOAT16 -> Float.floatToFloat16((float) value);
                    case FLOAT -> Float.floatToRawIntBits((float) value);
                    default -> Double.doubleToRawLongBits(value);
                });
    }

    double toDouble(long bits) {
        return switch (this) {
            case FLOAT16 -> Float.float16ToFloat((short) bits);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case UINT64 -> bits < 0 ? bits + 0x1p64 : (double) bits;
            default -> (double) bits;
        };
    }

    /** Whether {@code left < right}, which is false for a NaN. */
    boolean less(long left, long right) {
        if (isFloat()) {
            return toDouble(left) < toDouble(right);
        }
        return isSigned() ? left < right : Long.compareUnsigned(left, right) < 0;
    }

    /** How far apart two values are; exact in being zero or not, for 64-bit integers too. */
    double distance(long left, long right) {
        if (isFloat()) {
            return Math.abs(toDouble(left) - toDouble(right));
        }
        return UINT64.toDouble(less(left, right) ? right - left : left - right);
    }

    String show(long bits) {
        return switch (this) {
            case FLOAT16, FLOAT -> Float.toString((float) toDouble(bits));
            case DOUBLE -> Double.toString(toDouble(bits));
            case UINT64 -> Long.toUnsignedString(bits);
            default -> Long.toString(bits);
        };
    }

    long load(MemorySegment memory, long offset) {
        return extend(
                switch (bytes) {
                    case 1 -> memory.get(JAVA_BYTE, offset);
                    case 2 -> memory.get(JAVA_SHORT_UNALIGNED, offset);
                    case 4 -> memory.get(JAVA_INT_UNALIGNED, offset);
                    default -> memory.get(JAVA_LONG_UNALIGNED, offset);
                });
    }

    void store(MemorySegment memory, long offset, long bits) {
        switch (bytes) {
            case 1 -> memory.set(JAVA_BYTE, offset, (byte) bits);
            case 2 -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
            case 4 -> memory.set(JAVA_INT_UNALIGNED, offset, (int) bits);
            default -> memory.set(JAVA_LONG_UNALIGNED, offset, bits);
        }
    }

    private long extend(long bits) {
        int unused = Long.SIZE - 8 * bytes;
        return isSigned() ? bits << unused >> unused : bits << unused >>> unused;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
