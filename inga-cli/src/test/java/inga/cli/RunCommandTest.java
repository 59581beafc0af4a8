package inga.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.nio.charset.StandardCharsets.UTF_8;

import inga.source.Source;
import inga.spirv.Assembler;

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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

class RunCommandTest {
    private static final String SHADER =
            """
            #version 450
            layout(local_size_x = 1) in;
            layout(binding = 0) buffer Source { uint source[]; };
            layout(set = 1, binding = 2) buffer Sums { uint sums[2]; };
            layout(push_constant) uniform Push { uint scale; bool endless; };
            void main() {
                uint at = gl_WorkGroupID.y;
                do sums[at] += source[at] * scale; while (endless);
                source[at] = 0u;
            }
            """;
    private static final byte[] SOURCE = {1, 0, 0, 0, 2, 0, 0, 0};
    private static final String BOUND = "--groups 1,2 --buffer Source=@in --buffer 1.2=zeros:8 ";

    @TempDir Path folder;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("a.comp"), SHADER);
        Files.write(folder.resolve("in"), SOURCE);
    }

    @Test
    void savesBuffersAndLeavesInputsAlone() throws IOException {
        assertEquals(0, run(BOUND + "--uniform scale=7 --save 1.2=@sums --save Source=-"));
        assertArrayEquals(
                new byte[] {7, 0, 0, 0, 14, 0, 0, 0}, Files.readAllBytes(folder.resolve("sums")));
        assertArrayEquals(new byte[8], out.toByteArray());
        assertArrayEquals(SOURCE, Files.readAllBytes(folder.resolve("in")));
    }

    @Test
    void runsAnEntryPointOfSpirv() throws IOException {
        Path file = Path.of("../inga-core/src/test/resources/inga/spirv/phis.spvasm");
        String text = Files.readString(file).replace("\"main\"", "\"swap\"");
        Files.write(folder.resolve("a.spv"), Assembler.assemble(new Source("a", text), 6).bytes());
        assertEquals(0, run("a.spv", "--entry swap --groups 1 --buffer 0=zeros:8 --save 0=-"));
        assertArrayEquals(new byte[] {0, 0, 0, 0, 99, 0, 0, 0}, out.toByteArray());
        assertEquals(1, run("a.spv", "--entry other --groups 1"));
        assertTrue(
                err.toString(UTF_8)
                        .contains("a.spv: error: the module has no entry point 'other'"));
    }

    @Test
    void repeatingPrintsTimings() {
        assertEquals(0, run(BOUND + "--repeat 2"));
        String shape = out.toString(UTF_8).strip().replaceAll("[0-9.]+", "N");
        assertEquals("{\"compile_ms\":N,\"first_ms\":N,\"median_ms\":N,\"min_ms\":N}", shape);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "1 | a.comp:4: | --groups 1 --buffer 0=@in",
                "1 | needs 8 bytes | --groups 1 --buffer 0=@in --buffer Sums=zeros:7",
                "1 | no buffer at binding 2 | --groups 1 --buffer 0=@in --buffer 2=@in",
                "1 | no such file | --groups 1 --buffer 0=@missing",
                "1 | a buffer has from 0 to | --groups 1 --buffer 0=zeros:99999999999",
                "2 | zeros:BYTES | --groups 1 --buffer 0=zeros:many",
                "2 | names '0' twice | --groups 1 --buffer 0=@in --buffer 0=@in",
                "2 | but no --buffer does | --groups 1",
                "2 | --groups takes | --groups 1,1,1,1 --buffer 0=@in",
                "1 | cannot write | --groups 1 --buffer 0=@in --buffer 1.2=@in --save 0=@no/out",
                "1 | time limit | --groups 1 --buffer 0=@in --buffer 1.2=@in --uniform endless=true"
                        + " --timeout 0.05"
            })
    void aFailureLeavesNoOutput(int status, String message, String flags) throws IOException {
        assertEquals(status, run("--save 0=@out " + flags));
        assertTrue(err.toString(UTF_8).contains(message), err.toString(UTF_8));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(2, files.count());
        }
    }

    /** Runs the shader; an {@code @} stands for the folder. */
    private int run(String flags) {
        return run("a.comp", flags);
    }

    private int run(String shader, String flags) {
        List<String> words = new ArrayList<>();
        for (String word : ("run @" + shader + " " + flags).split(" ", -1)) {
            words.add(word.replace("@", folder + File.separator));
        }
        return Main.run(
                words, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }
}
