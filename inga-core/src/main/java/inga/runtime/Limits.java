package inga.runtime;

/**
 * What one run may use.
 *
 * @param threads the most threads, the caller's included
 * @param nanos how long it may take; {@link #NO_TIME_LIMIT} for ever
 */
public record Limits(int threads, long nanos) {
    public static final long NO_TIME_LIMIT = Long.MAX_VALUE;
    public static final int MAX_THREADS = 1024;
    public static final Limits ONE_THREAD = new Limits(1, NO_TIME_LIMIT);
}
