package inga.fuzz;

import inga.ShaderSource;
import inga.Stage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Makes a compute shader of all types from a seed. It has no race that could show: an invocation
 * reads only what is its own, or constant, or behind a barrier.
 */
final class RandomCompute extends RandomText {
    /** Which results the shader may depend on. */
    enum Kind {
        /**
         * All that Inga defines, such as indices out of range and barriers that only some reach.
         */
        WILD,
        /** As wild, but {@code precise}, and without functions whose result folding may refine. */
        EXACT,
        /** Only those that Vulkan defines. Floats hold small integers, so that nothing rounds. */
        PORTABLE
    }

    static final int GROUPS = 3;

    /** The words of each buffer. Some end in the middle of an element. */
    static final List<Integer> WORDS = List.of(1001, 262, 51, 301, GROUPS * 80 * 8, 64, 203, 77);

    /** The types by their letters. A type's variables are its letter in lower case and a digit. */
    private static final Map<Character, String> TYPES =
            new TreeMap<>(
                    Map.of(
                            'I',
                            "int",
                            'U',
                            "uint",
                            'C',
                            "int8_t",
                            'Y',
                            "uint8_t",
                            'S',
                            "int16_t",
                            'T',
                            "uint16_t",
                            'L',
                            "int64_t",
                            'Q',
                            "uint64_t"));

    private static final String FLOATS = "FDH";

    static {
        TYPES.putAll(Map.of('F', "float", 'D', "double", 'H', "float16_t"));
    }

    // In these, # is the letter of the type at hand, @ its name, and A an integer of any type.
    // A semicolon stands for the "or" operator, whose own sign separates the forms.
    private static final List<String> INTEGER =
            forms(
                    """
            (# + #)|(# - #)|(# * #)|(# & #)|(# ; #)|(# ^ #)|(~#)|(-#)|(# * @(N))|(# + @(N))|(# / @(N))
            (# / divisor(@, #))|(natural(@, #) % divisor(@, #))|(natural(@, #) % @(N))|min(#, #)|max(#, #)
            (# << amount(I))|(# >> amount(I))|(# >> 3)|(B ? # : #)|@(A)|@(A)|@(A >> 5)|@(B)|@(F)|@(D)|@(H)""");

    private static final List<String> REAL =
            forms(
                    """
            tame(@, # + #)|tame(@, # - #)|tame(@, # * #)|tame(@, fma(#, #, #))|min(#, #)|max(#, #)|abs(#)
            floor(# * @(0.5))|(B ? # : #)|@(small(A))|@(F)|@(D)|@(H)|step(#, #)""");

    private static final List<String> ROUNDING =
            forms(
                    "(# / #)|sqrt(#)|fract(#)|roundEven(#)|trunc(#)|ceil(#)|(-#)|(# * @(0.37))|mix(#, #, #)|mod(#, #)|sign(#)");

    private static final List<String> MATH =
            forms("sin(F)|exp2(F)|log(F)|pow(F, F)|atan(F, F)|length(vec4(W))");

    private static final List<String> SUBGROUP =
            forms(
                    """
            subgroupAdd(#)|subgroupMax(#)|subgroupExclusiveAdd(#)|subgroupInclusiveMul(#)|subgroupClusteredMin(#, 4)
            subgroupBroadcastFirst(#)|subgroupShuffle(#, U & 31u)|subgroupShuffleXor(#, 5u)|subgroupShuffleUp(#, 2u)
            subgroupQuadSwapDiagonal(#)|@(subgroupBallot(B).x)|@(subgroupElect())|@(subgroupAny(B))|@(subgroupAllEqual(#))""");

