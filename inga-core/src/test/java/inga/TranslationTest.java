package inga;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;

class TranslationTest {
    private static final Path WORKLOADS = Path.of("../bench/peers/workloads");
    private static final ShaderSource COLLATZ =
            ShaderSource.sksl(
                    """
                    #version 300
                    half4 main(float2 p) {
                        int n = int(p.x) + 1;
                        while (n > 1) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
                        return half4(n);
                    }
                    """);

    private static int[] draw(ShaderSource source) {
        int[] pixels = new int[16 * 8];
        try (Effect effect = Effect.compile(source, Options.DEFAULT.withOptimization(false))) {
            effect.withTime(1.5).render(pixels, 16, 8, PixelFormat.RGBA8);
        }
        return pixels;
    }

    @ParameterizedTest
    @CsvSource({
        "marble.sksl, GLSL", "marble.sksl, ESSL", "gradient.sksl, SKSL",
        "raymarch.frag, SKSL", "voronoi.frag, SKSL", "voronoi.frag, ESSL"
    })
    void drawsTheSamePicture(String file, Translation language) throws IOException {
        ShaderSource source = ShaderSource.read(WORKLOADS.resolve(file));
        String text = language.of(source, Options.DEFAULT).text();
        Stage stage = language == Translation.SKSL ? Stage.SHADER : Stage.FRAGMENT;
        assertArrayEquals(draw(source), draw(ShaderSource.of("translated", text, stage)), text);
    }

    @ParameterizedTest
    @CsvSource({"ripple.sksl, frag, 100", "clouds.frag, frag, 300", "scan.comp, comp, 310"})
    void glslangAcceptsTheOldestAndNewestVersions(String file, String stage, int oldestEs)
            throws IOException, InterruptedException {
        OutsideTool glslang = OutsideTool.require("glslangValidator");
        ShaderSource source = ShaderSource.read(WORKLOADS.resolve(file));
        String es = Translation.ESSL.of(source, Options.DEFAULT).text();
        assertTrue(es.startsWith("#version " + oldestEs), es);
        glslang.run(es, "--stdin", "-S", stage);
        glslang.run(
                Translation.ESSL.of(source, Options.DEFAULT, 320).text(), "--stdin", "-S", stage);
        glslang.run(Translation.GLSL.of(source, Options.DEFAULT).text(), "--stdin", "-S", stage);
        glslang.run(
                Translation.GLSL.of(source, Options.DEFAULT, 460).text(), "--stdin", "-S", stage);
    }

    @ParameterizedTest
    @EnumSource(names = {"ESSL", "SKSL"})
    void refusesAtTheSourceLine(Translation language) {
        ShaderException refusal =
                assertThrows(
                        ShaderException.class, () -> language.of(COLLATZ, Options.DEFAULT, 100));
        assertEquals(4, refusal.diagnostics().getFirst().line());
    }

    @Test
    void aSamplerStillRepeatsAsAChild() {
        ShaderSource source =
                ShaderSource.glsl(
                        """
                void mainImage(out vec4 color, vec2 at) {
                    color = texture(iChannel0, at / 8.0 - 0.5);
                }
                """);
        BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 2, 2, new int[] {0xC00000, 0x00C000, 0x0000C0, 0x404040}, 0, 2);
        String text = Translation.SKSL.of(source, Options.DEFAULT).text();
        try (Effect glsl = Effect.compile(source, Options.DEFAULT);
                Effect sksl = Effect.compile(ShaderSource.sksl(text), Options.DEFAULT)) {
            int[] expected = new int[16 * 16];
            int[] actual = new int[16 * 16];
            glsl.with("iChannel0", image).render(expected, 16, 16);
            sksl.with("iChannel0", image).with("iChannel0Size", 2, 2).render(actual, 16, 16);
            assertArrayEquals(expected, actual, text);
        }
    }

    @Test
    void aStructAsAnOutputNeedsEs300() {
        String text =
                """
                #version 300 es
                struct Light { vec3 color; };
                out Light light;
                void main() { light.color = vec3(1); gl_Position = vec4(0); }
                """;
        ShaderSource source = ShaderSource.of("light", text, Stage.VERTEX);
        assertTrue(Translation.ESSL.of(source, Options.DEFAULT).text().startsWith("#version 300"));
    }

    @Test
    void refusesAnUnknownVersion() {
        assertThrows(
                IllegalArgumentException.class,
                () -> Translation.GLSL.of(COLLATZ, Options.DEFAULT, 100));
    }

    @Test
    void drawsAGraph() {
        String graph = Shaders.dot(COLLATZ, Options.DEFAULT).text();
        assertTrue(graph.startsWith("digraph") && graph.contains("->"), graph);
    }
}
