package inga.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import org.junit.jupiter.api.condition.OS;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Memory between pages that cannot be read or written, so that a stray access ends the JVM. A
 * buffer touches them at one end, and has a margin that shows writes at the other. Windows gets
 * only the margin. Not for several threads.
 */
final class GuardedBuffer {
    /** Both are multiples of any page size. */
    private static final long GUARD = 1 << 24;

    private static final long CAPACITY = 1 << 18;
    private static final int MARGIN = 256;
    private static final byte PATTERN = 0x5A;
    private static final MemorySegment UNTOUCHED =
            MemorySegment.ofArray(new byte[MARGIN]).fill(PATTERN);
    private static final List<GuardedBuffer> MAPPED = new ArrayList<>();

    private final MemorySegment pages =
            OS.WINDOWS.isCurrentOs() ? Arena.global().allocate(CAPACITY, 8) : map();
    private MemorySegment margin = UNTOUCHED;

    private GuardedBuffer() {}

    /**
     * Gives what some buffers hold after a run.
     *
     * @param seed chooses the end at which each touches its guard
     */
    static int[][] after(int[][] data, long seed, Consumer<MemorySegment[]> run) {
        while (MAPPED.size() < data.length) {
            MAPPED.add(new GuardedBuffer());
        }
        Choices choices = new Choices(seed);
        MemorySegment[] buffers = new MemorySegment[data.length];
        Arrays.setAll(buffers, slot -> MAPPED.get(slot).place(data[slot], choices.oneIn(3)));
        run.accept(buffers);
        for (int slot = 0; slot < data.length; slot++) {
            assertEquals(
                    -1,
                    MAPPED.get(slot).margin.mismatch(UNTOUCHED),
                    "a write beside buffer " + slot);
        }
        return Arrays.stream(buffers).map(buffer -> buffer.toArray(JAVA_INT)).toArray(int[][]::new);
    }

    private MemorySegment place(int[] words, boolean atStart) {
        long size = 4L * words.length;
        margin = pages.asSlice(atStart ? size : CAPACITY - size - MARGIN, MARGIN).fill(PATTERN);
        return pages.asSlice(atStart ? 0 : CAPACITY - size, size)
                .copyFrom(MemorySegment.ofArray(words));
    }

    private static MemorySegment map() {
        int privateAnonymous = OS.MAC.isCurrentOs() ? 0x1002 : 0x22;
        int readWrite = 3;
        MethodHandle mmap =
                function(
                        "mmap",
                        FunctionDescriptor.of(
                                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT,
                                JAVA_LONG));
        MethodHandle mprotect =
                function(
                        "mprotect",
                        FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
        long start;
        int status;
        try {
            start = (long) mmap.invokeExact(0L, 2 * GUARD + CAPACITY, 0, privateAnonymous, -1, 0L);
            status = (int) mprotect.invokeExact(start + GUARD, CAPACITY, readWrite);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        assertNotEquals(-1, start, "mmap");
        assertEquals(0, status, "mprotect");
        return MemorySegment.ofAddress(start + GUARD).reinterpret(CAPACITY);
    }

    private static MethodHandle function(String name, FunctionDescriptor type) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type);
    }
}
