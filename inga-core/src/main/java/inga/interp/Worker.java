package inga.interp;

import java.lang.foreign.MemorySegment;

/** The registers, local and shared memory with which one thread runs a kernel. */
public final class Worker {
    Worker() {}

    /**
     * Runs the kernel once.
     *
     * @return 0 when it is done, or {@code n} when it was stopped in the loop at {@code n - 1} of
     *     {@link Interpreter#loops}
     */
    public int run(int[] arguments, MemorySegment[] buffers) {
        return 0;
    }

    /** Sets or clears the flag that stops the kernel at its next loop. Any thread may call it. */
    public void setStopped(boolean stopped) {}
}
