package inga.fuzz;

import inga.ShaderSource;
import inga.Stage;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a shader with divergent control flow from a seed. It hashes all its variables into its
 * colour.
 */
final class RandomShader extends RandomText {
    /** What the shader is written in. */
    enum Kind {
        SKSL,
        GLSL,
        /** GLSL that is {@code precise} and has no function whose result folding may refine. */
        EXACT
    }

    /**
     * By the letter of a type, its expressions; {@code F}, {@code I}, {@code U}, {@code B} and
     * {@code V} stand for further ones, {@code K} for a float literal and {@code N} for an integer.
     */
    private static final Map<Character, List<String>> FORMS =
            Map.of(
                    'F',
                    forms(
                            """
                            (F + F)|(F - F)|(F * F)|(F * K + F)|(F / F)|(F / K)|(F + K)|(K - F)|(-F)
                            abs(F)|floor(F)|fract(F)|sqrt(abs(F))|min(F, F)|max(F, K)|mod(F, K)
                            clamp(F, -2.0, 3.0)|mix(F, F, F)|step(F, F)|smoothstep(0.0, 2.0, F)|sign(F)
                            float(I)|float(U)|float(B)|(B ? F : F)|dot(V, V)|length(V)|V.y|V[I & 3]
                            fs[I & 7]|fs[2]|pair.x|weights[I & 3]"""),
                    'I',
                    forms(
                            """
                            (I + I)|(I - N)|(I * I)|(I * N)|(I / I)|(I / N)|(I % N)|(I % I)|(I & N)|(I ^ I)
                            (I << (I & 7))|(I >> N)|(-I)|(~I)|abs(I)|min(I, I)|clamp(I, 0, N)|int(F)|int(U)
                            int(B)|(B ? I : N)|many[I & 15]|many[3]|pair.n"""),
                    'U',
                    forms(
                            "(U + U)|(U * 2654435761u)|(U >> 7u)|(U ^ U)|(U / U)|(U % 10u)|uint(I)|uint(F)|bits(F)"),
                    'B',
                    forms(
                            """
                            (F < F)|(F >= K)|(F == F)|(I < I)|(I <= N)|((I & 3) == 1)|((I & 1) != 0)|(U > U)
                            (B && B)|(B && !B)|(B ^^ B)|(!B)|any(lessThan(V, V))|(V != V)|isnan(F)"""),
                    'V',
                    forms(
                            "(V + V)|(V * F)|(V * V - K)|V.zxy|vec3(F, F, K)|cross(V, V)|abs(V)|(B ? V : V)|(mat3(V, V, V) * V)|mix(V, V, F)"));

    private static final List<String> MATH =
            forms(
                    "sin(F)|cos(F)|exp(F)|log(F)|pow(F, F)|pow(F, 2.0)|atan(F, F)|tanh(F)|inversesqrt(F)|normalize(V).x");

    private static final Map<Character, List<String>> VARIABLES =
            Map.of(
                    'F', List.of("f0", "f1", "f2", "gain"),
                    'I', List.of("i0", "i1", "i2", "count"),
                    'U', List.of("u0"),
                    'B', List.of("b0"),
                    'V', List.of("v0", "v1"));

    private static final List<String> ASSIGNMENTS =
            forms(
                    """
                    f0 = F|f1 += F|f2 = F|i0 += I|i1 = I|i2 ^= I|u0 += U|b0 = B|v0 = V|v1.zx = V.xy|v0[I & 3] = F
                    fs[I & 7] = F|fs[1] += F|many[I & 15] += I|many[3] = I|pair = pair_t(F, I)|pair.n++""");

    private static final String START =
            """
            uniform float gain;
            uniform int count;
            struct pair_t { float x; int n; };
            const float weights[4] = float[4](0.5, -1.25, 3.0, 0.1);
            uint total = 0u;
            uint bits(float x) { return isnan(x) ? 1u : floatBitsToUint(x); }
            void show(uint x) { total = (total ^ x) * 16777619u; total ^= total >> 15u; }
            """;

