package inga;

import static inga.Pictures.assertFails;
import static inga.Pictures.draw;
import static inga.Pictures.fragment;
import static inga.Pictures.pixels;
import static inga.Pictures.rgb;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.time.Duration;

/** GLSL fragment shaders: coordinates, tiles, derivatives, discards and inputs. */
class FragmentTest {
    private static String toy(String rgb) {
        return "void mainImage(out vec4 c, vec2 p) { c = vec4(vec3(" + rgb + ") / 255., 0.); }";
    }

    @Test
    void shadertoyCountsFromTheBottomAndIsOpaque() {
        assertArrayEquals(
                pixels(250, 200, (x, y) -> rgb(x, 199 - y, 200)),
                draw(250, 200, o -> fragment(toy("p - .5, iResolution.y"), o)));
    }

    @Test
    void shadertoyIsBlackWhereItDiscards() {
        String text = "void mainImage(out vec4 c, vec2 p) { c = vec4(1); if (p.x > 1.) discard; }";
        assertArrayEquals(new int[] {-1, rgb(0, 0, 0)}, draw(2, 1, o -> fragment(text, o)));
    }

    @Test
    void theOriginCanBeAtTheTop() {
        String text =
                """
                #version 330
                layout(origin_upper_left) in vec4 gl_FragCoord;
                out vec3 c;
                void main() { c = vec3(floor(gl_FragCoord.xy) / 255, gl_FrontFacing); }
                """;
        assertArrayEquals(
                pixels(5, 6, (x, y) -> rgb(x, y, 255)), draw(5, 6, o -> fragment(text, o)));
    }

    /** Of x * y, the fine derivatives are y and x; the coarse ones are those of a quad's corner. */
    @ParameterizedTest
    @CsvSource({"1,1", "7,5", "37,70"})
    void derivativesAreRightUpToTheEdges(int width, int height) {
        String text =
                """
                #version 450
                out vec4 c;
                void main() {
                    float v = floor(gl_FragCoord.x) * floor(gl_FragCoord.y);
                    c = vec4(dFdxFine(v), dFdyFine(v), dFdxCoarse(v), 255) / 255;
                }
                """;
        assertArrayEquals(
                pixels(width, height, (x, y) -> rgb(height - 1 - y, x, height - 1 - y & ~1)),
                draw(width, height, o -> fragment(text, o)));
    }

    @Test
    void noPixelOutsideThePictureIsShaded() {
        String text =
                """
                void mainImage(out vec4 c, vec2 p) {
                    for (vec2 q = p; q != iResolution.xy - .5; q = min(q + 1., max(q, iResolution.xy - .5)))
                        c.r += 1. / 255.;
                }
                """;
        assertArrayEquals(
                pixels(13, 11, (x, y) -> rgb(Math.max(12 - x, y), 0, 0)),
                draw(13, 11, o -> fragment(text, o.withTimeLimit(Duration.ofSeconds(20)))));
    }

    @Test
    void discardedPixelsAreTransparent() {
        String text =
                """
                void cut(float x) { if (x > 2.0) discard; }
                void main() {
                    gl_FragColor = vec4(1.0, 0.2, 0.0, 0.4);
                    for (float x = 0.0; x < gl_FragCoord.x; x++) cut(x);
                }
                """;
        assertArrayEquals(
                new int[] {0x66FF3300, 0x66FF3300, 0x66FF3300, 0, 0},
                draw(5, 1, o -> fragment(text, o)));
        assertEquals(
                0x66661400, draw(1, 1, PixelFormat.ARGB_PREMULTIPLIED, o -> fragment(text, o))[0]);
    }

    @Test
    void aDemotedPixelStillHelpsItsNeighbour() {
        String text =
                """
                #version 450
                #extension GL_EXT_demote_to_helper_invocation : require
                out vec4 c;
                void main() {
                    if (gl_FragCoord.x > 1) demote;
                    c = vec4(dFdxFine(float(helperInvocationEXT())), 0, 0, 1);
                }
                """;
        assertArrayEquals(new int[] {rgb(255, 0, 0), 0}, draw(2, 1, o -> fragment(text, o)));
    }

    @Test
    void theClockAndTheChannelsAreFilled() {
        String text = toy("iTime + iFrameRate, iFrame, iChannelResolution[2].y + iMouse.x");
        Texture texture = Texture.of(new int[6], 2, 3);
        int[] drawn =
                draw(
                        1,
                        1,
                        o ->
                                fragment(text, o)
                                        .withFrame(50, 25)
                                        .with("iChannel2", texture)
                                        .with("iMouse", 10, 0, 0, 0)
                                        .with("iDate", 1, 2, 3, 4));
        assertEquals(rgb(27, 50, 13), drawn[0]);
    }

    @Test
    void structsBlocksAndInitializersHoldUniforms() {
        String text =
                """
                #version 330
                struct Light { bool on; sampler2D map; vec2 power[2]; };
                uniform Light lights[2];
                uniform float gain = 40;
                layout(std140) uniform Block { float pad; mat2 m; } blocks[2];
                out vec4 c;
                void main() {
                    c = vec4(lights[1].on ? lights[1].power[1].y : 0, gain + blocks[1].m[1].x, 0, 255);
                    c = c / 255 + texture(lights[1].map, vec2(0)) * vec4(0, 0, 1, 0);
                }
                """;
        int[] drawn =
                draw(
                        1,
                        1,
                        o ->
                                fragment(text, o)
                                        .with("lights[1].on", 1)
                                        .with("lights[1].power", 1, 2, 3, 4)
                                        .with("lights[1].map", Texture.of(new int[] {77}, 1, 1))
                                        .with("blocks[1].m", 5, 6, 7, 8));
        assertEquals(rgb(4, 47, 77), drawn[0]);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    uniform samplerCube s;                | texture(s, vec3(1))     | samplerCube is not supported
                    uniform usampler2DArray s;            | texture(s, vec3(1))     | usampler2DArray is not
                    layout(rgba8) uniform image2D s;      | imageLoad(s, ivec2(1))  | image2D is not supported
                    uniform sampler2D s;                  | texture(s, vec2(1))     | texture 's' is used, but
                    in vec4 uv;                           | uv                      | input 'uv' has no vertex
                    buffer B { vec4 v; };                 | v                       | only compute shaders
                    """)
    void whatCannotRunIsNamedAtItsLine(String declaration, String use, String message) {
        String text =
                "#version 450\nout vec4 c; %s\nvoid main() {\nc = vec4(%s);\n}"
                        .formatted(declaration, use);
        Effect effect = fragment(text, Options.DEFAULT);
        ShaderException refusal =
                assertFails(ShaderException.class, message, () -> effect.render(1, 1));
        assertEquals(
                declaration.startsWith("in ") ? 2 : 4, refusal.diagnostics().getFirst().line());
    }
}
