package inga;

import static inga.Pictures.assertFails;
import static inga.Pictures.draw;
import static inga.Pictures.pixels;
import static inga.Pictures.rgb;
import static inga.Pictures.sksl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.awt.image.BufferedImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** SkSL effects: uniforms, children, formats and targets. */
class EffectTest {
    private static final String POSITION =
            "half4 main(float2 p) { return half4(mod(floor(p), 256) / 255, 0, 1); }";
    private static final String CONSTANT = "uniform half4 c; half4 main(float2 p) { return c; }";
    private static final String PASS =
            "uniform shader child; half4 main(float2 p) { return child.eval(p); }";
    private static final String SWAP = "half4 main(half4 c) { return c.gbra; }";
    private static final String SUBTRACT =
            "half4 main(half4 src, half4 dst) { return half4(dst.rgb - src.rgb, 1); }";

    private static int position(int x, int y) {
        return rgb(x & 0xFF, y & 0xFF, 0);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "15,3", "64,2", "65,7", "3,900", "700,130"})
    void everyPixelGetsItsOwnPosition(int width, int height) {
        for (int threads : new int[] {1, 7}) {
            assertArrayEquals(
                    pixels(width, height, EffectTest::position),
                    draw(width, height, o -> sksl(POSITION, o.withThreads(threads))));
        }
    }

    @Test
    void unoptimizedCodeDrawsTheSame() {
        assertArrayEquals(
                pixels(21, 5, EffectTest::position),
                draw(21, 5, o -> sksl(POSITION, o.withOptimization(false))));
    }

    @ParameterizedTest
    @CsvSource({"RGBA8,66143366", "ARGB_PREMULTIPLIED,66663314", "ARGB,66FF8032"})
    void formatsOrderAndDivideTheChannels(PixelFormat format, String expected) {
        int[] drawn = draw(1, 1, format, o -> sksl(CONSTANT, o).with("c", 0.4, 0.2001, 0.078, 0.4));
        assertEquals(Integer.parseUnsignedInt(expected, 16), drawn[0]);
    }

    @Test
    void channelsAreClampedEachOnItsOwnAndNanIsZero() {
        int[] drawn =
                draw(
                        1,
                        1,
                        PixelFormat.RGBA8,
                        o -> sksl(CONSTANT, o).with("c", 7, -1, Double.NaN, 0.2));
        assertEquals(0x330000FF, drawn[0]);
        assertEquals(0, draw(1, 1, o -> sksl(CONSTANT, o).with("c", 1, 1, 1, 0))[0]);
    }

    @Test
    void uniformsOfEveryShapeAreSetByPath() {
        String text =
                """
                uniform float2x2 m; uniform int3 n; uniform half list[3];
                half4 main(float2 p) { return half4(m[1].x, n.z, list[1] + list[2], 255) / 255; }
                """;
        int[] drawn =
                draw(
                        1,
                        1,
                        o ->
                                sksl(text, o)
                                        .with("m", new float[] {1, 2, 4, 5})
                                        .with("n", new int[] {7, 8, 9})
                                        .with("list", 10, 20, 30)
                                        .with("list[2]", 1));
        assertEquals(rgb(4, 9, 21), drawn[0]);
    }

    @Test
    void aCopyLeavesTheOriginalAlone() {
        Effect red = sksl(CONSTANT).with("c", 1, 0, 0, 1);
        Effect green = red.with("c", 0, 1, 0, 1);
        assertEquals(rgb(0, 255, 0), green.render(1, 1).getRGB(0, 0));
        assertEquals(rgb(255, 0, 0), red.render(1, 1).getRGB(0, 0));
    }

    @Test
    void resolutionAndTimeAreFilledUnlessSet() {
        Effect effect =
                sksl("""
                                uniform float2 iResolution; uniform float iTime;
                                half4 main(float2 p) { return half4(iResolution, iTime, 255) / 255; }
                                """)
                        .withTime(9);
        assertEquals(rgb(5, 3, 9), effect.render(5, 3).getRGB(0, 0));
        assertEquals(rgb(4, 2, 9), sksl(PASS).with("child", effect).render(4, 2).getRGB(0, 0));
        assertEquals(rgb(7, 8, 9), effect.with("iResolution", 7, 8).render(5, 3).getRGB(0, 0));
    }

    @Test
    void oneEffectIsTwoChildrenWithUniformsOfTheirOwn() {
        String text =
                """
                uniform shader a, b, solid; uniform colorFilter filter; uniform blender blend;
                half4 main(float2 p) {
                    return blend.eval(a.eval(p), filter.eval(b.eval(p) + solid.eval(p)));
                }
                """;
        Effect constant = sksl(CONSTANT);
        int[] drawn =
                draw(
                        1,
                        1,
                        o ->
                                sksl(text, o)
                                        .with("a", constant.with("c", 0.2, 0, 0, 1))
                                        .with("b", constant.with("c", 0.2, 0.6, 0, 0))
                                        .with("solid", new Child.Color(0, 0, 1, 0.8f))
                                        .with("filter", sksl(SWAP))
                                        .with("blend", sksl(SUBTRACT)));
        assertEquals(rgb(102, 204, 51), drawn[0]);
    }

    @Test
    void aChildsGlobalsStartAfreshAtEachEvaluation() {
        Effect counter = sksl("half n; half4 main(float2 p) { n += 0.2; return half4(n); }");
        String text =
                """
                uniform shader child;
                half4 main(float2 p) {
                    half4 sum;
                    for (int i = 0; i < 3; i++) { sum += child.eval(p); }
                    return sum.rgb1;
                }
                """;
        assertEquals(rgb(153, 153, 153), draw(1, 1, o -> sksl(text, o).with("child", counter))[0]);
    }

    @Test
    void filtersAndBlendersAreDrawnOverTheirInputs() {
        Effect swapped = sksl(SWAP).withInputs(sksl(POSITION));
        Child white = new Child.Color(1, 1, 1, 1);
        assertArrayEquals(
                pixels(9, 4, (x, y) -> rgb(255 - y, 255, 255 - x)),
                draw(9, 4, o -> sksl(SUBTRACT, o).withInputs(swapped, white)));
        assertFails(ShaderException.class, "takes one input", () -> sksl(SWAP).render(1, 1));
    }

    @Test
    void anotherKindOfChildGetsAnotherKernel() {
        Effect pass = sksl(PASS);
        Child[] children = {
            new Child.Color(1, 0, 0, 1),
            Texture.of(new int[] {rgb(255, 0, 0)}, 1, 1),
            sksl(CONSTANT).with("c", 1, 0, 0, 1)
        };
        for (Child child : children) {
            assertEquals(rgb(255, 0, 0), pass.with("child", child).render(1, 1).getRGB(0, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(
            ints = {
                BufferedImage.TYPE_INT_ARGB,
                BufferedImage.TYPE_INT_ARGB_PRE,
                BufferedImage.TYPE_INT_RGB,
                BufferedImage.TYPE_INT_BGR,
                BufferedImage.TYPE_3BYTE_BGR,
                BufferedImage.TYPE_4BYTE_ABGR_PRE
            })
    void aSubimageIsDrawnAndNothingAroundIt(int type) {
        BufferedImage image = new BufferedImage(40, 9, type);
        int blank = image.getRGB(0, 0);
        sksl(POSITION).render(image.getSubimage(3, 2, 33, 5));
        assertArrayEquals(
                pixels(
                        40,
                        9,
                        (x, y) ->
                                x < 3 || x >= 36 || y < 2 || y >= 7
                                        ? blank
                                        : position(x - 3, y - 2)),
                image.getRGB(0, 0, 40, 9, null, 0, 40));
    }

    @Test
    void nativeMemoryOfAnyArenaIsDrawnRowByRow() {
        for (Backend backend : Pictures.BACKENDS) {
            Effect effect = sksl(POSITION, Options.DEFAULT.withBackend(backend).withThreads(3));
            try (Arena confined = Arena.ofConfined();
                    Arena shared = Arena.ofShared()) {
                for (Arena arena : List.of(confined, shared, Arena.ofAuto())) {
                    MemorySegment memory = arena.allocate(4 * 110 * 90, 4);
                    effect.render(memory, 101, 90, 110, PixelFormat.ARGB);
                    assertArrayEquals(
                            pixels(110, 90, (x, y) -> x < 101 ? position(x, y) : 0),
                            memory.toArray(ValueLayout.JAVA_INT));
                }
            }
        }
    }

    @Test
    void threadsShareOneEffect() {
        Effect effect = sksl(CONSTANT);
        IntStream.range(0, 200)
                .parallel()
                .forEach(
                        i -> {
                            int[] drawn = new int[128 * 64];
                            effect.with("c", i / 255.0, 0, 0, 1).render(drawn, 128, 64);
                            assertArrayEquals(pixels(128, 64, (x, y) -> rgb(i, 0, 0)), drawn);
                        });
    }

    @Test
    void wrongNamesAndValuesAreExplained() {
        Effect effect =
                sksl(
                        """
                        uniform half3 tint; uniform int count; uniform shader image;
                        half4 main(float2 p) {
                            return image.eval(p);
                        }
                        """);
        Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
        Child black = new Child.Color(0, 0, 0, 1);
        assertFails(wrong, "no uniform 'tnit'; did you mean 'tint'?", () -> effect.with("tnit", 1));
        assertFails(
                wrong, "no child 'imag'; did you mean 'image'?", () -> effect.with("imag", black));
        assertFails(wrong, "'tint' takes 3 values, not 2", () -> effect.with("tint", 1, 2));
        assertFails(wrong, "'tint' has no element 3", () -> effect.with("tint[3]", 1));
        assertFails(wrong, "'count' takes whole numbers", () -> effect.with("count", 1.5));
        assertFails(wrong, "'count' cannot hold", () -> effect.with("count", 3e9));
        assertFails(wrong, "'tint' takes numbers", () -> effect.with("tint", black));
        assertFails(wrong, "'image' takes a texture", () -> effect.with("image", 1));
        assertFails(wrong, "'image' takes a texture", () -> effect.with("image", sksl(SWAP)));
        ShaderException unbound =
                assertFails(
                        ShaderException.class, "'image' is used, but", () -> effect.render(1, 1));
        assertEquals(3, unbound.diagnostics().getFirst().line());
    }

    @Test
    void absurdSizesAreRefused() {
        Effect effect = sksl(POSITION);
        Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
        assertFails(wrong, "cannot be 0x5", () -> effect.render(0, 5));
        assertFails(wrong, "cannot be 65536x65536", () -> effect.render(65536, 65536));
        assertFails(wrong, "cannot be 32768x32768", () -> effect.render(32768, 32768));
        assertFails(wrong, "holds 5", () -> effect.render(new int[5], 3, 2));
        MemorySegment memory = Arena.ofAuto().allocate(64);
        assertFails(wrong, "2 apart", () -> effect.render(memory, 3, 2, 2, PixelFormat.ARGB));
        assertFails(
                wrong,
                "read-only",
                () -> effect.render(memory.asReadOnly(), 1, 1, PixelFormat.ARGB));
    }

    @Test
    void treesThatDoubleAreRefused() {
        Effect twice =
                sksl("uniform shader a; half4 main(float2 p) { return a.eval(p) + a.eval(p.yx); }");
        Effect tree = sksl(POSITION);
        for (int i = 0; i < Effect.MAX_CHILDREN; i++) {
            tree = twice.with("a", tree);
        }
        Effect deep = tree;
        assertFails(ShaderException.class, "too large", () -> deep.render(1, 1));
        assertFails(IllegalArgumentException.class, "at most", () -> twice.with("a", deep));
    }

    @Test
    void aBackEndIsUsedOrRefusedAtOnce() {
        for (Backend backend : Backend.values()) {
            Options options = Options.DEFAULT.withBackend(backend);
            if (backend.isAvailable()) {
                assertEquals(
                        backend == Backend.AUTO ? Backend.best() : backend,
                        sksl(POSITION, options).backend());
            } else {
                assertFails(
                        IllegalArgumentException.class,
                        "the "
                                + backend.name().toLowerCase(Locale.ROOT)
                                + " back end is not available: ",
                        () -> sksl(POSITION, options));
            }
        }
    }

    @Test
    void closingEndsAllCopies() {
        Effect effect = sksl(CONSTANT);
        Effect copy = effect.with("c", 1, 1, 1, 1).prepare(PixelFormat.ARGB);
        effect.close();
        assertFails(IllegalStateException.class, "closed", () -> copy.render(1, 1));
    }
}
