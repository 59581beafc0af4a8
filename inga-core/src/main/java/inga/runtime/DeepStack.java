package inga.runtime;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;

/** Runs the compiler on reused threads whose stacks have room for the deepest nesting allowed. */
public final class DeepStack {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(new Factory());

    private static final class Factory implements ThreadFactory {
        @Override
        public Thread newThread(Runnable task) {
            return Daemons.create("inga-compiler", task);
        }
    }

    private DeepStack() {}

    /** Waits for a task, even if interrupted, and throws the unchecked exception that it threw. */
    public static <T> T call(Callable<T> task) {
        Future<T> future = THREADS.submit(task);
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return future.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            throw unchecked(e.getCause() == null ? e : e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** What to throw for a failure of another thread; an error is thrown at once. */
    static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
    }
}