    private static final Map<Character, List<String>> PARTICULAR =
            Map.of(
                    'I',
                            forms(
                                    """
                    abs(I)|findMSB(U)|findLSB(I)|bitCount(U)|bitfieldExtract(I, 3, 7)|many[at(I, 12)]|many[5]
                    int(gid)|(int(gid) * N + count)|(int(me) - N)|int(float(gid) * 0.9375 + float(count))|item.n|records[at(I, 7)].n"""),
                    'U',
                            forms(
                                    """
                    words[at(I, 1001)]|words[at(gid * uint(N) + 900u, 1001)]|words[at(count - int(gid), 1001)]|W.y|W[at(I, 4)]
                    bitfieldReverse(U)|bitfieldInsert(U, U, 9, 5)|own[gid * 8u + (U & 3u)]|mine[me + size * (U & 1u)]|table[at(I, 5)]"""),
                    'Y', forms("bytes[at(I, 204)]|bytes[at(gid + 60u, 204)]|item.tiny[at(I, 3)]"),
                    'S', forms("records[at(I, 7)].brief|item.brief"),
                    'L', forms("records[at(I, 7)].wide|item.wide|abs(L)|(i64vec2(L, L) * L).y"),
                    'Q', forms("pack64(W.xy)|(uint64_t(U) * uint64_t(U))"),
                    'B',
                            forms(
                                    """
                    (A < A)|(I < I)|(U >= U)|(L <= L)|(Q > Q)|(S < S)|(Y == Y)|(F < F)|(D >= D)|(H != H)|((I & 3) == 1)
                    ((U & 1u) != 0u)|(me < uint(N))|(B && B)|(B ;; B)|(!B)|any(lessThan(W, W))|(item == records[at(I, 7)])"""),
                    'W',
                            forms(
                                    """
                    (W + W)|(W * U)|(W ^ W.wzyx)|uvec4(U, Y, T, Q)|quads[at(I, 65)]|quads[at(gid, 65)]|min(W, W)|(B ? W : W)
                    uvec4(u8vec4(W) + Y)|uvec4(i16vec4(W) >> 2)|uvec4(vec4(W & 7u) * F)|mix(W, W, lessThan(W, W))"""));

    private static final List<String> STATEMENTS =
            forms(
                    """
            w0 = W|w1.zx += W.xy|w0[at(I, 4)] = U|b0 = B|many[at(I, 12)] += I|many[5] = I|show(U)
            item = records[at(I, 7)]|item.wide += L|item.tiny[at(I, 3)] = Y|umulExtended(U, U, u0, u1)
            own[gid * 8u + (U & 3u)] = U|own[gid * 8u + 4u] += U|mine[me + size * (U & 1u)] = U
            u1 = atomicAdd(own[gid * 8u + 1u], U)|u0 = atomicCompSwap(mine[me], U & 1u, U)|u1 = atomicExchange(mine[me], U)
            atomicAdd(bins[at(I, 16)], U)|atomicAdd(bins[3], 1u)|atomicMin(lows[at(I, 16)], I)|atomicXor(flips[at(I, 16)], U)
            atomicAdd(totals[at(I, 8)], Q)|atomicMax(peaks[at(I, 8)], L)|atomicOr(flags[at(I, 32)], U)
            marks[at(I, 16)] = 1u|narrow[at(I, 812)] = uint8_t(9)|broad[at(I, 19)] = uvec4(1, 2, 3, 4)""");

    private static final String EXCHANGE =
            "{ uint v = U; barrier(); board[me] = v; barrier(); u0 += board[at(me + u1, size)]; barrier(); }";

    private static final String EXTENSIONS =
            """
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_shader_8bit_storage : require
            #extension GL_EXT_shader_16bit_storage : require
            #extension GL_EXT_shader_atomic_int64 : require
            """;

    private static final String TAMED =
            """
            #define at(i, n) (uint(i) % uint(n))
            #define divisor(t, x) ((x) & t(63) | t(1))
            #define natural(t, x) ((x) & t(127))
            #define amount(x) ((x) & 7)
            #define small(x) (int(x) & 31)
            #define tame(t, x) t(int(x) & 31)
            #define bits(x) uint(x)
            """;

    private static final String UNTAMED =
            """
            #define at(i, n) index(int(i), int(n))
            #define divisor(t, x) (x)
            #define natural(t, x) (x)
            #define amount(x) (x)
            #define small(x) (x)
            #define tame(t, x) (x)
            uint bits(double x) { uvec2 v = unpackDouble2x32(x); return isnan(x) ? 1u : v.x ^ v.y; }
            """;

