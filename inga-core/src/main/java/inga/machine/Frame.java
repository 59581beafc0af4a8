package inga.machine;

/**
 * How a caller and a CPU kernel meet. The kernel is the C function {@code int kernel(void *frame)}.
 * A frame belongs to one thread, and starts with the fields below; the rest holds the kernel's
 * spills, local and shared memory, so that it needs next to no native stack.
 */
public final class Frame {
    public static final int ALIGNMENT = 64;

    /** An {@code int} that any thread sets to non-zero to stop the kernel at its next loop. */
    public static final int STOP = 0;

    public static final int MAX_ARGUMENTS = 12;

    private Frame() {}

    /** The offset of an {@code int} argument. */
    public static int argument(int index) {
        return 16 + 4 * index;
    }

    /** The offset of a buffer's address. */
    public static int buffer(int slot) {
        return argument(MAX_ARGUMENTS) + 8 * slot;
    }
}
