package inga.testing;

import inga.Options;
import inga.source.Refusal;
import inga.source.Source;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/**
 * Runs shader tests that are written in AmberScript: compute pipelines, their buffers, and the
 * values to expect.
 *
 * {@snippet :
 * AmberScript.Result result = AmberScript.run(Path.of("scan.amber"), Options.DEFAULT);
 * assertTrue(result.passed(), result.report());
 * }
 */
public final class AmberScript {
    /** How much the buffers of one script may hold together. */
    public static final long MAX_BUFFER_BYTES = 4L << 30;

    /** How a script ended. */
    public enum Outcome {
        PASSED,
        /** It ran to its end, and an expectation did not hold. */
        FAILED,
        /** It or a shader is wrong or unsupported, or a shader was stopped. */
        ERROR
    }

    /**
     * What came of a script.
     *
     * @param report each failure with its place, ending in a line break; empty if there is none
     */
    public record Result(Outcome outcome, String report) {
        public boolean passed() {
            return outcome == Outcome.PASSED;
        }
    }

    private AmberScript() {}

    /**
     * Reads and runs a script.
     *
     * @throws IOException if the script itself cannot be read
     */
    public static Result run(Path file, Options options) throws IOException {
        Source source = ScriptFiles.read(file);
        try (Arena arena = Arena.ofShared();
                Runner runner = new Runner(options)) {
            ScriptReader script = new ScriptReader(source, new ScriptFiles(file), arena);
            script.read();
            return runner.run(script.pipelines, script.commands);
        } catch (Refusal refusal) {
            return new Result(Outcome.ERROR, refusal.diagnostic().render() + "\n");
        }
    }
}