    private static final String START =
            """
            struct record_t { int64_t wide; int n; int16_t brief; uint8_t tiny[3]; };
            layout(binding = 0) readonly buffer Words { uint words[]; };
            layout(binding = 1) readonly buffer Quads { uvec4 quads[]; };
            layout(binding = 2) readonly buffer Bytes { uint8_t bytes[]; };
            layout(binding = 3) readonly buffer Records { record_t records[]; };
            layout(binding = 4) buffer Own { uint own[]; };
            layout(binding = 5) buffer Common { uint64_t totals[8]; int64_t peaks[8]; uint flags[]; };
            layout(binding = 6) buffer Narrow { uint8_t narrow[]; };
            layout(binding = 7) buffer Broad { uvec4 broad[]; };
            const uint size = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
            const uint table[5] = uint[5](3u, 1u, 4u, 1u, 5u);
            shared uint mine[2u * size], board[size], bins[16], flips[16], marks[16];
            shared int lows[16];
            uint me, gid, total = 0u; int count, many[12]; bool b0; uvec4 w0, w1; record_t item;
            void show(uint x) { total = (total ^ x) * 16777619u; total ^= total >> 15u; }
            """;

    private static final String SET_UP =
            """
            me = gl_LocalInvocationIndex; gid = gl_WorkGroupID.x * size + me; count = int(words[0] & 7u) + 2;
            b0 = me > 4u; w0 = quads[me & 63u]; w1 = uvec4(gid); item = records[me & 3u];
            for (int k = 0; k < 12; k++) many[k] = k;
            for (uint k = me; k < 16u; k += size) { bins[k] = flips[k] = marks[k] = 0u; lows[k] = 0; }
            mine[me] = mine[me + size] = board[me] = me;
            barrier();
            """;

    private final Kind kind;
    private final boolean subgroups;
    private final boolean partingBarriers;
    private int functions;

    RandomCompute(long seed, Kind kind, BitSet omitted) {
        super(seed, omitted);
        this.kind = kind;
        subgroups = choices.oneIn(3) && kind != Kind.PORTABLE;
        partingBarriers = choices.oneIn(3) && kind != Kind.PORTABLE;
        declarations();
        for (int count = 1 + choices.below(2); functions < count; functions++) {
            text.append("void fn" + functions + "() {\n");
            someStatements();
            text.append("}\n");
        }
        main();
    }

    @Override
    ShaderSource source() {
        return ShaderSource.of("random.comp", text.toString(), Stage.COMPUTE);
    }

    private void declarations() {
        text.append(EXTENSIONS);
        for (String name :
                subgroups
                        ? forms("arithmetic|ballot|clustered|quad|shuffle|shuffle_relative|vote")
                        : List.<String>of()) {
            text.append("#extension GL_KHR_shader_subgroup_" + name + " : require\n");
        }
        for (String name : subgroups ? forms("int8|int16|int64|float16") : List.<String>of()) {
            text.append(
                    "#extension GL_EXT_shader_subgroup_extended_types_" + name + " : require\n");
        }
        String size =
                choices.among(forms("1|7|16|24|32|64|80|8, local_size_y = 8|5, local_size_y = 3"));
        text.append("layout(local_size_x = " + size + ") in;\n");
        text.append(kind == Kind.PORTABLE ? TAMED : UNTAMED);
        // The first leaves what the optimizer knows of an index; the others are more often near.
        String index = choices.among(forms("i|i % (n + 3)|(i & 64) == 0 ? i % (n + 1) : i"));
        text.append("int index(int i, int n) { return " + index + "; }\n").append(START);
        TYPES.forEach((letter, name) -> text.append(typed("@ $0, $1;\n", letter)));
    }

