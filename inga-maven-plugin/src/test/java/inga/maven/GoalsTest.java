package inga.maven;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;

class GoalsTest {
    private static final String SHADER =
            """
            #version 450
            %s
            layout(location = 0) out vec4 color;
            void main() { color = vec4(N); }
            """;

    @TempDir Path folder;
    private final CompileMojo goal = new CompileMojo();
    private String summary = "";

    @BeforeEach
    void makeProject() throws IOException {
        goal.sourceDirectory = folder.resolve("src").toFile();
        goal.outputDirectory = folder.resolve("out").toFile();
        goal.includeDirectories = List.of(folder.resolve("lib").toFile());
        goal.ledgerFile = folder.resolve("state/ledger").toFile();
        goal.setLog(
                new SystemStreamLog() {
                    @Override
                    public void info(CharSequence text) {
                        summary = text.toString();
                    }
                });
        write("src/a.frag", SHADER.formatted("#include \"outer.glsl\""));
        write("src/deep/b.frag", SHADER.formatted("const int N = 2;"));
        write("lib/outer.glsl", "#include <inner.glsl>");
        write("lib/inner.glsl", "#define N 1");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private void build(int written, int kept, int removed) throws Exception {
        goal.execute();
        assertEquals(
                "Shader outputs: %d written, %d up to date, %d removed"
                        .formatted(written, kept, removed),
                summary);
    }

    private String header() throws IOException {
        return HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("out/a.frag.spv")), 0, 8);
    }

    private static void assertFails(Executable action, String... parts) {
        String message = assertThrows(MojoFailureException.class, action).getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }

    @Test
    void compilesOnlyWhatChanged() throws Exception {
        build(2, 0, 0);
        build(0, 2, 0);
        write("src/deep/b.frag", SHADER.formatted("const int N = 3;"));
        build(1, 1, 0);
        write("lib/inner.glsl", "#define N 4");
        build(1, 1, 0);
        write("src/outer.glsl", "#define N 5");
        build(1, 1, 0);
        write("out/a.frag.spv", "damaged");
        Files.delete(folder.resolve("out/deep/b.frag.spv"));
        build(2, 0, 0);
    }

    @Test
    void followsTheConfiguration() throws Exception {
        build(2, 0, 0);
        assertEquals("0302230700000100", header());
        goal.targetEnvironment = "vulkan1.2";
        build(2, 0, 0);
        assertEquals("0302230700050100", header());
        goal.optimize = false;
        build(2, 0, 0);
        write("lib/inner.glsl", "#if FLAG == 1\n#define N 1\n#endif");
        goal.defines = Collections.singletonMap("FLAG", null);
        build(2, 0, 0);
        goal.targets = List.of("spirv-asm", "ir");
        build(4, 0, 2);
        assertTrue(Files.readString(folder.resolve("out/a.frag.spvasm")).contains("OpEntryPoint"));
    }

    @Test
    void removesOnlyItsOwnOutputs() throws Exception {
        write("out/other.frag.spv", "another's");
        build(2, 0, 0);
        Files.delete(folder.resolve("src/a.frag"));
        build(0, 1, 1);
        assertFalse(Files.exists(folder.resolve("out/a.frag.spv")));
        goal.excludes = List.of("deep/**");
        build(0, 0, 1);
        assertTrue(Files.exists(folder.resolve("out/other.frag.spv")));
    }

    @Test
    void failsAtEachFaultUntilItIsMended() throws Exception {
        build(2, 0, 0);
        write("lib/inner.glsl", "\n\nconst int N = oops;");
        write("src/c.geom", "");
        assertFails(goal::execute, "inner.glsl:3:15: error", "c.geom: geometry");
        assertFalse(Files.exists(folder.resolve("out/a.frag.spv")));
        Files.delete(folder.resolve("src/c.geom"));
        assertFails(goal::execute, "inner.glsl:3:15: error");
        write("lib/inner.glsl", "#define N 1");
        build(1, 1, 0);
    }

    @Test
    void checksWithoutWriting() throws Exception {
        CheckMojo check = new CheckMojo();
        check.sourceDirectory = goal.sourceDirectory;
        assertFails(check::execute, "a.frag:2:10: error", "outer.glsl");
        check.includeDirectories = goal.includeDirectories;
        check.execute();
    }

    @Test
    void acceptsAProjectWithoutShaders() throws Exception {
        goal.sourceDirectory = folder.resolve("none").toFile();
        build(0, 0, 0);
    }

    @Test
    void namesWhatItNeeds() {
        assertFails(() -> ShaderMojo.requireJava(21), "needs Java 25", "on Java 21");
        goal.targets = List.of("metal");
        assertFails(goal::execute, "'metal' is none of [spirv");
    }
}
