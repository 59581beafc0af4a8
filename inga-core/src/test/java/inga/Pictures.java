package inga;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;

/** What the tests of effects share. */
final class Pictures {
    static final List<Backend> BACKENDS =
            Arrays.stream(Backend.values())
                    .filter(backend -> backend != Backend.AUTO && backend.isAvailable())
                    .toList();

    private Pictures() {}

    static Effect sksl(String text, Options options) {
        return Effect.compile(ShaderSource.sksl(text), options);
    }

    static Effect sksl(String text) {
        return sksl(text, Options.DEFAULT);
    }

    static Effect fragment(String text, Options options) {
        return Effect.compile(ShaderSource.of("a.frag", text), options);
    }

    /** Draws on every back end, which must agree. */
    static int[] draw(int width, int height, PixelFormat format, Function<Options, Effect> make) {
        int[] first = new int[width * height];
        for (Backend backend : BACKENDS) {
            int[] pixels = new int[width * height];
            Arrays.fill(pixels, 0x12345678);
            try (Effect effect = make.apply(Options.DEFAULT.withBackend(backend))) {
                effect.render(pixels, width, height, format);
            }
            first = backend == Backend.INTERPRETER ? pixels : first;
            assertArrayEquals(first, pixels, backend.toString());
        }
        return first;
    }

    static int[] draw(int width, int height, Function<Options, Effect> make) {
        return draw(width, height, PixelFormat.ARGB, make);
    }

    /** The pixels that a function of column and row, from the top, gives. */
    static int[] pixels(int width, int height, IntBinaryOperator argb) {
        int[] pixels = new int[width * height];
        Arrays.setAll(pixels, i -> argb.applyAsInt(i % width, i / width));
        return pixels;
    }

    static int[] opaqueNoise(int count) {
        return new Random(count).ints(count).map(bits -> bits | 0xFF00_0000).toArray();
    }

    static int rgb(int red, int green, int blue) {
        return 0xFF00_0000 | red << 16 | green << 8 | blue;
    }

    /** Allows each channel to be one step off. */
    static void assertNear(int[] expected, int[] actual) {
        for (int i = 0; i < expected.length; i++) {
            for (int shift = 0; shift < 32; shift += 8) {
                assertEquals(
                        expected[i] >> shift & 0xFF, actual[i] >> shift & 0xFF, 1.0, "pixel " + i);
            }
        }
    }

    static <T extends Throwable> T assertFails(Class<T> kind, String part, Executable action) {
        T thrown = assertThrows(kind, action);
        assertTrue(String.valueOf(thrown.getMessage()).contains(part), thrown.getMessage());
        return thrown;
    }
}
