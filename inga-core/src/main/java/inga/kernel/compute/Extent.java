package inga.kernel.compute;

/** The size of a box of invocations along each axis. */
public record Extent(int x, int y, int z) {
    static final int AXES = 3;

    /** The size along axis 0, 1 or 2. */
    public int along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public int volume() {
        return x * y * z;
    }
}
