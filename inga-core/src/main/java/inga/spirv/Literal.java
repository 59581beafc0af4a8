package inga.spirv;

import java.math.BigInteger;
import java.util.Locale;

/** A type of number, with its notation in assembly text. */
record Literal(int width, boolean isFloat, boolean signed) {
    static final Literal WORD = new Literal(32, false, false);
    static final Literal FLOAT = new Literal(32, true, false);

    private static final int MAX_LENGTH = 2000;

    boolean isSupported() {
        return width == 16 || width == 32 || width == 64 || (width == 8 && !isFloat);
    }

    /** The bits of a number; a {@link NumberFormatException} if it is malformed or too large. */
    long parse(String token) {
        String text = token.toLowerCase(Locale.ROOT);
        boolean negative = text.startsWith("-");
        String digits = negative || text.startsWith("+") ? text.substring(1) : text;
        check(!digits.isEmpty() && digits.length() < MAX_LENGTH);
        check(digits.charAt(0) == '.' || Character.isDigit(digits.charAt(0)));
        if (isFloat) {
            return (negative ? 1L << (width - 1) : 0) | magnitude(digits);
        }
        boolean hex = digits.startsWith("0x");
        int radix = hex ? 16 : digits.startsWith("0") ? 8 : 10;
        BigInteger value = new BigInteger(hex ? digits.substring(2) : digits, radix);
        check(value.signum() >= 0 && (signed || !negative));
        value = negative ? value.negate() : value;
        // Hexadecimal digits may set the sign bit.
        check(value.bitLength() <= (signed && (negative || !hex) ? width - 1 : width));
        return signed ? extend(value.longValue()) : value.longValue();
    }

    String format(long bits) {
        if (!isFloat) {
            return signed ? Long.toString(extend(bits)) : Long.toUnsignedString(bits);
        }
        double value =
                switch (width) {
                    case 16 -> Float.float16ToFloat((short) bits);
                    case 32 -> Float.intBitsToFloat((int) bits);
                    default -> Double.longBitsToDouble(bits);
                };
        if (!Double.isFinite(value)) {
            long fraction = bits << (64 - fractionBits());
            String digits = String.format("%016x", fraction).replaceFirst("0+$", "");
            return (extend(bits) < 0 ? "-0x1" : "0x1")
                    + (digits.isEmpty() ? "" : "." + digits)
                    + "p+"
                    + specialExponent();
        }
        double least = width == 32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        if (width == 16 || (value != 0 && Math.abs(value) < least)) {
            return Double.toHexString(value);
        }
        String decimal = width == 32 ? Float.toString((float) value) : Double.toString(value);
        return decimal.endsWith(".0") ? decimal.substring(0, decimal.length() - 2) : decimal;
    }

    private long magnitude(String digits) {
        check(Character.isDigit(digits.charAt(digits.length() - 1)) || digits.endsWith("."));
        long infinity = (2L * specialExponent() - 1) << fractionBits();
        int p = digits.indexOf('p');
        if (digits.startsWith("0x1")
                && p > 0
                && Integer.parseInt(digits.substring(p + 1)) == specialExponent()) {
            // Infinities and NaNs are written with the exponent after the largest.
            double significand = Double.parseDouble(digits.substring(0, p) + "p0");
            check(significand < 2);
            return infinity | (long) Math.scalb(significand - 1, fractionBits());
        }
        long bits =
                switch (width) {
                    case 16 -> halfTowardsZero(Float.parseFloat(digits));
                    case 32 -> Float.floatToRawIntBits(Float.parseFloat(digits));
                    default -> Double.doubleToRawLongBits(Double.parseDouble(digits));
                };
        check(bits < infinity);
        return bits;
    }

    /** As spirv-as rounds. */
    private static int halfTowardsZero(float value) {
        short nearest = Float.floatToFloat16(value);
        return value < 0x1p16f && Float.float16ToFloat(nearest) > value ? nearest - 1 : nearest;
    }

    private int fractionBits() {
        return width == 16 ? 10 : width == 32 ? 23 : 52;
    }

    private int specialExponent() {
        return 1 << (width - fractionBits() - 2);
    }

    private long extend(long bits) {
        return bits << (64 - width) >> (64 - width);
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw new NumberFormatException();
        }
    }

    @Override
    public String toString() {
        return (isFloat ? "a " : signed ? "a signed " : "an unsigned ")
                + width
                + (isFloat ? "-bit float" : "-bit integer");
    }
}
