package inga.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads a list of the tests that are expected to fail. A line {@code cause: TEXT} gives the cause
 * of the tests that are named below it, one on each line; {@code #} starts a comment.
 */
final class KnownFailures {
    private static final String CAUSE = "cause: ";

    private KnownFailures() {}

    static Set<String> read(Path file) throws IOException {
        List<String> lines =
                Files.readAllLines(file).stream()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .toList();
        if (!lines.isEmpty() && !lines.getFirst().startsWith(CAUSE)) {
            throw new IOException(file + ": " + lines.getFirst() + " has no cause above it");
        }
        Set<String> names = new LinkedHashSet<>(lines);
        names.removeIf(line -> line.startsWith(CAUSE));
        return names;
    }
}
