package inga.runtime;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops the jobs that are out of time or whose callers are interrupted. A caller that is in machine
 * code cannot notice either.
 */
final class Watchdog implements Runnable {
    private static final long TICK_NANOS = 10_000_000;

    /** It goes on for so many ticks without a job, so that a stream of jobs need not restart it. */
    private static final int IDLE_TICKS = 200;

    private static final List<Job> JOBS = new ArrayList<>();
    private static @Nullable Thread thread;
    private static int idleTicks;

    static synchronized void watch(Job job) {
        if (thread == null) {
            thread = Daemons.start("inga-watchdog", new Watchdog());
        }
        JOBS.add(job);
        idleTicks = 0;
    }

    static synchronized void forget(Job job) {
        JOBS.remove(job);
    }

    @Override
    public void run() {
        do {
            Thread.interrupted();
            LockSupport.parkNanos(TICK_NANOS);
        } while (tick());
    }

    private static synchronized boolean tick() {
        for (Job job : JOBS) {
            if (job.isOverdue()) {
                job.stop();
            }
        }
        if (JOBS.isEmpty() && ++idleTicks > IDLE_TICKS) {
            thread = null;
        }
        return thread != null;
    }
}
