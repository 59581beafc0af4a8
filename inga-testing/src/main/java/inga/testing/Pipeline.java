package inga.testing;

import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/**
 * A compute pipeline.
 *
 * @param code the GLSL of its shader
 * @param constants the values of specialization constants, by id
 * @param buffers at each descriptor, the elements of its array, or just one
 */
record Pipeline(
        Span code,
        Map<Integer, Number> constants,
        Map<Descriptor, List<MemorySegment>> buffers,
        @Nullable MemorySegment pushConstants) {

    record Descriptor(int set, int binding) {}
}