    private void main() {
        text.append("void main() {\n").append(SET_UP);
        text.append(kind == Kind.EXACT ? "precise float exact = 0.0;\n" : "");
        for (char letter : TYPES.keySet()) {
            String values =
                    isFloat(letter)
                            ? "$0 = @(small(words[gid])); $1 = @(count);\n"
                            : "$0 = @(words[gid + 1u]); $1 = @(gid);\n";
            text.append(typed(values, letter));
        }
        text.append(
                choices.oneIn(2)
                        ? "{\n"
                        : "for (int turn = 0; turn < (count & 1) + 1; turn++) {\n");
        text.append("fn" + (functions - 1) + "();\n");
        omittable(() -> line(choices.oneIn(2) ? EXCHANGE : ""));
        text.append("}\nbarrier();\n");
        List<String> shown =
                new ArrayList<>(
                        forms(
                                """
                uint(b0)|w0.x + w0.w|w1.z|uint(many[5] + many[me % 12u])|uint(item.wide) + uint(item.tiny[1])|mine[me]
                bins[me & 15u]|flips[me & 15u]|marks[me & 15u]|uint(lows[me & 15u])"""));
        for (char letter : TYPES.keySet()) {
            shown.add(
                    typed(
                            isFloat(letter)
                                    ? "bits(double($0)) + bits(double($1))"
                                    : "uint($0) + uint(uint64_t($1) >> 7) + uint(uint64_t($0) >> 32)",
                            letter));
        }
        for (String value : shown) {
            omittable(() -> text.append("show(" + value + ");\n"));
        }
        text.append("own[gid * 8u + 7u] = total;\n}\n");
    }

    @Override
    String simpleStatement() {
        if (choices.oneIn(12) && functions > 0) {
            return "fn" + choices.below(functions) + "()";
        }
        if (choices.oneIn(10) && partingBarriers) {
            return EXCHANGE;
        }
        char letter = choices.among(List.copyOf(TYPES.keySet()));
        return choices.oneIn(2)
                ? choices.among(STATEMENTS)
                : typed("$" + choices.below(2) + " = #", letter);
    }

    @Override
    String jump(int depth) {
        if (!counters.isEmpty() && !choices.oneIn(4)) {
            return choices.oneIn(2) ? "break" : "continue";
        }
        return depth > 0 || choices.oneIn(3) ? "return" : "i0++";
    }

    @Override
    String expression(char letter, int depth) {
        if (letter == 'N') {
            return choices.among(forms("1|2|3|4|7|16|100"));
        }
        if (letter == 'A') {
            return expression("IIUUCYSTLQ".charAt(choices.below(10)), depth);
        }
        if (depth <= 0 || choices.oneIn(6)) {
            if (letter == 'I' && choices.oneIn(2)) {
                return counters.isEmpty() ? "count" : choices.among(counters);
            }
            return letter == 'B'
                    ? choices.among(forms("b0|((u0 & 4u) == 0u)|(i0 < i1)|(count > 5)"))
                    : typed("$" + choices.below(2), letter);
        }
        return expand(typed(choices.among(formsOf(letter)), letter).replace(';', '|'), depth - 1);
    }

    private List<String> formsOf(char letter) {
        if (!TYPES.containsKey(letter) || (PARTICULAR.containsKey(letter) && choices.oneIn(3))) {
            return Objects.requireNonNull(PARTICULAR.get(letter));
        }
        if (subgroups && choices.oneIn(8)) {
            return SUBGROUP;
        }
        if (!isFloat(letter)) {
            return INTEGER;
        }
        if (letter == 'F' && kind == Kind.WILD && choices.oneIn(6)) {
            return MATH;
        }
        return kind != Kind.PORTABLE && choices.oneIn(3) ? ROUNDING : REAL;
    }

    private static boolean isFloat(char letter) {
        return FLOATS.indexOf(letter) >= 0;
    }

    /** Fills in a type's letter, its name, and for {@code $} the stem of its variables. */
    private static String typed(String form, char letter) {
        return form.replace('#', letter)
                .replace('$', Character.toLowerCase(letter))
                .replace("@", TYPES.getOrDefault(letter, ""));
    }
}
