package inga.runtime;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/** The threads that help callers with their jobs. They start when first needed, and stay. */
final class Pool implements Runnable {
    /** Waking a thread costs about as much as spinning for this long. */
    private static final long SPIN_NANOS = 50_000;

    private static final Object LOCK = new Object();

    /** A job is here once for each helper that it could still use. */
    private static final Deque<Job> SEATS = new ArrayDeque<>();

    private static final Deque<Pool> IDLE = new ArrayDeque<>();
    private static final Deque<Worker> SPARE = new ArrayDeque<>();
    private static int started;

    private final Thread thread = Daemons.create("inga-worker", this);
    private volatile boolean called;

    private Pool() {}

    /** A worker for a caller; not a thread-local one, as virtual threads come and go. */
    static Worker borrow() {
        synchronized (LOCK) {
            return SPARE.isEmpty() ? new Worker() : SPARE.pop();
        }
    }

    static void giveBack(Worker worker) {
        synchronized (LOCK) {
            SPARE.push(worker);
        }
    }

    /** Invites helpers. Those that are busy with other jobs come when they are done. */
    static void offer(Job job, int helpers) {
        synchronized (LOCK) {
            for (int i = 0; i < helpers; i++) {
                SEATS.add(job);
                Pool idle = IDLE.poll();
                if (idle != null) {
                    idle.called = true;
                    LockSupport.unpark(idle.thread);
                } else if (started < helpers) {
                    new Pool().thread.start();
                    started++;
                }
            }
        }
    }

    static void withdraw(Job job) {
        synchronized (LOCK) {
            while (SEATS.remove(job)) {
                // One seat at a time.
            }
        }
    }

    /** One step of a wait that began at a time: it spins at first, and then sleeps. */
    static void idle(long since) {
        if (System.nanoTime() - since < SPIN_NANOS) {
            Thread.onSpinWait();
        } else {
            LockSupport.park();
        }
    }

    @Override
    public void run() {
        Worker worker = new Worker();
        while (true) {
            if (!helpNext(worker)) {
                long since = System.nanoTime();
                while (!called) {
                    // A stray interrupt would turn the sleep into a spin.
                    Thread.interrupted();
                    idle(since);
                }
            }
        }
    }

    /** A method of its own, so that a sleeping thread holds no job. */
    private boolean helpNext(Worker worker) {
        Job job = takeSeat();
        if (job != null) {
            job.help(worker);
        }
        return job != null;
    }

    private @Nullable Job takeSeat() {
        synchronized (LOCK) {
            Job job = SEATS.poll();
            if (job == null) {
                called = false;
                IDLE.push(this);
            }
            return job;
        }
    }
}
