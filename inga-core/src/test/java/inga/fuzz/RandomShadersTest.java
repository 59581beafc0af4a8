package inga.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import inga.Backend;
import inga.Effect;
import inga.Options;
import inga.ShaderSource;
import inga.fuzz.RandomShader.Kind;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random shaders give the same pixels however they are run. */
class RandomShadersTest {
    // Neither is a multiple of any tile's side.
    private static final int WIDTH = 37;
    private static final int HEIGHT = 5;

    private static final Options INTERPRETED =
            Options.DEFAULT.withBackend(Backend.INTERPRETER).withThreads(1);

    @ParameterizedTest
    @CsvSource({
        "AVX2, SKSL",
        "AVX2, GLSL",
        "AVX512, SKSL",
        "AVX512, GLSL",
        "NEON, SKSL",
        "NEON, GLSL"
    })
    void aJitGivesTheInterpretersBits(Backend backend, Kind kind) {
        assumeTrue(backend.isAvailable(), Backend::limit);
        check(kind, 25, INTERPRETED.withBackend(backend));
    }

    @Test
    void optimizingAPreciseShaderChangesNothing() {
        check(Kind.EXACT, 40, INTERPRETED.withOptimization(false));
    }

    private static void check(Kind kind, int rounds, Options other) {
        for (long seed : Seeds.of(rounds)) {
            RandomText.check(
                    seed,
                    omitted -> new RandomShader(seed, kind, omitted),
                    source ->
                            assertArrayEquals(render(source, INTERPRETED), render(source, other)));
        }
    }

    private static int[] render(ShaderSource source, Options options) {
        int[] pixels = new int[WIDTH * HEIGHT];
        try (Effect effect = Effect.compile(source, options)) {
            effect.with("gain", 1.75).with("count", 6).render(pixels, WIDTH, HEIGHT);
        }
        return pixels;
    }
}
