package inga;

import static inga.Pictures.assertFails;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checking, listings, and the options that reach the front end. */
class ShadersTest {
    @Test
    void diagnosticsHaveTheirPlace() {
        ShaderSource source =
                ShaderSource.of("a.vert", "void main() {\n  gl_Position = nothing;\n}");
        Diagnostic error = Shaders.check(source, Options.DEFAULT).getFirst();
        assertTrue(error.isError());
        assertEquals(List.of("a.vert", 2, 17), List.of(error.file(), error.line(), error.column()));
        assertTrue(error.text().startsWith("a.vert:2:17: error: " + error.message()));
    }

    @Test
    void onlyAShaderFromTheWebMayEnableAnExtensionLate() {
        String text =
                """
                precision mediump float;
                #extension GL_OES_standard_derivatives : enable
                void main() { gl_FragColor = vec4(fwidth(gl_FragCoord.x)); }
                """;
        assertEquals(List.of(), Shaders.check(ShaderSource.of("a.frag", text), Options.DEFAULT));
        ShaderSource strict = ShaderSource.of("a.frag", "#version 100\n" + text);
        assertFails(ShaderException.class, "before any code", () -> Effect.compile(strict));
    }

    @Test
    void aUnitNeedsNoMain() {
        ShaderSource source = ShaderSource.of("a.frag", "float one() { return 1.0; }");
        assertEquals(List.of(), Shaders.checkUnit(source, Options.DEFAULT));
        assertTrue(Shaders.check(source, Options.DEFAULT).getFirst().isError());
    }

    @Test
    void filesAreIncludedOnlyThroughAResolver(@TempDir Path folder) throws IOException {
        Path library = Files.createDirectory(folder.resolve("library"));
        Files.writeString(library.resolve("red.glsl"), "#pragma once\nconst int RED = 7;\n");
        String text =
                """
                #version 450
                #extension GL_GOOGLE_include_directive : require
                #include <red.glsl>
                #include "library/../library/red.glsl"
                layout(constant_id = 3) const int BLUE = 1;
                layout(location = 0) out vec4 c;
                void main() { c = vec4(RED, TWICE(4), BLUE, 255) / 255; }
                """;
        ShaderSource source = ShaderSource.read(Files.writeString(folder.resolve("a.frag"), text));
        Options options = Options.DEFAULT.withDefine("TWICE(x)", "2 * x").withSpecialization(3, 9);
        assertFails(ShaderException.class, "red.glsl", () -> Effect.compile(source, options));
        Effect effect =
                Effect.compile(source, options.withIncludes(Includes.fromDisk(List.of(library))));
        assertEquals(Pictures.rgb(7, 8, 9), effect.render(1, 1).getRGB(0, 0));
    }

    @Test
    void listingsNeedNothingBound() {
        ShaderSource source =
                ShaderSource.sksl(
                        """
                        uniform shader s; uniform colorFilter f; uniform blender b;
                        half4 twice(half4 c) { return sqrt(c) + s.eval(c.xy); }
                        half4 main(half4 src, half4 dst) { return b.eval(f.eval(src), dst) * twice(dst); }
                        """);
        assertTrue(
                Shaders.ir(source, Options.DEFAULT.withOptimization(false))
                        .text()
                        .contains("twice"));
        assertFalse(Shaders.ir(source, Options.DEFAULT).text().contains("twice"));
        for (Backend backend : List.of(Backend.AVX2, Backend.AVX512)) {
            String listing =
                    Shaders.x86Assembly(source, Options.DEFAULT.withBackend(backend)).text();
            assertTrue(listing.contains("vsqrtps"));
            assertEquals(backend == Backend.AVX512, listing.contains("zmm"));
        }
    }

    @Test
    void stagesWithVaryingsAreListed() {
        ShaderSource vertex =
                ShaderSource.of(
                        "a.vert",
                        """
                        #version 450
                        in dvec2 d; in mat3 m; uniform sampler2D s;
                        out Block { vec2 a[2]; flat double e; } o;
                        void main() {
                            gl_Position = texture(s, m[gl_VertexID].xy);
                            o.a[1] = sqrt(m[0].xy);
                            o.e = d.x * d.y;
                        }
                        """);
        ShaderSource fragment =
                ShaderSource.of(
                        "a.frag",
                        """
                        #version 450
                        in vec2 uv; out ivec4 c;
                        void main() {
                            if (gl_FrontFacing) discard;
                            c = ivec4(dFdx(interpolateAtCentroid(uv).x));
                            gl_FragDepth = sqrt(interpolateAtOffset(uv, vec2(0.25, 0)).y);
                        }
                        """);
        for (ShaderSource source : List.of(vertex, fragment)) {
            assertTrue(Shaders.x86Assembly(source, Options.DEFAULT).text().contains("vsqrtps"));
            assertTrue(Shaders.aarch64Assembly(source, Options.DEFAULT).text().contains("fsqrt"));
        }
    }

    @Test
    void namesThatShowNoSupportedStageAreExplained() {
        Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
        assertFails(wrong, "geometry shaders are not", () -> ShaderSource.of("a.geom", ""));
        assertFails(wrong, ".sksl", () -> ShaderSource.of("notes.txt", ""));
        ShaderSource vertex = ShaderSource.of("a.vert", "void main() {}");
        assertFails(ShaderException.class, "vertex shader draws no", () -> Effect.compile(vertex));
    }
}
