package inga.machine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The constants beside the code, each stored once. */
public final class Pool {
    private final Map<IntBuffer, Integer> offsets = new HashMap<>();
    private int[] words = new int[256];
    private int size;

    /** Gives the byte offset of some words, aligned to their size up to a cache line. */
    public int add(int[] data) {
        IntBuffer key = IntBuffer.wrap(data);
        Integer known = offsets.get(key);
        if (known != null) {
            return known;
        }
        int alignment = Math.min(Integer.highestOneBit(Math.max(data.length, 1)), 16);
        int start = size + alignment - 1 & -alignment;
        size = start + data.length;
        if (size > words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        System.arraycopy(data, 0, words, start, data.length);
        offsets.put(key, 4 * start);
        return 4 * start;
    }

    public int word(int offset) {
        return words[offset / 4];
    }

    /** Whether all words in a range of bytes are equal. */
    public boolean isSplat(int offset, int bytes) {
        int first = offset / 4;
        int last = first + bytes / 4 - 1;
        return Arrays.equals(words, first, last, words, first + 1, last + 1);
    }

    public byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(4 * size).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words, 0, size);
        return bytes.array();
    }
}
