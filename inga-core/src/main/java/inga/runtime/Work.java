package inga.runtime;

/** Turns ranges of a run's items into calls of its kernel. Several threads use it at once. */
public interface Work {
    /** Does the items from {@code from} up to, but not including, {@code to}. */
    void run(Worker worker, long from, long to);
}
