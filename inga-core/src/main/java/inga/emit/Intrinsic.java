package inga.emit;

import static inga.emit.Since.ALWAYS;
import static inga.emit.Since.ES3;
import static inga.emit.Since.GL400;
import static inga.emit.Since.GLSL_ES3;

import inga.ir.Op;

import org.jspecify.annotations.Nullable;

/**
 * The built-in function that an op is written as.
 *
 * @param fallback for a target without it, statements that compute it for scalars a, b and c
 */
record Intrinsic(String name, Since since, @Nullable String fallback) {
    private static final String MIN = "return a < b ? a : b;";
    private static final String MAX = "return a < b ? b : a;";
    private static final String CLAMP = "return a < b ? b : c < a ? c : a;";
    private static final String ROUND =
            "float r = floor(a); float f = a - r;"
                    + " return f > 0.5 || f == 0.5 && mod(r, 2.0) != 0.0 ? r + 1.0 : r;";

    /** Null if the op is not a plain call. */
    static @Nullable Intrinsic of(Op op) {
        String own = op.toString();
        return switch (op) {
            case SQRT,
                    FLOOR,
                    CEIL,
                    SIN,
                    COS,
                    TAN,
                    ASIN,
                    ACOS,
                    ATAN,
                    EXP,
                    EXP2,
                    LOG,
                    LOG2,
                    POW,
                    FRACT,
                    MIX,
                    STEP,
                    SMOOTHSTEP,
                    RADIANS,
                    DEGREES,
                    ANY,
                    ALL,
                    DOT,
                    CROSS,
                    LENGTH,
                    DISTANCE,
                    NORMALIZE,
                    REFLECT,
                    REFRACT ->
                    plain(own, ALWAYS);
            case FABS, FMIN, FMAX, FMOD, FSIGN, FCLAMP -> plain(own.substring(1), ALWAYS);
            case INVERSE_SQRT, FACE_FORWARD -> plain(own.replace("_", ""), ALWAYS);
            case ATAN2 -> plain("atan", ALWAYS);
            case FMA -> new Intrinsic(own, Since.PER_SAMPLE, "return a * b + c;");
            case TRUNC -> new Intrinsic(own, ES3, "return a < 0.0 ? ceil(a) : floor(a);");
            case ROUND_EVEN -> new Intrinsic("roundEven", ES3, ROUND);
            case IABS -> new Intrinsic("abs", ES3, "return a < 0 ? -a : a;");
            case SSIGN -> new Intrinsic("sign", ES3, "return int(a > 0) - int(a < 0);");
            case SMIN -> new Intrinsic("min", ES3, MIN);
            case SMAX -> new Intrinsic("max", ES3, MAX);
            case SCLAMP -> new Intrinsic("clamp", ES3, CLAMP);
            case UMIN -> new Intrinsic("min", GLSL_ES3, MIN);
            case UMAX -> new Intrinsic("max", GLSL_ES3, MAX);
            case UCLAMP -> new Intrinsic("clamp", GLSL_ES3, CLAMP);
            case SINH -> new Intrinsic(own, ES3, "return 0.5 * (exp(a) - exp(-a));");
            case COSH -> new Intrinsic(own, ES3, "return 0.5 * (exp(a) + exp(-a));");
            case TANH ->
                    new Intrinsic(
                            own,
                            ES3,
                            "float e = exp(-2.0 * abs(a)); return sign(a) * (1.0 - e) / (1.0 + e);");
            case ASINH ->
                    new Intrinsic(own, ES3, "return sign(a) * log(abs(a) + sqrt(a * a + 1.0));");
            case ACOSH -> new Intrinsic(own, ES3, "return log(a + sqrt(a * a - 1.0));");
            case ATANH -> new Intrinsic(own, ES3, "return 0.5 * log((1.0 + a) / (1.0 - a));");
            case IS_NAN, IS_INF -> plain(own.replace("_", ""), ES3);
            case LDEXP -> new Intrinsic(own, GL400, "return a * exp2(float(b));");
            case BIT_REVERSE -> plain("bitfieldReverse", GL400);
            case BIT_COUNT -> plain("bitCount", GL400);
            case FIND_LSB -> plain("findLSB", GL400);
            case FIND_UMSB, FIND_SMSB -> plain("findMSB", GL400);
            case BITFIELD_EXTRACT -> plain("bitfieldExtract", GL400);
            case BITFIELD_INSERT -> plain("bitfieldInsert", GL400);
            default -> null;
        };
    }

    private static Intrinsic plain(String name, Since since) {
        return new Intrinsic(name, since, null);
    }
}
