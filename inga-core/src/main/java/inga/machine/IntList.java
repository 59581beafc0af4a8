package inga.machine;

import java.util.Arrays;

/** A growing list of unboxed ints. */
final class IntList {
    private int[] items = new int[8];
    private int size;

    void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    int get(int index) {
        return items[index];
    }

    int size() {
        return size;
    }

    int removeLast() {
        return items[--size];
    }

    /** Whether a sorted list has an item. */
    boolean containsSorted(int item) {
        return Arrays.binarySearch(items, 0, size, item) >= 0;
    }
}
