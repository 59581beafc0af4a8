package inga.bench;

import inga.ComputeShader;
import inga.Effect;
import inga.PixelFormat;
import inga.ShaderSource;
import inga.Stage;
import inga.Texture;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;

/** Takes any shader all the way to machine code, by binding whatever it asks for. */
final class Compiles {
    private static final int BINDINGS = 8;
    private static final long BUFFER_BYTES = 4096;
    private static final MemorySegment BUFFERS =
            Arena.global().allocate(BINDINGS * BUFFER_BYTES, BUFFER_BYTES);
    private static final Texture TEXTURE = Texture.of(new int[64 * 64], 64, 64);

    private static boolean warm;

    private Compiles() {}

    /** Compiles, loads and frees. */
    static void compile(ShaderSource source) {
        if (source.stage() == Stage.COMPUTE) {
            try (ComputeShader shader = ComputeShader.compile(source)) {
                withBuffers(shader).prepare();
            }
        } else {
            try (Effect effect = Effect.compile(source)) {
                withTextures(effect).prepare(PixelFormat.RGBA8);
            }
        }
    }

    /**
     * Compiles all the workloads in turn for a while, once in a JVM. That tunes the JVM to shaders
     * in general, as in an application, rather than to the one that is measured.
     */
    static synchronized void warmUp() throws IOException {
        if (warm) {
            return;
        }
        Collection<ShaderSource> sources = Workloads.all().values();
        Instant end = Instant.now().plus(Duration.ofSeconds(Long.getLong("inga.warmUp", 25)));
        while (Instant.now().isBefore(end)) {
            sources.forEach(Compiles::compile);
        }
        warm = true;
    }

    static Effect withTextures(Effect effect) {
        Effect bound = effect;
        for (String child : effect.children()) {
            bound = bound.with(child, TEXTURE);
        }
        return bound;
    }

    private static ComputeShader withBuffers(ComputeShader shader) {
        ComputeShader bound = shader;
        for (int binding = 0; binding < BINDINGS; binding++) {
            if (shader.hasBinding(0, binding, 0)) {
                bound =
                        bound.withBuffer(
                                binding, BUFFERS.asSlice(binding * BUFFER_BYTES, BUFFER_BYTES));
            }
        }
        return bound;
    }
}
