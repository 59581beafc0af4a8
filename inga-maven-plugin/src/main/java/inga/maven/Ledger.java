package inga.maven;

import inga.Includes;
import inga.ShaderSource;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Properties;

/**
 * Remembers between builds what each output was made from. An entry maps the output's path to a
 * digest, a space and the searches for includes. Contents decide, and never the times of files.
 */
final class Ledger {
    private final Path file;
    private final String settings;
    private final Properties before = new Properties();
    private final Properties now = new Properties();

    Ledger(Path file, String settings) throws IOException {
        this.file = file;
        this.settings = settings;
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                before.load(in);
            }
        }
    }

    boolean keepIfFresh(Path output, ShaderSource source, Includes includes) throws IOException {
        String entry = before.getProperty(key(output));
        if (entry == null || !Files.isRegularFile(output)) {
            return false;
        }
        Inputs inputs = new Inputs(source, includes);
        inputs.repeat(entry.substring(entry.indexOf(' ') + 1));
        boolean fresh = entry.equals(entry(output, inputs));
        if (fresh) {
            now.setProperty(key(output), entry);
        }
        return fresh;
    }

    void add(Path output, Inputs inputs) throws IOException {
        now.setProperty(key(output), entry(output, inputs));
    }

    /** Deletes the outputs that were neither kept nor added, and counts them. */
    int finish() throws IOException {
        int removed = 0;
        for (String output : before.stringPropertyNames()) {
            if (!now.containsKey(output)
                    && Files.deleteIfExists(file.resolveSibling(output).normalize())) {
                removed++;
            }
        }
        Files.createDirectories(file.getParent());
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try (OutputStream out = Files.newOutputStream(draft)) {
            now.store(out, null);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        return removed;
    }

    /** Relative, so that a copy of a project never deletes the outputs of the original. */
    private String key(Path output) {
        return file.resolveSibling("").relativize(output).toString();
    }

    private String entry(Path output, Inputs inputs) throws IOException {
        return inputs.digest(settings, Files.readAllBytes(output)) + " " + inputs.searches();
    }
}
