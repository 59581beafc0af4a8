package inga.testutil;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program on the PATH that a test checks Inga against. */
public record OutsideTool(Path program) {
    /**
     * Finds the program. Where it is absent the calling test is skipped, or fails if the
     * environment variable {@code INGA_REQUIRE_TOOLS} is set, as it is in CI.
     */
    public static OutsideTool require(String name) {
        String fileName = File.separatorChar == '\\' ? name + ".exe" : name;
        for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
            Path candidate = Path.of(folder, fileName);
            if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                return new OutsideTool(candidate);
            }
        }
        String reason = name + " is not on the PATH";
        return System.getenv("INGA_REQUIRE_TOOLS") == null ? abort(reason) : fail(reason);
    }

    /** Feeds it {@code input} and returns its output and messages. It must exit with status 0. */
    public String run(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(program.toString());
        // A file, because a pipe each way can leave both sides waiting.
        Path inputFile = Files.writeString(Files.createTempFile("inga", ".in"), input);
        try {
            Process process =
                    new ProcessBuilder(command)
                            .redirectInput(inputFile.toFile())
                            .redirectErrorStream(true)
                            .start();
            String output = process.inputReader().readAllAsString();
            assertEquals(0, process.waitFor(), () -> command + " failed:\n" + output);
            return output;
        } finally {
            Files.delete(inputFile);
        }
    }
}
