package inga;

import inga.ir.Memory;

import java.lang.foreign.MemorySegment;

/**
 * The memory that a picture is drawn into, top row first. Making one checks that it fits.
 *
 * @param stride the pixels from the start of one row to that of the next
 */
record Target(MemorySegment pixels, int width, int height, long stride) {
    Target {
        checkSize(width, height);
        if (stride < width || stride > Memory.MAX_WORDS / height) {
            throw new IllegalArgumentException(
                    stride < width
                            ? "rows of " + width + " pixels cannot be " + stride + " apart"
                            : "the rows are too far apart: a picture must lie within 8 GiB");
        }
        long needed = (height - 1) * stride + width;
        checkRoom(pixels.byteSize() / Integer.BYTES, needed, width, height);
        if (pixels.isReadOnly()) {
            throw new IllegalArgumentException("the memory segment is read-only");
        }
        pixels = pixels.asSlice(0, needed * Integer.BYTES);
    }

    static void checkSize(int width, int height) {
        if (Math.min(width, height) < 1
                || Math.max(width, height) > Effect.MAX_SIDE
                || width * height > Effect.MAX_PIXELS) {
            throw new IllegalArgumentException(
                    "a picture cannot be "
                            + width
                            + "x"
                            + height
                            + ": each side must be from 1 to "
                            + Effect.MAX_SIDE
                            + ", with at most "
                            + Effect.MAX_PIXELS
                            + " pixels in all");
        }
    }

    static void checkRoom(long room, long needed, int width, int height) {
        if (room < needed) {
            throw new IllegalArgumentException(
                    "a picture of "
                            + width
                            + "x"
                            + height
                            + " takes "
                            + needed
                            + " pixels, but the memory holds "
                            + room);
        }
    }
}
