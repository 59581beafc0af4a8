package inga.fuzz;

import inga.ShaderSource;
import inga.Stage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a shader with divergent control flow from a seed. It hashes all its variables into its
 * colour. Statements are numbered, and any can be left out without changing the others.
 */
final class RandomShader {
    /** What the shader is written in. */
    enum Kind {
        SKSL,
        GLSL,
        /** GLSL that is {@code precise} and has no function whose result folding may refine. */
        EXACT
    }

    private static final int MAX_DEPTH = 4;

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
    private final Choices choices;
    private final BitSet omitted;
    private final StringBuilder text = new StringBuilder();
    private final List<String> counters = new ArrayList<>();
    private int switches;
    private int functions;
    private int statements;
    private int budget;

    RandomShader(long seed, Kind kind, BitSet omitted) {
        this.kind = kind;
        this.omitted = omitted;
        choices = new Choices(seed);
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

    ShaderSource source() {
        return kind == Kind.SKSL
                ? ShaderSource.sksl(text.toString())
                : ShaderSource.of("random.frag", text.toString(), Stage.FRAGMENT);
    }

    int statements() {
        return statements;
    }

    private static List<String> forms(String list) {
        return List.of(list.split("[|\n]", -1));
    }

    private void function() {
        text.append("float fn" + functions + "(float f0, int i0, inout vec3 v0) {\n")
                .append(DECLARATIONS);
        for (budget = 4 + choices.below(20); budget > 0; ) {
            statement(0);
        }
        for (String shown : SHOWN) {
            omittable(() -> text.append("show(" + shown + ");\n"));
        }
        text.append("return f0;\n}\n");
    }

    private void omittable(Runnable statement) {
        int start = text.length();
        boolean omit = omitted.get(statements++);
        statement.run();
        if (omit) {
            text.setLength(start);
        }
    }

    private void statement(int depth) {
        budget--;
        omittable(
                () -> {
                    switch (choices.below(depth < MAX_DEPTH ? 16 : 10)) {
                        case 0, 1 -> line("if (B) " + jump(depth) + ";");
                        case 2 ->
                                line(
                                        functions == 0
                                                ? "show(U);"
                                                : "f1 = fn"
                                                        + choices.below(functions)
                                                        + "(F, I, v1);");
                        case 10, 11 -> block("if (B)", depth, "");
                        case 12 -> {
                            block("if (B)", depth, "");
                            block(choices.oneIn(2) ? "else" : "else if (B || B)", depth, "");
                        }
                        case 13, 14 -> loop(depth);
                        case 15 -> cases(depth);
                        default -> line(choices.among(ASSIGNMENTS) + ";");
                    }
                });
    }

    private String jump(int depth) {
        if (!counters.isEmpty() && !choices.oneIn(4)) {
            // SkSL has no 'continue' in a switch.
            return choices.oneIn(2) || (kind == Kind.SKSL && switches > 0) ? "break" : "continue";
        }
        if (depth > 1 && kind != Kind.SKSL && choices.oneIn(8)) {
            return "discard";
        }
        return depth > 0 || choices.oneIn(3) ? "return F" : "i0++";
    }

    private void loop(int depth) {
        String counter = "k" + depth;
        String bound = choices.among(List.of("3", "1", "5", "(i0 & 3)", "(count & 3)"));
        List<String> form =
                choices.among(
                        List.of(
                                List.of("for (int # = 0; # < @; #++)", ""),
                                List.of("for (int # = 0; # < 4 && B; #++)", ""),
                                List.of("for (int # = @; # > 0; # >>= 1)", ""),
                                List.of("{ int # = 0; while (#++ < @)", "}"),
                                List.of("{ int # = 0; do", "while (++# < @); }")));
        String head = form.getFirst().replace("#", counter).replace("@", bound);
        line(head + " {");
        counters.add(counter);
        body(depth);
        counters.removeLast();
        line("} " + form.getLast().replace("#", counter).replace("@", bound));
    }

    private void cases(int depth) {
        line("switch (I & 3) {");
        switches++;
        for (String label : List.of("case 0:", "case 2:", "default:")) {
            block(label, depth, choices.oneIn(3) ? "" : "break;");
        }
        switches--;
        line("}");
    }

    private void block(String head, int depth, String tail) {
        line(head + " {");
        body(depth);
        line("} " + tail);
    }

    private void body(int depth) {
        for (int i = 1 + choices.below(4); i > 0; i--) {
            statement(budget > 0 ? depth + 1 : MAX_DEPTH);
        }
    }

    private void line(String form) {
        text.append(expand(form, choices.below(4))).append('\n');
    }

    /** Replaces each capital that stands alone. */
    private String expand(String form, int depth) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < form.length(); i++) {
            char c = form.charAt(i);
            boolean alone =
                    Character.isUpperCase(c) && (i == 0 || !Character.isLetter(form.charAt(i - 1)));
            out.append(alone ? expression(c, depth) : c);
        }
        return out.toString();
    }

    private String expression(char type, int depth) {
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
