package inga.testing;

import inga.Language;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/**
 * A compute pipeline.
 *
 * @param constants the values of specialization constants, by id
 * @param buffers at each descriptor, the elements of its array, or just one
 */
record Pipeline(
        Shader shader,
        String entryPoint,
        Map<Integer, Number> constants,
        Map<Descriptor, List<MemorySegment>> buffers,
        @Nullable MemorySegment pushConstants) {

    record Shader(Span code, Language language) {}

    record Descriptor(int set, int binding) {}
}
