package inga.testing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.Backend;
import inga.Effect;
import inga.Options;
import inga.ShaderSource;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs every script and effect among the resources on every back end that this CPU has. */
class ShaderFilesTest {
    private static final int OPAQUE_GREEN = 0xFF00FF00;

    static List<Arguments> scripts() throws IOException {
        return onEachBackend(".amber");
    }

    static List<Arguments> effects() throws IOException {
        return onEachBackend(".sksl");
    }

    private static List<Arguments> onEachBackend(String extension) throws IOException {
        List<Arguments> runs = new ArrayList<>();
        try (Stream<Path> all = Files.walk(Path.of("src/test/resources"))) {
            for (Path file :
                    all.filter(path -> path.toString().endsWith(extension)).sorted().toList()) {
                for (Backend backend : Backend.values()) {
                    if (backend != Backend.AUTO && backend.isAvailable()) {
                        runs.add(Arguments.of(file, backend));
                    }
                }
            }
        }
        return runs;
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void passes(Path script, Backend backend) throws IOException {
        AmberScript.Result result = AmberScript.run(script, Options.DEFAULT.withBackend(backend));
        assertTrue(result.passed(), result.report());
    }

    @ParameterizedTest
    @MethodSource("effects")
    void drawsGreen(Path file, Backend backend) throws IOException {
        int[] pixels = new int[37 * 3];
        try (Effect effect =
                Effect.compile(ShaderSource.read(file), Options.DEFAULT.withBackend(backend))) {
            effect.render(pixels, 37, 3);
        }
        int[] green = new int[pixels.length];
        Arrays.fill(green, OPAQUE_GREEN);
        assertArrayEquals(green, pixels);
    }
}
