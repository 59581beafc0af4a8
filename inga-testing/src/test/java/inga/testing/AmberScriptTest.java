package inga.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.Backend;
import inga.Options;
import inga.testing.AmberScript.Outcome;
import inga.testing.AmberScript.Result;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;

/** How scripts fail. In the tables, {@code @} stands for a line break. */
class AmberScriptTest {
    private static final String PIPELINE =
            """
            #!amber
            SHADER compute s GLSL
            #version 450
            layout(binding = 1) buffer B { int a, b; };
            void main() { %s }
            END
            BUFFER data DATA_TYPE int32 SIZE %d FILL 0
            PIPELINE compute p
              ATTACH s
              BIND BUFFER data AS storage DESCRIPTOR_SET 0 BINDING %d
            END
            RUN p 1 1 1
            """;

    @TempDir Path folder;
    private Options options = Options.DEFAULT.withBackend(Backend.INTERPRETER);

    private Result run(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("t.amber"), text.replace('@', '\n'));
        Result result = AmberScript.run(file, options);
        return new Result(result.outcome(), result.report().replace(file + ":", ""));
    }

    private void assertError(String start, String text) throws IOException {
        Result result = run(text);
        assertEquals(Outcome.ERROR, result.outcome(), result.report());
        assertTrue(result.report().startsWith(start), result.report());
    }

    @Test
    void showsExpectedAgainstActual() throws IOException {
        assertEquals(
                new Result(
                        Outcome.FAILED,
                        """
                        13:24: error: 'data' at byte 4: expected 3, got -200 (wrong: 1 of 2 values)
                        EXPECT data IDX 0 EQ 1 3
                                               ^
                          byte      0     4
                          expected  1     3
                          actual    1  -200
                        """),
                run(PIPELINE.formatted("a = 1; b = -200;", 2, 1) + "EXPECT data IDX 0 EQ 1 3"));
    }

    @ParameterizedTest
    @CsvSource(
            textBlock =
                    """
            float, 1.0, EQ 1.0000001, FAILED
            float, nan, EQ NaN, PASSED
            float, nan, TOLERANCE 9 EQ 1, FAILED
            float, nan, GE 1, FAILED
            float, inf, GE inf, PASSED
            float, 1, TOLERANCE 50% EQ inf, FAILED
            float, -0.0, EQ 0, PASSED
            float, 0x10, EQ 16, PASSED
            float, 104, TOLERANCE 5% EQ 100, PASSED
            float, 106, TOLERANCE 5% EQ 100, FAILED
            vec2<float>, 1 2, TOLERANCE 0.5 0.1 EQ 1.4 2.05, PASSED
            vec2<float>, 1 2, TOLERANCE 0.5 0.1 EQ 1.4 2.4, FAILED
            float16, 2049.9, EQ 2048, PASSED
            int8, -1, LT 0, PASSED
            uint8, -1, LT 0, FAILED
            uint64, 0xFFFFFFFFFFFFFFFF, GT 1, PASSED
            int64, 9007199254740993, EQ 9007199254740992, FAILED
            int32, 5, NE 5, FAILED
            int32, 5, LE 5, PASSED
            int32, 5, TOLERANCE 1 EQ 6, PASSED
            """)
    void comparesValues(String type, String data, String check, Outcome outcome)
            throws IOException {
        Result result =
                run(
                        "BUFFER b DATA_TYPE "
                                + type
                                + " DATA "
                                + data
                                + " END@EXPECT b IDX 0 "
                                + check);
        assertEquals(outcome, result.outcome(), result.report());
    }

    @ParameterizedTest
    @CsvSource({
        "EQ_BUFFER b, FAILED",
        "RMSE_BUFFER b TOLERANCE 2.5, PASSED",
        "RMSE_BUFFER b TOLERANCE 2.4, FAILED"
    })
    void comparesBuffers(String check, Outcome outcome) throws IOException {
        String buffers =
                "BUFFER a DATA_TYPE uint8 DATA 0 4 1 1 END@BUFFER b DATA_TYPE uint8 DATA 3 0 1 1 END";
        assertEquals(outcome, run(buffers + "@EXPECT a " + check).outcome());
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = "=>",
            quoteCharacter = '`',
            textBlock =
                    """
            `# nothing` => 1:10: error: the script is empty
            BUFER b => 1:1: error: expected a command, found 'BUFER'; did you mean 'BUFFER'?
            SHADER vertex v PASSTHROUGH => 1:8: error: a graphics pipeline is not supported
            SHADER compute s SPIRV-HEX => 1:18: error: binary SPIR-V is not supported
            IMAGE i FORMAT R8_UNORM => 1:1: error: an image is not supported
            SHADER compute s GLSL@void main() {} => 1:1: error: this SHADER has no END
            BUFFER b DATA_TYPE int8 DATA 256 END => 1:30: error: 256 does not fit in int8
            BUFFER b DATA_TYPE int8 DATA 1.5 END => 1:30: error: expected a whole number
            BUFFER b DATA_TYPE vec2<float> DATA 1 END => 1:32: error: 1 values are not whole items of 2
            BUFFER b DATA_TYPE double SIZE 4000000000 FILL 0 => 1:8: error: a script's buffers may hold at most
            BUFFER b DATA_TYPE int8 SIZE 1 FILE TEXT none => 1:42: error: there is no file
            BUFFER b DATA_TYPE int8 DATA 1 END@EXPECT b IDX 0 EQ 1 2 => 2:21: error: this value lies outside the 1 bytes
            BUFFER data DATA_TYPE int8 DATA 1 END@COPY data TO dat => 2:14: error: there is no buffer named 'dat'; did you mean 'data'?
            PIPELINE compute p@END => 1:1: error: this pipeline has no shader
            """)
    void refusesAWrongScript(String text, String start) throws IOException {
        assertError(start, text);
    }

    @Test
    void placesAShadersErrorInTheScript() throws IOException {
        assertError("5:19: error: ", PIPELINE.formatted("a = oops;", 2, 1));
        assertError("5:19: error: ", PIPELINE.formatted("a = oops;", 2, 1).replace("\n", "\r\n"));
    }

    @Test
    void refusesAMissingOrSmallBufferBeforeAnythingRuns() throws IOException {
        for (String script :
                new String[] {
                    PIPELINE.formatted("b = 1;", 2, 0), PIPELINE.formatted("b = 1;", 1, 1)
                }) {
            Result result = run(script.replace("RUN", "EXPECT data IDX 0 EQ 9@RUN"));
            assertEquals(Outcome.ERROR, result.outcome());
            assertEquals(
                    1,
                    result.report().lines().filter(line -> line.contains("error:")).count(),
                    result.report());
            assertTrue(result.report().contains("binding 1"), result.report());
        }
    }

    @Test
    void stopsAShaderAtTheTimeLimit() throws IOException {
        options = options.withTimeLimit(Duration.ofMillis(20));
        assertError(
                "5:15: error: the shader reached its time limit",
                PIPELINE.formatted("while (a == 0) b++;", 2, 1));
    }

    @Test
    void readsDataFilesBesideTheScript() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "\uFEFF513 # größe\r\n7");
        Files.write(folder.resolve("b.bin"), new byte[] {1, 2, 7, 0});
        String buffers =
                "BUFFER a DATA_TYPE int16 SIZE 2 FILE TEXT a.txt@BUFFER b DATA_TYPE int16 SIZE 2 FILE BINARY b.bin";
        assertEquals(new Result(Outcome.PASSED, ""), run(buffers + "@EXPECT a EQ_BUFFER b"));
    }

    @Test
    void aDamagedScriptEndsInAReportAndNeverThrows() throws IOException {
        String[] words =
                Files.readString(Path.of("src/test/resources/grammar/commands.amber"))
                        .split("(?<=\\s)");
        Random random = new Random(6);
        for (int round = Integer.getInteger("inga.rounds", 100); round > 0; round--) {
            String[] damaged = words.clone();
            damaged[random.nextInt(words.length)] = words[random.nextInt(words.length)];
            Result result = run(String.join("", damaged));
            assertEquals(result.passed(), result.report().isEmpty());
        }
    }
}