    private static final String DECLARATIONS =
            """
            float f1 = f0 * 0.5 - 3.0, f2 = gain; int i1 = i0 / 3, i2 = count; uint u0 = uint(i0);
            bool b0 = i0 > 9; vec3 v1 = v0.yzx; float fs[5]; int many[12]; pair_t pair = pair_t(f0, 2);
            """;

    private static final List<String> SHOWN =
            forms(
                    """
                    bits(f0)|bits(f1)|bits(f2)|uint(i0)|uint(i1)|uint(i2)|u0|uint(b0)|bits(v0.x)|bits(v0.y)|bits(v1.z)
                    bits(fs[1])|bits(fs[4])|uint(many[3] + many[7])|bits(pair.x)|uint(pair.n)""");

    private final Kind kind;
    private int functions;

    RandomShader(long seed, Kind kind, BitSet omitted) {
        super(seed, omitted);
        this.kind = kind;
        text.append(kind == Kind.SKSL ? "#version 300\n" : "#version 450\nout vec4 colour;\n")
                .append(START);
        for (int count = 1 + choices.below(3); functions < count; functions++) {
            function();
        }
        text.append(
                kind == Kind.SKSL
                        ? "vec4 main(vec2 at) {\n"
                        : "void main() {\nvec2 at = gl_FragCoord.xy;\n");
        text.append(kind == Kind.EXACT ? "precise " : "")
                .append("vec3 v = vec3(at * 0.37 - 2.0, 1.0);\n");
        text.append(
                "show(bits(fn"
                        + (functions - 1)
                        + "(at.x * 0.21, int(at.x) + 7 * int(at.y), v)));\n");
        text.append(kind == Kind.SKSL ? "return" : "colour =");
        text.append(
                " vec4(vec3(uvec3(total, total >> 8u, total >> 16u) & 255u) / 255.0, 1.0);\n}\n");
    }

    @Override
    ShaderSource source() {
        return kind == Kind.SKSL
                ? ShaderSource.sksl(text.toString())
                : ShaderSource.of("random.frag", text.toString(), Stage.FRAGMENT);
    }

    private void function() {
        text.append("float fn" + functions + "(float f0, int i0, inout vec3 v0) {\n")
                .append(DECLARATIONS);
        someStatements();
        for (String shown : SHOWN) {
            omittable(() -> text.append("show(" + shown + ");\n"));
        }
        text.append("return f0;\n}\n");
    }

    @Override
    String simpleStatement() {
        if (!choices.oneIn(8)) {
            return choices.among(ASSIGNMENTS);
        }
        return functions == 0 ? "show(U)" : "f1 = fn" + choices.below(functions) + "(F, I, v1)";
    }

    @Override
    String jump(int depth) {
        if (!counters.isEmpty() && !choices.oneIn(4)) {
            // SkSL has no 'continue' in a switch.
            return choices.oneIn(2) || (kind == Kind.SKSL && switches > 0) ? "break" : "continue";
        }
        if (depth > 1 && kind != Kind.SKSL && choices.oneIn(8)) {
            return "discard";
        }
        return depth > 0 || choices.oneIn(3) ? "return F" : "i0++";
    }

    @Override
    String expression(char type, int depth) {
        if (type == 'K' || type == 'N') {
            return choices.among(
                    type == 'K'
                            ? List.of("0.5", "1.0", "2.0", "3.0", "0.1", "289.0")
                            : List.of("1", "2", "3", "7", "16"));
        }
        if (depth == 0 || choices.oneIn(5)) {
            boolean counts = type == 'I' && !counters.isEmpty() && choices.oneIn(2);
            return choices.among(counts ? counters : Objects.requireNonNull(VARIABLES.get(type)));
        }
        if (type == 'F' && kind != Kind.SKSL && choices.oneIn(60)) {
            return expand(choices.oneIn(2) ? "dFdx(F)" : "fwidth(F)", depth - 1);
        }
        boolean math = type == 'F' && kind != Kind.EXACT && choices.oneIn(6);
        return expand(
                choices.among(math ? MATH : Objects.requireNonNull(FORMS.get(type))), depth - 1);
    }
}
