package inga.cli;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * A file that appears whole or not at all: it is written under another name, and renamed by {@link
 * #commit}. Standard output, which is named {@code -}, pipes and devices are written directly.
 */
final class OutputFile implements AutoCloseable {
    static final String STANDARD_OUTPUT = "-";

    private static final int CHUNK_BYTES = 1 << 16;

    private final String name;
    private final OutputStream stream;
    private final Path file;
    private final @Nullable Path draft;

    private OutputFile(String name, OutputStream stream, Path file, @Nullable Path draft) {
        this.name = name;
        this.stream = stream;
        this.file = file;
        this.draft = draft;
    }

    static OutputFile open(String name, Console console) {
        Path file = Arguments.path(name);
        if (name.equals(STANDARD_OUTPUT)) {
            return new OutputFile("standard output", console.out(), file, null);
        }
        try {
            if (Files.isRegularFile(file)) {
                file = file.toRealPath();
            } else if (Files.exists(file)) {
                return new OutputFile(name, Files.newOutputStream(file), file, null);
            }
            Path draft = file.resolveSibling(".inga-" + Long.toHexString(System.nanoTime()));
            OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
            // For a process that is killed by a signal.
            draft.toFile().deleteOnExit();
            return new OutputFile(name, stream, file, draft);
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }

    void write(byte[] bytes) {
        write(bytes, bytes.length);
    }

    void write(MemorySegment memory) {
        byte[] chunk = new byte[CHUNK_BYTES];
        for (long at = 0; at < memory.byteSize(); at += chunk.length) {
            int count = (int) Math.min(chunk.length, memory.byteSize() - at);
            MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, at, chunk, 0, count);
            write(chunk, count);
        }
    }

    void commit() {
        try {
            if (draft != null) {
                stream.close();
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }

    /** Removes what has not been committed. */
    @Override
    public void close() {
        try {
            if (!(stream instanceof PrintStream)) {
                stream.close();
            }
            if (draft != null) {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }

    private void write(byte[] bytes, int count) {
        try {
            stream.write(bytes, 0, count);
            if (stream instanceof PrintStream printer && printer.checkError()) {
                throw new IOException("it is closed or full");
            }
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }
}
