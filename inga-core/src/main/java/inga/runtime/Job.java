package inga.runtime;

import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** One run of a kernel over a range of items, which threads take in ever smaller chunks. */
final class Job {
    /** A chunk is this fraction of a thread's even share of what is left. */
    private static final int CHUNKS_PER_SHARE = 4;

    /** No chunk is less than this fraction of a thread's share of the whole: each costs a call. */
    private static final int FINEST_SHARE = 32;

    private final Executable executable;
    private final Buffers buffers;
    private final long items;
    private final long grain;
    private final int threads;
    private final long nanos;
    private final Work work;

    private final Thread caller = Thread.currentThread();
    private final long start;
    private final AtomicLong next = new AtomicLong();

    // Guarded by this.
    private final List<Worker> workers = new ArrayList<>();
    private boolean over;
    private boolean cutShort;
    private @Nullable Span loop;
    private @Nullable Throwable failure;

    /** The size of {@link #workers}, for waiting without the lock. */
    private volatile int busy;

    Job(Executable executable, Buffers buffers, long items, long grain, Limits limits, Work work) {
        this.executable = executable;
        this.buffers = buffers;
        this.items = items;
        this.work = work;
        threads = Math.clamp(items / Math.max(grain, 1), 1, limits.threads());
        this.grain = Math.max(Math.max(grain, 1), items / ((long) threads * FINEST_SHARE));
        nanos = limits.nanos();
        start = nanos == Limits.NO_TIME_LIMIT ? 0 : System.nanoTime();
    }

    /** Works on the calling thread, and returns only when no other thread works either. */
    void run() {
        if (caller.isInterrupted()) {
            throw new Stopped(null, true);
        }
        Worker worker = Pool.borrow();
        Watchdog.watch(this);
        try {
            if (threads > 1) {
                Pool.offer(this, threads - 1);
            }
            help(worker);
        } finally {
            finish();
            Watchdog.forget(this);
            Pool.giveBack(worker);
        }
        report();
    }

    /** Takes chunks until none is left. */
    void help(Worker worker) {
        try {
            if (join(worker)) {
                takeChunks(worker);
            }
        } catch (Throwable e) {
            fail(e);
        } finally {
            leave(worker);
        }
    }

    /** Whether the caller no longer wants the result. */
    boolean isOverdue() {
        return caller.isInterrupted()
                || nanos != Limits.NO_TIME_LIMIT && System.nanoTime() - start > nanos;
    }

    synchronized void stop() {
        over = true;
        for (Worker worker : workers) {
            worker.stop();
        }
    }

    private void takeChunks(Worker worker) {
        for (long from = next.get(); from < items; from = next.get()) {
            long left = items - from;
            long share = threads == 1 ? left : left / ((long) threads * CHUNKS_PER_SHARE);
            long to = from + Math.min(left, Math.max(share, grain));
            if (next.compareAndSet(from, to)) {
                work.run(worker, from, to);
            }
        }
    }

    private synchronized boolean join(Worker worker) {
        if (!over) {
            worker.begin(executable, buffers);
            workers.add(worker);
            busy = workers.size();
        }
        return !over;
    }

    private synchronized void leave(Worker worker) {
        workers.remove(worker);
        worker.end();
        busy = workers.size();
        if (workers.isEmpty() && Thread.currentThread() != caller) {
            LockSupport.unpark(caller);
        }
    }

    private synchronized void fail(Throwable e) {
        cutShort = true;
        if (e instanceof Stopped stopped) {
            loop = loop == null ? stopped.loop() : loop;
        } else if (failure == null) {
            failure = e;
        }
        stop();
    }

    private void finish() {
        if (threads == 1) {
            return;
        }
        Pool.withdraw(this);
        synchronized (this) {
            over = true;
        }
        long since = System.nanoTime();
        while (busy > 0) {
            Pool.idle(since);
        }
    }

    private synchronized void report() {
        if (failure != null) {
            throw DeepStack.unchecked(failure);
        }
        if (cutShort || next.get() < items) {
            throw new Stopped(loop, caller.isInterrupted());
        }
    }
}
