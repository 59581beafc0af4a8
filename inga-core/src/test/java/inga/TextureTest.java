package inga;

import static inga.Pictures.assertNear;
import static inga.Pictures.draw;
import static inga.Pictures.fragment;
import static inga.Pictures.pixels;
import static inga.Pictures.rgb;
import static inga.Pictures.sksl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.Texture.Filter;
import inga.Texture.Wrap;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.awt.image.BufferedImage;
import java.util.List;

/** Sampling, against the formulas of the Vulkan specification's chapter on image operations. */
class TextureTest {
    private static final int W = 5;
    private static final int H = 3;
    private static final int[] TEXELS = Pictures.opaqueNoise(W * H);
    private static final Texture NOISE = Texture.of(TEXELS, W, H);

    /** A GLSL shader whose texture {@code t} has its top row first, as {@link #texel} has. */
    private static Effect lookup(String expression, Texture texture, Options options) {
        String text =
                """
                #version 450
                layout(origin_upper_left) in vec4 gl_FragCoord;
                uniform sampler2D t;
                uniform float zero;
                out vec4 c;
                void main() { vec2 p = gl_FragCoord.xy, size = textureSize(t, 0); c = %s; }
                """;
        return fragment(text.formatted(expression), options).with("t", texture);
    }

    private static int wrap(Wrap wrap, int i, int size) {
        return switch (wrap) {
            case CLAMP -> Math.clamp(i, 0, size - 1);
            case REPEAT -> Math.floorMod(i, size);
            case MIRROR -> Math.min(Math.floorMod(i, 2 * size), Math.floorMod(-1 - i, 2 * size));
            case TRANSPARENT -> i < size ? i : -1;
        };
    }

    private static int texel(Wrap wrapX, Wrap wrapY, int i, int j) {
        int x = wrap(wrapX, i, W);
        int y = wrap(wrapY, j, H);
        return x < 0 || y < 0 ? 0 : TEXELS[y * W + x];
    }

