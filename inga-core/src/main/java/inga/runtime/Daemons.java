package inga.runtime;

/** Makes Inga's own threads, which keep neither the JVM nor their creator's context alive. */
final class Daemons {
    /** Passes recurse over nesting. Only the pages that are touched cost memory. */
    private static final long STACK_BYTES = 256L << 20;

    private Daemons() {}

    static Thread create(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, STACK_BYTES, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }

    static Thread start(String name, Runnable task) {
        Thread thread = create(name, task);
        thread.start();
        return thread;
    }
}
