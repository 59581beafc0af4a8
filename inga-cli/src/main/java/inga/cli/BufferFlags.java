package inga.cli;

import inga.ComputeShader;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The buffers that the flags bind to a compute shader. Their files are never changed. */
final class BufferFlags {
    static final Flag BUFFER =
            new Flag(
                    "--buffer",
                    "BINDING=FILE",
                    "bind a file, or zeros:BYTES, to N, SET.N or a block's name");

    private static final String ZEROS = "zeros:";
    private static final int CACHE_LINE = 64;
    private static final int MAX_READ = 1 << 30;

    // By binding, as it was written.
    private final Map<String, String> sources = new LinkedHashMap<>();
    private final Map<String, MemorySegment> loaded = new HashMap<>();

    BufferFlags(Arguments arguments) {
        for (Arguments.Pair buffer : arguments.pairs(BUFFER)) {
            if (sources.put(buffer.name(), buffer.value()) != null) {
                throw Failure.usage(BUFFER.name() + " names '" + buffer.name() + "' twice");
            }
        }
    }

    boolean has(String binding) {
        return sources.containsKey(binding);
    }

    /** Loads every buffer, and gives the shader with them bound. */
    ComputeShader bind(ComputeShader unbound, Arena arena) {
        ComputeShader shader = unbound;
        for (Map.Entry<String, String> source : sources.entrySet()) {
            MemorySegment memory = load(source.getValue(), arena);
            loaded.put(source.getKey(), memory);
            shader = bind(shader, source.getKey(), memory);
        }
        return shader;
    }

    /** A buffer that has been loaded. */
    MemorySegment get(String binding) {
        return Objects.requireNonNull(loaded.get(binding));
    }

    private static ComputeShader bind(ComputeShader shader, String binding, MemorySegment memory) {
        if (Character.isJavaIdentifierStart(binding.charAt(0))) {
            return shader.withBuffer(binding, memory);
        }
        int dot = binding.indexOf('.');
        return shader.withBuffer(
                dot < 0 ? 0 : number(binding.substring(0, dot)),
                number(binding.substring(dot + 1)),
                memory);
    }

    private static int number(String text) {
        return Arguments.integer(BUFFER, text, 0, Integer.MAX_VALUE);
    }

    private static MemorySegment load(String source, Arena arena) {
        if (source.startsWith(ZEROS)) {
            try {
                return allocate(Long.parseLong(source.substring(ZEROS.length())), source, arena);
            } catch (NumberFormatException e) {
                throw BUFFER.rejects(source, ZEROS + "BYTES");
            }
        }
        Path file = Arguments.path(source);
        try {
            if (Files.isRegularFile(file)) {
                return read(file, arena);
            }
            byte[] piped = Files.readAllBytes(file);
            return allocate(piped.length, source, arena).copyFrom(MemorySegment.ofArray(piped));
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        }
    }

    /** Reads straight into native memory. A mapping would crash the JVM if the file shrank. */
    private static MemorySegment read(Path file, Arena arena) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            MemorySegment memory = allocate(channel.size(), file.toString(), arena);
            for (long at = 0; at < memory.byteSize(); ) {
                ByteBuffer window =
                        memory.asSlice(at, Math.min(memory.byteSize() - at, MAX_READ))
                                .asByteBuffer();
                if (channel.read(window) < 0) {
                    throw new EOFException("it shrank while it was read");
                }
                at += window.position();
            }
            return memory;
        }
    }

    private static MemorySegment allocate(long bytes, String source, Arena arena) {
        if (bytes < 0 || bytes > ComputeShader.MAX_BUFFER_BYTES) {
            throw Failure.input(
                    source
                            + ": a buffer has from 0 to "
                            + ComputeShader.MAX_BUFFER_BYTES
                            + " bytes");
        }
        return arena.allocate(bytes, CACHE_LINE);
    }
}