    private static int sample(Filter filter, Wrap wrapX, Wrap wrapY, double u, double v) {
        if (filter == Filter.NEAREST) {
            return texel(wrapX, wrapY, (int) Math.floor(u), (int) Math.floor(v));
        }
        int left = (int) Math.floor(u - 0.5);
        int top = (int) Math.floor(v - 0.5);
        int result = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            double sum = 0;
            for (int corner = 0; corner < 4; corner++) {
                int i = left + corner % 2;
                int j = top + corner / 2;
                double weight = (1 - Math.abs(u - 0.5 - i)) * (1 - Math.abs(v - 0.5 - j));
                sum += weight * (texel(wrapX, wrapY, i, j) >> shift & 0xFF);
            }
            result |= (int) Math.round(sum) << shift;
        }
        return result;
    }

    /** From two textures before the first to two after it, never on the edge of a texel. */
    private static double spread(int pixel) {
        return (pixel + 0.5) * 0.625 - 10;
    }

    @ParameterizedTest
    @EnumSource
    void filtersAndWrapModesInBothLanguages(Wrap wrapX) {
        Wrap wrapY = Wrap.values()[(wrapX.ordinal() + 1) % Wrap.values().length];
        String effect = "uniform shader t; half4 main(float2 p) { return t.eval(p * 0.625 - 10); }";
        for (Filter filter : List.of(Filter.NEAREST, Filter.LINEAR)) {
            Texture texture = NOISE.withFilter(filter).withWrap(wrapX, wrapY);
            int[] expected =
                    pixels(40, 32, (x, y) -> sample(filter, wrapX, wrapY, spread(x), spread(y)));
            assertNear(
                    expected,
                    draw(
                            40,
                            32,
                            PixelFormat.ARGB_PREMULTIPLIED,
                            o -> sksl(effect, o).with("t", texture)));
            assertNear(
                    expected,
                    draw(40, 32, o -> lookup("texture(t, (p * .625 - 10) / size)", texture, o)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void pixelCentresGiveTheTexelsThemselves(Wrap wrap) {
        String text = "uniform shader t; half4 main(float2 p) { float2 q = p; return t.eval(q); }";
        for (int width : new int[] {3, 70}) {
            assertArrayEquals(
                    pixels(width, 7, (x, y) -> texel(wrap, wrap, x, y)),
                    draw(width, 7, o -> sksl(text, o).with("t", NOISE.withWrap(wrap))));
        }
    }

    @Test
    void pixelCentresNeedOneTexelAndMovedOnesFour() {
        String text = "uniform shader t; half4 main(float2 p) { %s return t.eval(p); }";
        assertEquals(4, conversions(text.formatted("")));
        assertEquals(4 * 4 + 2, conversions(text.formatted("p.x += 0.25;")));
    }

    private static long conversions(String text) {
        String ir = Shaders.ir(ShaderSource.sksl(text), Options.DEFAULT).text();
        return ir.lines().filter(line -> line.contains("s_to_f")).count();
    }

    @Test
    void skslPremultipliesAndClampsAndGlslRepeatsFromTheBottom() {
        Texture texture = Texture.of(new int[] {0x80FF0000, rgb(0, 0, 9)}, 1, 2);
        String effect = "uniform shader t; half4 main(float2 p) { return t.eval(p).rgb1; }";
        assertArrayEquals(
                new int[] {rgb(128, 0, 0), rgb(0, 0, 9), rgb(0, 0, 9)},
                draw(1, 3, o -> sksl(effect, o).with("t", texture)));
        String toy = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 2.); }";
        assertArrayEquals(
                new int[] {rgb(0, 0, 9), rgb(255, 0, 0), rgb(0, 0, 9)},
                draw(1, 3, o -> fragment(toy, o).with("iChannel0", texture)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    textureOffset(t, p / size, ivec2(2, -1))                          | 2  | -1
                    textureOffset(t, p / size, ivec2(-3, 1), 4.0)                     | -3 | 1
                    textureProj(t, vec3(p / size, 1) * 3)                             | 0  | 0
                    textureProjLodOffset(t, vec4(p / size, 9, 1) * 2, 1, ivec2(1, 2)) | 1  | 2
                    textureGradOffset(t, p / size, vec2(1), vec2(2), ivec2(0, 1))     | 0  | 1
                    """)
    void offsetsMoveByWholeTexels(String expression, int dx, int dy) {
        assertNear(
                pixels(W, H, (x, y) -> texel(Wrap.REPEAT, Wrap.REPEAT, x + dx, y + dy)),
                draw(W, H, o -> lookup(expression, NOISE, o)));
    }

    @Test
    void fetchesOutsideAreZero() {
        String fetch = "texelFetchOffset(t, ivec2(p), int(p.y) / 4, ivec2(-2, -1))";
        assertArrayEquals(
                pixels(9, 6, (x, y) -> texel(Wrap.TRANSPARENT, Wrap.TRANSPARENT, x - 2, y - 1)),
                draw(9, 6, o -> lookup(fetch, NOISE, o)));
    }

    @ParameterizedTest
    @EnumSource
    void gathersGoRoundTheFootprint(Wrap wrap) {
        String offsets = "ivec2[](ivec2(1, 1), ivec2(2, 1), ivec2(2, 0), ivec2(1, 0))";
        for (String call :
                List.of("Offset(t, %s, ivec2(1, 0), 2)", "Offsets(t, %s, " + offsets + ", 2)")) {
            String gather = "textureGather" + call.formatted("(p - 6.75) / size");
            int[] expected =
                    pixels(
                            20,
                            14,
                            (x, y) ->
                                    (texel(wrap, wrap, x - 6, y - 6) & 0xFF) << 16
                                            | (texel(wrap, wrap, x - 5, y - 6) & 0xFF) << 8
                                            | texel(wrap, wrap, x - 5, y - 7) & 0xFF
                                            | texel(wrap, wrap, x - 6, y - 7) << 24);
            assertArrayEquals(expected, draw(20, 14, o -> lookup(gather, NOISE.withWrap(wrap), o)));
        }
    }

    /** The red of the first texel is 240 at level 0, 60 at level 1, and 15 at level 2. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    textureLod(t, vec2(0), -3)                                | 240
                    textureLod(t, vec2(0), 0.25)                              | 195
                    textureLod(t, vec2(0), 1)                                 | 60
                    textureLod(t, vec2(0), 1e9)                               | 15
                    textureLod(t, vec2(0), zero / zero)                       | 240
                    texture(t, (p - .5) / 2)                                  | 60
                    texture(t, (p - .5) / 2, -0.5)                            | 150
                    textureGrad(t, vec2(0), vec2(.3, .4), vec2(.1))           | 60
                    texelFetch(t, ivec2(0), 2)                                | 15
                    texelFetch(t, ivec2(0), 3)                                | 0
                    vec4(textureSize(t, 1).x + 10 * textureQueryLevels(t)) / 255 | 32
                    vec4(dot(textureQueryLod(t, p * 4), vec2(10, 1))) / 255   | 24
                    """)
    void mipmapsBlendTheNearestLevels(String expression, int red) {
        int[] texels = new int[16];
        texels[0] = rgb(240, 0, 0);
        Texture texture = Texture.of(texels, 4, 4).withFilter(Filter.MIPMAP).withWrap(Wrap.CLAMP);
        assertEquals(red, draw(1, 1, o -> lookup(expression, texture, o))[0] >> 16 & 0xFF);
    }

    @Test
    void anOddLevelCountsEveryTexel() {
        Texture texture =
                Texture.of(new int[] {10, 20, 30, 40, 250}, 5, 1).withFilter(Filter.MIPMAP);
        assertArrayEquals(
                new int[] {18, 122, 70},
                draw(
                        3,
                        1,
                        o ->
                                lookup(
                                        "texelFetch(t, ivec2(int(p.x) % 2, 0), 1 + int(p.x) / 2)",
                                        texture, o)));
    }

    @ParameterizedTest
    @EnumSource
    void wildCoordinatesStayInTheTexture(Wrap wrap) {
        String wild =
                "textureLod(t, uintBitsToFloat(uvec2(p) * 0x00800000u + uvec2(p.yx) * 0x9E3779B9u), p.x / 99)";
        Texture texture = NOISE.withFilter(Filter.MIPMAP).withWrap(wrap);
        for (int pixel : draw(256, 16, o -> lookup("vec4(" + wild + ".rgb, 1)", texture, o))) {
            assertEquals(0xFF, pixel >>> 24);
        }
    }

    @Test
    void samplersAreChosenAtRunTimeAndPassedToFunctions() {
        String text =
                """
                #version 450
                uniform sampler2D maps[2];
                out vec4 c;
                vec4 look(sampler2D map) { return texture(map, vec2(0.5)); }
                void main() { c = look(maps[int(gl_FragCoord.x)]); }
                """;
        int[] drawn =
                draw(
                        3,
                        1,
                        o ->
                                fragment(text, o)
                                        .with("maps[0]", Texture.of(new int[] {5}, 1, 1))
                                        .with("maps[1]", Texture.of(new int[] {6}, 1, 1)));
        assertArrayEquals(new int[] {5, 6, 0}, drawn);
    }

    @Test
    void computeShadersSampleToo() {
        String text =
                """
                #version 450
                layout(local_size_x = 5, local_size_y = 3) in;
                uniform sampler2D t;
                buffer Out { uint argb[]; };
                void main() {
                    vec2 uv = (gl_LocalInvocationID.xy + 0.5) / textureSize(t, 0);
                    argb[gl_LocalInvocationIndex] = packUnorm4x8(texture(t, uv).bgra);
                }
                """;
        int[] argb = new int[W * H];
        ComputeShader.compile(ShaderSource.of("a.comp", text))
                .with("t", NOISE.withFilter(Filter.MIPMAP))
                .withBuffer("Out", argb)
                .dispatch(1);
        assertArrayEquals(TEXELS, argb);
    }

    @ParameterizedTest
    @CsvSource({"10,100", "11,25700"})
    void greyImagesKeepTheirValues(int type, int sample) {
        BufferedImage grey = new BufferedImage(1, 1, type);
        grey.getRaster().setSample(0, 0, 0, sample);
        assertArrayEquals(new int[] {rgb(100, 100, 100)}, Images.argb(grey));
    }

    @Test
    void imagesOfEveryColourTypeAreRead() {
        for (int type = BufferedImage.TYPE_INT_RGB;
                type <= BufferedImage.TYPE_4BYTE_ABGR_PRE;
                type++) {
            BufferedImage image = new BufferedImage(W + 1, H + 1, type);
            image.setRGB(1, 1, W, H, TEXELS, 0, W);
            assertArrayEquals(TEXELS, Images.argb(image.getSubimage(1, 1, W, H)));
        }
    }
}
