package inga.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The flags that {@code compile} shares with glslc. {@code @} is the folder. */
class BuildFlagsTest {
    @TempDir Path folder;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("my #$.glsl"), "#pragma once\n#define NEG(x) -x\n");
        Files.writeString(
                folder.resolve("a.frag"),
                """
                #version 450 // gone
                #extension GL_GOOGLE_include_directive:enable
                #include "my #$.glsl"
                #include "my #$.glsl"
                #if 0
                #include "absent.glsl"
                #endif
                layout(location = 0) out float c;
                #pragma optimize(on)
                void main() {
                  c = NEG(-1.0) * N; /* gone */
                }
                """);
        Files.writeString(folder.resolve("bad.frag"), "\n#error no");
        Files.writeString(folder.resolve("a.sksl"), "half4 main(float2 p) { return p.xyxy; }");
        Files.writeString(folder.resolve("v.txt"), "void main() { gl_Position = vec4(0); }");
    }

    private String inFolder(String text) {
        return text.replace("@", folder + File.separator);
    }

    private int compile(String words) {
        return Main.run(
                Arrays.stream(("compile " + words).split(" ")).map(this::inFolder).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
    }

    @Test
    void preprocesses() {
        assertEquals(0, compile("-E @a.frag -DN=2.0"), err::toString);
        assertEquals(
                """
                #version 450
                #extension GL_GOOGLE_include_directive : enable
                layout(location = 0) out float c;
                #pragma optimize(on)
                void main() {
                  c = - -1.0 * 2.0;
                }
                """,
                out.toString(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "--target spirv -o @o.spv,             o.spv.d,      @o.spv",
        "--target spirv --out-dir @,           a.frag.spv.d, @a.frag.spv",
        "--target ir -o @o.ir -MF @deps,       deps,         @o.ir",
        "-E -MF @deps -MT $(X),                deps,         $(X)"
    })
    void writesARule(String flags, String file, String target) throws IOException {
        assertEquals(0, compile("@a.frag -DN=2 -MD " + flags), err::toString);
        assertEquals(
                inFolder(target + ": @a.frag @my\\ \\#$$.glsl\n"),
                Files.readString(folder.resolve(file)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    @v.txt -fshader-stage=vert --target ir   | 0 |
                    @v.txt -fshader-stage=frag --target ir   | 1 | gl_Position
                    @v.txt -fshader-stage=geom --target ir   | 2 | not 'geom'
                    @bad.frag -E -MD -o @o                   | 1 | bad.frag:2:1: error: #error no
                    @a.sksl -E                               | 1 | only GLSL has a preprocessor
                    @a.frag -E -MD                           | 2 | -MD needs an output file
                    @a.frag -E -MF @o.d                      | 2 | need -MD
                    @a.frag -E -MD -MF                       | 2 | : -MF needs a value
                    @a.frag @v.txt -E -MD -MT x --out-dir @  | 2 | several files
                    """)
    void judges(String words, int status, String message) {
        assertEquals(status, compile(words), err::toString);
        assertTrue(err.toString(UTF_8).contains(message == null ? "" : message), err::toString);
        assertFalse(Files.exists(folder.resolve("o.d")));
    }
}
