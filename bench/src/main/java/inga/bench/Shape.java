package inga.bench;

import inga.Options;
import inga.ShaderSource;
import inga.Shaders;
import inga.Stage;

/**
 * Compute shaders of any size, made of one step over and over. In a step, {@code #} is its number,
 * so that no two are alike, and each depends on the one before, so that none can be dropped.
 */
public enum Shape {
    STRAIGHT("", "a = a * b + #.5; b = max(b - c, a * 0.#1); c = abs(c) * 0.5 + min(a, b);"),
    BRANCHES(
            "",
            """
            if (a > b + #.5) { a = a * c - b; data[at + #u] = a; }
            else if (c < 0.#1) { b = b * c + data[at + #u]; }
            else { c = c * 0.5 + a; }\
            """),
    LOOPS(
            "",
            "for (int i = 0; i < int(c); i++) { a = a * b + #.5; if (a > b) break; b += c; } c += a;"),
    CALLS(
            "float f#(float x, inout float y) { if (x > #.5) return y; y = y * x + 0.#1; return x - y; }",
            "a = f#(a, b); c = f#(c, a);");

    private static final int SAMPLE_STEPS = 64;
    private static final String TEMPLATE =
            """
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { float data[]; };
            %s
            void main() {
                uint at = gl_GlobalInvocationID.x;
                float a = data[at], b = data[at + 64u], c = data[at + 128u];
                %s
                data[at] = a + b + c;
            }
            """;

    private final String declaration;
    private final String step;

    Shape(String declaration, String step) {
        this.declaration = declaration;
        this.step = step;
    }

    /** A shader with about that many instructions, going by what a few steps compile to. */
    ShaderSource withInstructions(int count) {
        long sample =
                instructions(withSteps(2 * SAMPLE_STEPS)) - instructions(withSteps(SAMPLE_STEPS));
        return withSteps(Math.toIntExact(Math.ceilDiv((long) count * SAMPLE_STEPS, sample)));
    }

    private ShaderSource withSteps(int steps) {
        String text = TEMPLATE.formatted(repeat(declaration, steps), repeat(step, steps));
        return ShaderSource.of(name(), text, Stage.COMPUTE);
    }

    private static String repeat(String line, int times) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < times; i++) {
            text.append(line.replace("#", Integer.toString(i))).append('\n');
        }
        return text.toString();
    }

    /** The IR has one instruction to a line, apart from those that close a block. */
    private static long instructions(ShaderSource source) {
        String ir = Shaders.ir(source, Options.DEFAULT).text();
        return ir.lines().filter(line -> !line.strip().startsWith("}")).count();
    }
}
