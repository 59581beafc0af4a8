package inga.kernel.compute;

import inga.ir.Subgroup;

/**
 * How invocations are dealt to lanes. The lanes hold one tile at a time, a chunk, and tiles cover a
 * box that is the workgroup.
 *
 * @param size the workgroup's size
 * @param box the same, or a line of the same volume if only that keeps subgroups in index order
 * @param groups how many workgroups that follow each other along x share the lanes. If more than
 *     one, a tile is a row of each.
 */
record Tiling(Extent size, Extent box, Extent tile, int groups, int lanes) {
    /** Rows that are this long fill the widest machine vector, so that accesses can be linear. */
    private static final int VECTOR = 16;

    /** Rows that are shorter than this would leave most lanes idle in a narrow dispatch. */
    private static final int SHORT_ROW = 4;

    /** Chooses a tiling with at most a number of lanes: a power of two, 16 or more. */
    static Tiling choose(Extent size, Usage usage, int mostLanes) {
        if (usage.mixesGroups() && gainsByMixing(size, usage, mostLanes)) {
            return new Tiling(
                    size, size, new Extent(size.x(), 1, 1), mostLanes / size.x(), mostLanes);
        }
        int lanes = Math.clamp(Ints.ceilPowerOfTwo(size.volume()), Subgroup.SIZE, mostLanes);
        Tiling line = grown(size, new Extent(size.volume(), 1, 1), lanes, lanes);
        Tiling best = grown(size, size, lanes, lanes);
        if (usage.subgroups) {
            return best.keepsIndexOrder() ? best : line;
        }
        for (int width = lanes / 2; width >= VECTOR; width /= 2) {
            Tiling narrower = grown(size, size, lanes, width);
            best = narrower.chunks() < best.chunks() ? narrower : best;
        }
        boolean savesBarriers = usage.barriers && line.chunks() == 1 && best.chunks() > 1;
        return savesBarriers || best.chunks() > 2 * line.chunks() ? line : best;
    }

    /** How many tiles cover the box along an axis. */
    int count(int axis) {
        return Math.ceilDiv(box.along(axis), tile.along(axis));
    }

    int chunks() {
        return count(0) * count(1) * count(2);
    }

    /** The number of lanes in all chunks, idle ones included. */
    int paddedSize() {
        return chunks() * lanes;
    }

    /** Whether the last tiles along an axis reach beyond the box. */
    boolean overhangs(int axis) {
        return box.along(axis) % tile.along(axis) != 0;
    }

    boolean isLine() {
        return box.x() != size.x() || box.y() != size.y();
    }

    /** Whether an invocation's local index is also its position among the lanes of all chunks. */
    boolean keepsIndexOrder() {
        if (groups > 1) {
            return false;
        }
        boolean wholeRows = !overhangs(0) && (count(0) == 1 || tile.x() == lanes);
        boolean wholeSlices = !overhangs(1) && (count(1) == 1 || tile.z() == 1);
        return (wholeRows || box.volume() == box.x()) && (wholeSlices || box.z() == 1);
    }

    private static boolean gainsByMixing(Extent size, Usage usage, int lanes) {
        if (size.volume() <= lanes / 2) {
            return size.x() > 1 || size.volume() == 1;
        }
        return size.x() >= SHORT_ROW
                && size.x() < VECTOR
                && 2 * size.x() <= lanes
                && !usage.readsGroupX;
    }

    /** Grows a tile along x up to a width, then along y and z until it fills the lanes. */
    private static Tiling grown(Extent size, Extent box, int lanes, int width) {
        int x = box.volume() == box.x() ? lanes : Math.min(Ints.ceilPowerOfTwo(box.x()), width);
        int y = box.z() == 1 ? lanes / x : Math.min(Ints.ceilPowerOfTwo(box.y()), lanes / x);
        return new Tiling(size, box, new Extent(x, y, lanes / (x * y)), 1, lanes);
    }
}
