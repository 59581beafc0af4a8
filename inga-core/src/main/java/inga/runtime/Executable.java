package inga.runtime;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A kernel that is ready to run, on any number of threads at once. Its code is freed when it is
 * closed or unreachable, and never before its runs have ended.
 *
 * <p>A kernel trusts its buffers to be as large as its guards assume. Buffers may be of any arena,
 * or on the heap; those that the engine cannot reach in place are copied in and out.
 */
public abstract sealed class Executable implements AutoCloseable permits Compiled, Interpreted {
    private static final int CLOSED = Integer.MIN_VALUE;

    private final BitSet written = new BitSet();
    private final int slots;

    /** The number of runs, and {@link #CLOSED}. */
    private final AtomicInteger state = new AtomicInteger();

    private record Once(int[] arguments) implements Work {
        @Override
        public void run(Worker worker, long from, long to) {
            for (int i = 0; i < arguments.length; i++) {
                worker.setArgument(i, arguments[i]);
            }
            worker.call();
        }
    }

    Executable(Function kernel) {
        int count = 0;
        for (Inst inst : kernel.instructions()) {
            boolean writes = inst.op() == Op.STORE || inst.op() == Op.ATOMIC;
            if ((writes || inst.op() == Op.MEMORY) && inst.memory().kind() == Memory.Kind.BUFFER) {
                count = Math.max(count, inst.memory().slot() + 1);
                if (writes) {
                    written.set(inst.memory().slot());
                }
            }
        }
        slots = count;
    }

    /** Runs the kernel once, on this thread and without a time limit. */
    public final void run(int[] arguments, MemorySegment... buffers) {
        run(buffers, 1, 1, Limits.ONE_THREAD, new Once(arguments));
    }

    /**
     * Spreads the items from zero up to a count over threads, this one among them.
     *
     * @param buffers by slot
     * @param grain the fewest items that are worth handing to a thread
     * @throws Stopped if the time limit passes or this thread is interrupted
     * @throws IllegalStateException if this, or the arena of a buffer, is closed
     * @throws IllegalArgumentException if a buffer that the kernel writes is read-only
     */
    public final void run(
            MemorySegment[] buffers, long items, long grain, Limits limits, Work work) {
        enter();
        try (Buffers bound = new Buffers(this, buffers)) {
            new Job(this, bound, items, grain, limits, work).run();
        } finally {
            if (state.decrementAndGet() == CLOSED) {
                free();
            }
        }
    }

    /** Whether the kernel can change the buffer in a slot. */
    public final boolean writes(int slot) {
        return written.get(slot);
    }

    /** Refuses further runs. Those that have begun go on to their end. */
    @Override
    public final void close() {
        for (int runs = state.get(); runs >= 0; runs = state.get()) {
            if (state.compareAndSet(runs, runs | CLOSED) && runs == 0) {
                free();
            }
        }
    }

    /** How many buffers the kernel needs. */
    final int slots() {
        return slots;
    }

    abstract long frameBytes();

    abstract Entry entry();

    abstract void free();

    private void enter() {
        int runs;
        do {
            runs = state.get();
            if (runs < 0) {
                throw new IllegalStateException("the shader is closed");
            }
        } while (!state.compareAndSet(runs, runs + 1));
    }
}
