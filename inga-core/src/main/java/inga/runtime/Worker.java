package inga.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import inga.machine.Frame;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** What one thread needs to call a kernel: a frame and scratch memory, reused from run to run. */
public final class Worker {
    static final int ALIGNMENT = Frame.ALIGNMENT;

    private static final long MIN_BYTES = 16 << 10;

    /** More memory than this is dropped after the run that needed it. */
    private static final long KEPT_BYTES = 16 << 20;

    private static final MemorySegment[] NONE = {};

    private final int[] arguments = new int[Frame.MAX_ARGUMENTS];
    private MemorySegment frame = MemorySegment.NULL;
    private MemorySegment scratch = MemorySegment.NULL;
    private MemorySegment[] buffers = NONE;
    private MemorySegment[] held = NONE;
    private @Nullable Entry entry;
    private volatile boolean stopped;

    Worker() {}

    /** Sets an argument for this thread's next calls. */
    public void setArgument(int index, int value) {
        arguments[index] = value;
    }

    /** Puts memory of this thread's own in a slot, and returns it. It holds anything at first. */
    public MemorySegment bindScratch(int slot, long bytes) {
        scratch = atLeast(scratch, bytes);
        buffers[slot] = scratch;
        putAddresses();
        return scratch;
    }

    /** Runs the kernel. If the run is stopped this throws, and the caller must not catch that. */
    public void call() {
        if (stopped) {
            throw new Stopped(null, false);
        }
        put(Frame.argument(0), arguments);
        Objects.requireNonNull(entry).call(this);
    }

    void begin(Executable kernel, Buffers bound) {
        MemorySegment[] segments = bound.segments();
        entry = kernel.entry();
        held = bound.held();
        frame = atLeast(frame, Math.max(kernel.frameBytes(), Frame.buffer(segments.length)));
        buffers = segments.clone();
        putAddresses();
        stopped = false;
        put(Frame.STOP, 0);
    }

    /** Lets go of everything that belongs to the run. */
    void end() {
        if (entry != null) {
            entry.leave();
        }
        entry = null;
        buffers = NONE;
        held = NONE;
        frame = frame.byteSize() > KEPT_BYTES ? MemorySegment.NULL : frame;
        scratch = scratch.byteSize() > KEPT_BYTES ? MemorySegment.NULL : scratch;
    }

    /** Any thread may call this between {@link #begin} and {@link #end}. */
    void stop() {
        stopped = true;
        put(Frame.STOP, 1);
        Objects.requireNonNull(entry).stop();
    }

    int[] arguments() {
        return arguments;
    }

    MemorySegment frame() {
        return frame;
    }

    MemorySegment[] buffers() {
        return buffers;
    }

    MemorySegment[] held() {
        return held;
    }

    private void putAddresses() {
        long[] addresses = new long[buffers.length];
        for (int slot = 0; slot < addresses.length; slot++) {
            addresses[slot] = buffers[slot].address();
        }
        MemorySegment.copy(addresses, 0, frame, JAVA_LONG, Frame.buffer(0), addresses.length);
    }

    /** A bulk copy, because a single store is several times slower until the JVM has warmed up. */
    private void put(int offset, int... words) {
        MemorySegment.copy(words, 0, frame, JAVA_INT, offset, words.length);
    }

    private static MemorySegment atLeast(MemorySegment memory, long bytes) {
        return memory.byteSize() >= bytes
                ? memory
                : Arena.ofAuto().allocate(Math.max(bytes, MIN_BYTES), ALIGNMENT);
    }
}
