package inga.testing;

import inga.ShaderSource;
import inga.Stage;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads the files that a script names, which lie relative to it. */
record ScriptFiles(Path script) {
    private static final int MAX_BINARY_BYTES = 1 << 28;

    /** Under the limits of a shader's text. */
    static Source read(Path file) throws IOException {
        return new Source(file.toString(), ShaderSource.read(file, Stage.COMPUTE).text());
    }

    Source text(Span name) {
        try {
            return read(find(name));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    byte[] bytes(Span name) {
        try {
            Path file = find(name);
            if (Files.size(file) > MAX_BINARY_BYTES) {
                throw new Refusal(
                        name, "a binary file may hold at most " + MAX_BINARY_BYTES + " bytes");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private Path find(Span name) {
        try {
            Path file = script.resolveSibling(Names.key(name));
            if (!Files.isRegularFile(file)) {
                throw new Refusal(name, "there is no file " + file);
            }
            return file;
        } catch (InvalidPathException e) {
            throw unreadable(name, e);
        }
    }

    private static Refusal unreadable(Span name, Exception cause) {
        return new Refusal(name, "cannot read " + cause.getMessage());
    }
}
