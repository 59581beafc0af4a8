package inga.machine;

import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A compiled kernel: position-independent code and its constants, entered at the first byte, which
 * must be aligned like a {@link Frame}.
 *
 * @param frameBytes the size of the frame that it needs
 * @param loops the kernel returns 0 when it is done, or {@code n} when it was stopped in the loop
 *     whose position is at {@code n - 1} here
 * @param listing the assembly text, if it was asked for
 */
public record MachineCode(
        ByteBuffer bytes, long frameBytes, List<@Nullable Span> loops, String listing) {}
