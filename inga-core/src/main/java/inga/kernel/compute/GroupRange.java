package inga.kernel.compute;

/**
 * The arguments of a compute kernel, which runs a range of workgroups in the order of their
 * numbers: along x first, then y, then z.
 */
public final class GroupRange {
    /** The three ids of the first workgroup. */
    static final int FIRST = 0;

    /** The three counts of the whole dispatch. */
    static final int COUNTS = FIRST + Extent.AXES;

    /** How many workgroups to run: at least one. */
    static final int LENGTH = COUNTS + Extent.AXES;

    private GroupRange() {}

    /** The arguments for the workgroups from a number on, in a dispatch of x by y by z. */
    public static int[] arguments(int x, int y, int z, long first, int length) {
        long row = first / x;
        return new int[] {(int) (first % x), (int) (row % y), (int) (row / y), x, y, z, length};
    }
}
