package inga.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import javax.imageio.ImageIO;

/** {@code render}, {@code check} and {@code compile}. In a command, {@code @} is the folder. */
class CommandLineTest {
    private static final Map<String, String> FILES =
            Map.of(
                    "tint.sksl", "uniform half4 tint; half4 main(float2 p) { return tint; }",
                    "pass.sksl", "uniform shader in1; half4 main(float2 p) { return in1.eval(p); }",
                    "swap.rtcf", "half4 main(half4 c) { return c.bgra; }",
                    "clock.frag",
                            "void mainImage(out vec4 c, vec2 p) {\n"
                                    + "c = vec4(iTime, iFrame, floor(p.y), 0) / 255.; }",
                    "macro.txt",
                            "#include <lib.glsl>\nvoid main() { gl_FragColor = vec4(A, B, C, 1); }",
                    "lib.glsl", "#define C 0.2",
                    "endless.frag", "void mainImage(out vec4 c, vec2 p) {\nwhile (p.x > 0.) c++; }",
                    "bad.frag", "void main() {\n  oops;\n}",
                    "text.png", "no picture");

    @TempDir Path folder;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void writeFiles() throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 2, 1, new int[] {0xFF010203, 0x33FF0000}, 0, 2);
        ImageIO.write(image, "png", folder.resolve("two.png").toFile());
    }

    private List<String> words(String command) {
        return Arrays.stream(command.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toList();
    }

    private int inga(String command) {
        return Main.run(
                words(command),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    @tint.sksl --size 1x1 --uniform tint=-1,0.2,0.4,0.6                | 00336699
                    @clock.frag --size 1x2 --time 2 --threads 1                        | 027801ff027800ff
                    @clock.frag --size 1x1 --fps 0.5 --frames 3..4                     | 060300ff080400ff
                    @pass.sksl --size 3x1 --texture in1=@two.png                       | 010203ff3300003333000033
                    @pass.sksl --size 3x1 --texture in1=@two.png --wrap in1=repeat     | 010203ff33000033010203ff
                    @pass.sksl --size 1x1 --child in1=@tint.sksl --uniform in1.tint=1,0,0,1 | ff0000ff
                    @swap.rtcf --size 1x1 --input @two.png --backend interpreter -O0   | 030201ff
                    @macro.txt --size 1x1 --stage frag -DA -D B=0.4*float(1==1) -I@    | ff6633ff
                    """)
    void rendersRawPixels(String arguments, String hex) {
        assertEquals(0, inga("render " + arguments + " -o -"), err::toString);
        assertEquals(hex, HexFormat.of().formatHex(out.toByteArray()));
    }

    @Test
    void writesSpirvAndReflectsIt() throws IOException {
        assertEquals(
                0, inga("compile @tint.sksl --target spirv --target-env=vulkan1.1 --out-dir @x"));
        byte[] module = Files.readAllBytes(folder.resolve("x/tint.sksl.spv"));
        assertEquals("0302230700030100", HexFormat.of().formatHex(module, 0, 8));
        assertEquals(2, inga("compile @tint.sksl --target spirv --target-env vulkan9"));
        assertEquals(0, inga("compile @tint.sksl --target essl --target-version 300 -o @t.frag"));
        assertEquals(0, inga("check @t.frag"));
        assertEquals(2, inga("compile @tint.sksl --target glsl --target-version 100"));
        assertEquals(0, inga("compile @tint.sksl --target spirv-asm -g"));
        assertEquals(0, inga("reflect @tint.sksl"));
        for (String part :
                List.of("OpLine", "\"kind\": \"uniform_buffer\"", "\"name\": \"tint\"")) {
            assertTrue(out.toString(UTF_8).contains(part), part);
        }
    }

    @Test
    void aPngHasStraightAlphaAndFramesAreNumbered() throws IOException {
        assertEquals(
                0,
                inga(
                        "render @pass.sksl --size 2x1 --texture in1=@two.png --frames 9..10 -o @f%03d.png"));
        for (String name : List.of("f009.png", "f010.png")) {
            BufferedImage image = ImageIO.read(folder.resolve(name).toFile());
            assertArrayEquals(
                    new int[] {0xFF010203, 0x33FF0000}, image.getRGB(0, 0, 2, 1, null, 0, 2));
        }
    }

    @Test
    void repeatEndsWithTimings() throws IOException {
        assertEquals(0, inga("render @tint.sksl --size 4x4 --repeat 3 -o @a.rgba"));
        String shape = "{\"compile_ms\":N,\"first_ms\":N,\"median_ms\":N,\"min_ms\":N}";
        assertEquals(shape, out.toString(UTF_8).strip().replaceAll("\\d+\\.\\d+", "N"));
        assertEquals(64, Files.size(folder.resolve("a.rgba")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    1 | render @none.sksl --size 1x1 -o @two.png                         | none.sksl: no such file
                    1 | render @bad.frag --size 1x1 -o @two.png                          | bad.frag:2:3: error:
                    1 | render @tint.sksl --size 1x1 --uniform tnt=1 -o @two.png         | did you mean 'tint'?
                    1 | render @tint.sksl --size 1x1 --uniform tint=1 -o @two.png        | takes 4 values, not 1
                    1 | render @pass.sksl --size 1x1 -o @two.png                         | 'in1' is used, but nothing
                    1 | render @pass.sksl --size 1x1 --texture in1=@text.png -o @two.png | text.png: it is not a PNG
                    1 | render @tint.sksl --size 1x1 -o @none/a.png                      | cannot write
                    1 | render @endless.frag --size 9x9 --timeout 0.3 -o @two.png        | endless.frag:2:1: error: the shader reached its time limit
                    1 | check @macro.txt                                                 | does not show the language
                    1 | check @ --stage vertex                                           | it is a directory
                    2 | render @tint.sksl --size 1x1 --wrap clamp -o @two.png            | --wrap needs a --texture
                    2 | run @none.comp --groups 1 --filter linear                        | --filter needs a --texture
                    2 | render @tint.sksl -o @two.png                                    | --size WxH is missing
                    2 | render @tint.sksl --size 0x1 -o @two.png                         | from 1 to 32768, not '0'
                    2 | render @tint.sksl --size 30000x30000 -o @two.png                 | pixels in all
                    2 | render @tint.sksl --sise 1x1 -o @two.png                         | did you mean '--size'?
                    2 | render @tint.sksl --size 1x1 -o                                  | -o needs a value
                    2 | render @tint.sksl --size 1x1 -o @a.jpg                           | a .png file
                    2 | render @tint.sksl --size 1x1 --uniform tint=a -o @two.png        | takes numbers, not 'a'
                    2 | render @tint.sksl --size 1x1 --backend gpu -o @two.png           | avx512 or neon, not 'gpu'
                    2 | render @tint.sksl --size 1x1 --frames 0..1 -o @two.png           | holds one frame
                    2 | compile @tint.sksl @pass.sksl --target ir                        | need --out-dir
                    2 | rendr                                                            | did you mean 'render'?
                    """)
    void aFaultIsExplainedAndChangesNoFile(int status, String command, String message)
            throws IOException {
        List<Path> before = files();
        byte[] picture = Files.readAllBytes(folder.resolve("two.png"));
        assertEquals(status, inga(command), err::toString);
        assertTrue(err.toString(UTF_8).contains(message), err::toString);
        assertEquals(before, files());
        assertArrayEquals(picture, Files.readAllBytes(folder.resolve("two.png")));
    }

    @Test
    void aFileAtFaultDoesNotStopTheRest() throws IOException {
        assertEquals(
                1, inga("compile @bad.frag @none.frag @clock.frag --target x86-64 --out-dir @x"));
        assertTrue(Files.readString(folder.resolve("x/clock.frag.s")).contains("vzeroupper"));
        assertEquals(1, inga("check @none.frag @tint.sksl"));
        assertEquals(0, inga("check @clock.frag @tint.sksl"));
    }

    @Test
    void helpListsCommandsAndFlags() {
        assertEquals(0, inga("--help"));
        assertEquals(0, inga("render --help"));
        assertTrue(out.toString(UTF_8).contains("  compile  "));
        assertTrue(out.toString(UTF_8).contains("--uniform NAME=V,V,..."));
    }

    @Test
    void withoutNativeAccessTheInterpreterDrawsAndSaysSo() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder =
                new ProcessBuilder(
                        java,
                        "--illegal-native-access=deny",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName());
        builder.command().addAll(words("render @clock.frag --size 1x1 --time 1 -o -"));
        Process process = builder.start();
        assertEquals("013c00ff", HexFormat.of().formatHex(process.getInputStream().readAllBytes()));
        assertTrue(
                new String(process.getErrorStream().readAllBytes(), UTF_8)
                        .contains("slow interpreter"));
        assertEquals(0, process.waitFor());
    }

    @Test
    void theExamplesCompile() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("..", "examples"))) {
            for (Path file : files.filter(f -> !f.toString().matches(".*\\.(png|md)")).toList()) {
                assertEquals(0, inga("compile " + file + " --target aarch64"), err::toString);
                assertEquals(0, inga("compile " + file + " --target x86-64"), err::toString);
            }
        }
        assertEquals("", err.toString(UTF_8));
    }

    @Test
    void theLaunchersTrainingRuns() throws IOException {
        Training.train(folder);
        assertEquals(320, ImageIO.read(folder.resolve("toy.png").toFile()).getWidth());
    }
}
