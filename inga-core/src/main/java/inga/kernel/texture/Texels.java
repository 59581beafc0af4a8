package inga.kernel.texture;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Lays a texture out for {@link Sampling}: a description, and then each level as words of {@code
 * 0xAARRGGBB}. A level has a border of what its wrap mode puts there, one texel before and two
 * after each row and column, so that the four texels of a filter are always neighbours.
 */
public final class Texels {
    // The words of the description.
    static final int WIDTH = 0;
    static final int HEIGHT = 1;
    static final int LEVELS = 2;

    /** The highest index from which two by two texels of any level can be read. */
    static final int LAST = 3;

    /**
     * Holds {@link #BORDER}. As a constant it would be merged with the step to the next texel, and
     * hide from a back end that two loads are neighbours.
     */
    static final int MARGIN = 4;

    /** The first of the indices at which the levels start. */
    static final int STARTS = 5;

    /** Where the first level starts, with its border. */
    static final int FIRST = 31;

    /** How many more words a row has than texels, and a level rows. */
    private static final int BORDER = 3;

    private Texels() {}

    /** Copies rows of texels. The memory is freed when it is unreachable. */
    public static MemorySegment of(int[] argb, int width, int height, Sampler sampler) {
        int levels = sampler.mipmaps() ? 32 - Integer.numberOfLeadingZeros(width | height) : 1;
        int[] description = new int[FIRST];
        int end = FIRST;
        for (int level = 0; level < levels; level++) {
            description[STARTS + level] = end;
            end += (size(width, level) + BORDER) * (size(height, level) + BORDER);
        }
        description[WIDTH] = width;
        description[HEIGHT] = height;
        description[LEVELS] = levels;
        description[LAST] = end;
        description[MARGIN] = BORDER;
        long words = (long) end + width + BORDER + 2;
        MemorySegment memory = Arena.ofAuto().allocate(words * Integer.BYTES, 64);
        put(memory, 0, description);
        int[] texels = argb;
        for (int level = 0; level < levels; level++) {
            if (level > 0) {
                texels = halve(texels, size(width, level - 1), size(height, level - 1));
            }
            putLevel(memory, description[STARTS + level], texels, size(width, level), sampler);
        }
        return memory;
    }

    private static int size(int full, int level) {
        return Math.max(full >> level, 1);
    }

    private static void putLevel(
            MemorySegment memory, int start, int[] texels, int width, Sampler sampler) {
        int height = texels.length / width;
        int[] row = new int[width + BORDER];
        for (int y = -1; y < height + BORDER - 1; y++) {
            int from = wrap(sampler.y(), y, height);
            if (from >= 0) {
                System.arraycopy(texels, from * width, row, 1, width);
                for (int x : new int[] {-1, width, width + 1}) {
                    int column = wrap(sampler.x(), x, width);
                    row[1 + x] = column < 0 ? 0 : row[1 + column];
                }
                put(memory, start + (y + 1L) * row.length, row);
            }
        }
    }

    /** The texel that stands at a position in or next to a row, or -1 for a transparent one. */
    private static int wrap(Sampler.Wrap wrap, int at, int size) {
        return switch (wrap) {
            case CLAMP, MIRROR -> Math.clamp(at, 0, size - 1);
            case REPEAT -> Math.floorMod(at, size);
            case TRANSPARENT -> at < size ? at : -1;
        };
    }

    /** The next level: each texel is the mean of the area that it covers. */
    private static int[] halve(int[] texels, int width, int height) {
        int newWidth = size(width, 1);
        int newHeight = size(height, 1);
        int[] halved = new int[newWidth * newHeight];
        long area = (long) width * height;
        long[] sums = new long[4];
        for (int i = 0; i < halved.length; i++) {
            int x = i % newWidth;
            int y = i / newWidth;
            for (int row = 2 * y; row < Math.min(2 * y + 3, height); row++) {
                long tall = overlap(row, height, y, newHeight);
                for (int column = 2 * x; column < Math.min(2 * x + 3, width); column++) {
                    long weight = tall * overlap(column, width, x, newWidth);
                    for (int c = 0; c < sums.length; c++) {
                        sums[c] += weight * (texels[row * width + column] >>> 8 * c & 0xFF);
                    }
                }
            }
            for (int c = 0; c < sums.length; c++) {
                halved[i] |= (int) ((sums[c] + area / 2) / area) << 8 * c;
                sums[c] = 0;
            }
        }
        return halved;
    }

    /** How much of a texel lies under a coarser one, which is {@code size} units long. */
    private static int overlap(int fine, int size, int coarse, int coarseSize) {
        int from = Math.max(fine * coarseSize, coarse * size);
        return Math.max(Math.min((fine + 1) * coarseSize, (coarse + 1) * size) - from, 0);
    }

    private static void put(MemorySegment memory, long index, int[] words) {
        MemorySegment.copy(
                words, 0, memory, ValueLayout.JAVA_INT, index * Integer.BYTES, words.length);
    }
}
