package inga.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class TestCommandTest {
    private static final String SCRIPT =
            "#!amber\nBUFFER b DATA_TYPE int32 DATA 7 END\nEXPECT b IDX 0 EQ ";

    @TempDir Path folder;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int test(Path path) {
        List<String> words = List.of("test", path.toString());
        return Main.run(
                words, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }

    @Test
    void runsEveryScriptBelowADirectory() throws IOException {
        Path bad = Files.writeString(folder.resolve("a.amber"), SCRIPT + "8");
        Path good =
                Files.writeString(
                        Files.createDirectory(folder.resolve("deep")).resolve("b.amber"),
                        SCRIPT + "7");
        assertEquals(1, test(folder));
        assertEquals(
                List.of("FAIL " + bad, "PASS " + good, "1 passed, 1 failed"),
                out.toString(UTF_8).lines().toList());
        assertTrue(
                err.toString(UTF_8)
                        .contains(bad + ":3:19: error: 'b' at byte 0: expected 8, got 7"));
        assertEquals(0, test(good));
    }

    @Test
    void findingNoScriptIsAFailure() {
        assertEquals(1, test(folder));
        assertTrue(err.toString(UTF_8).contains("there is no .amber file"));
        assertEquals(1, test(folder.resolve("missing.amber")));
        assertEquals("0 passed, 1 failed", out.toString(UTF_8).lines().toList().getLast());
    }
}
