package inga.runtime;

/** One thread's way into a kernel, for the length of a run. */
interface Entry {
    /**
     * Runs the kernel on a worker's frame, arguments and buffers.
     *
     * @throws Stopped if it was stopped
     */
    void call(Worker worker);

    /** Stops what does not watch the flag in the frame. Any thread may call it. */
    default void stop() {}

    default void leave() {}
}
