package inga.lang;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import inga.Backend;
import inga.Effect;
import inga.Options;
import inga.ShaderSource;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the files in {@code lang/values}: declarations, a line {@code // ---}, and then a condition
 * that must hold on each line. Each file runs twice, with {@code $(x)} as the constant {@code x}
 * and as a value that the checker cannot fold.
 */
class ValuesTest {
    private static final int WHITE = 0xFFFFFFFF;

    @TestFactory
    List<DynamicTest> files() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : Compiled.files("values")) {
            tests.add(dynamicTest(file.getFileName() + " folded", () -> check(file, "(")));
            tests.add(dynamicTest(file.getFileName() + " run", () -> check(file, "(hidden, ")));
        }
        return tests;
    }

    private static void check(Path file, String opening) throws IOException {
        List<String> lines = Files.readAllLines(file);
        int divider = lines.indexOf("// ---");
        List<String> conditions = lines.subList(divider + 1, lines.size());
        StringBuilder text = new StringBuilder(String.join("\n", lines.subList(0, divider)));
        text.append("\nint hidden;\nbool holds(int column) {\n");
        for (int i = 0; i < conditions.size(); i++) {
            text.append(
                    "if (column == %d) return %s;\n"
                            .formatted(i, conditions.get(i).replace("$(", opening)));
        }
        text.append("return false;\n}\n");
        ShaderSource source =
                file.toString().endsWith(".sksl")
                        ? ShaderSource.sksl(
                                text + "half4 main(float2 p) { return half4(holds(int(p.x))); }")
                        : ShaderSource.glsl(
                                text
                                        + "out vec4 o; void main() { o = vec4(holds(int(gl_FragCoord.x))); }");
        int[] pixels = new int[conditions.size()];
        try (Effect effect =
                Effect.compile(source, Options.DEFAULT.withBackend(Backend.INTERPRETER))) {
            effect.render(pixels, pixels.length, 1);
        }
        List<String> failed = new ArrayList<>();
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i] != WHITE) {
                failed.add(conditions.get(i));
            }
        }
        assertEquals(List.of(), failed);
    }
}
