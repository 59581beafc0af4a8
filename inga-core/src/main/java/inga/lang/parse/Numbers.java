package inga.lang.parse;

import inga.ir.Constant;
import inga.lang.check.Context;
import inga.lang.dialect.Feature;
import inga.lang.syntax.Token;
import inga.lang.tree.Expr;
import inga.source.Span;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.Locale;

/** Reads integer and floating-point literals. */
final class Numbers {
    private final Context context;

    Numbers(Context context) {
        this.context = context;
    }

    Expr literal(Token token) {
        String text = token.text().toLowerCase(Locale.ROOT);
        boolean hex = text.startsWith("0x");
        int radix = hex ? 16 : 10;
        int start = hex ? 2 : 0;
        int whole = skipDigits(text, start, radix);
        int end = !hex && text.startsWith(".", whole) ? skipDigits(text, whole + 1, 10) : whole;
        if (!hex && text.startsWith("e", end)) {
            int digits =
                    end + (text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? 2 : 1);
            int after = skipDigits(text, digits, 10);
            end = after > digits ? after : end;
        }
        boolean real = end > whole;
        ScalarType type = real ? floatType(text.substring(end)) : integerType(text.substring(end));
        if (type == null || end == start) {
            return context.poison(token.span(), token.describe() + " is not a number");
        }
        Feature needed = end == text.length() ? null : feature(type);
        if (needed != null && !context.require(needed, token.span())) {
            return new Expr.Poison(token.span());
        }
        String digits = text.substring(start, end);
        return real
                ? real(digits, type, token.span())
                : integer(digits, !hex && digits.startsWith("0") ? 8 : radix, type, token);
    }

    private static int skipDigits(String text, int from, int radix) {
        int end = from;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        return end;
    }

    private static @Nullable ScalarType floatType(String suffix) {
        return switch (suffix) {
            case "", "f" -> ScalarType.F32;
            case "lf" -> ScalarType.F64;
            case "hf" -> ScalarType.F16;
            default -> null;
        };
    }

    private static @Nullable ScalarType integerType(String suffix) {
        return switch (suffix) {
            case "" -> ScalarType.I32;
            case "u" -> ScalarType.U32;
            case "l" -> ScalarType.I64;
            case "ul" -> ScalarType.U64;
            case "s" -> ScalarType.I16;
            case "us" -> ScalarType.U16;
            default -> null;
        };
    }

    /** What a suffix that gives this type needs. */
    private static Feature feature(ScalarType type) {
        return switch (type) {
            case F16 -> Feature.FLOAT16;
            case F32 -> Feature.FLOAT_SUFFIX;
            case F64 -> Feature.DOUBLE;
            case I16, U16 -> Feature.INT16;
            case I64, U64 -> Feature.INT64;
            default -> Feature.UNSIGNED_LITERALS;
        };
    }

    private Expr real(String digits, ScalarType type, Span span) {
        // Going through a double would round a float twice.
        double value =
                type == ScalarType.F32 ? Float.parseFloat(digits) : Double.parseDouble(digits);
        if (Double.isInfinite(value) && context.dialect.isSksl()) {
            return context.poison(span, "this number is too large for a 'float'");
        }
        return new Expr.Literal(Constant.ofFloat(type, value), 0, context.dialect.isSksl(), span);
    }

    private Expr integer(String digits, int radix, ScalarType type, Token token) {
        long value = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = Character.digit(digits.charAt(i), radix);
            if (digit < 0) {
                return context.poison(
                        token.span(),
                        token.describe() + " starts with 0, but is not an octal number");
            }
            if (Long.compareUnsigned(value, Long.divideUnsigned(type.mask() - digit, radix)) > 0) {
                return context.poison(
                        token.span(), "this integer does not fit in " + type.bits() + " bits");
            }
            value = value * radix + digit;
        }
        return context.dialect.isSksl()
                ? Expr.Literal.untyped(value, token.span())
                : new Expr.Literal(Constant.of(type, value), token.span());
    }
}
