package inga.machine;

import java.util.Arrays;

/** What each register holds at one point. A live value that is in none is in its home. */
final class Registers {
    static final int FREE = -1;

    /** By register, counting through all files. */
    final int[] holder;

    /** Whether the value is in its home too, so that dropping it needs no store. */
    final boolean[] saved;

    Registers(int count) {
        holder = new int[count];
        saved = new boolean[count];
        Arrays.fill(holder, FREE);
    }

    Registers copy() {
        Registers copy = new Registers(holder.length);
        System.arraycopy(holder, 0, copy.holder, 0, holder.length);
        System.arraycopy(saved, 0, copy.saved, 0, saved.length);
        return copy;
    }

    /** The register that holds a value, or -1; with {@link #FREE}, a free one. */
    int find(int value, RegisterFile file) {
        for (int register = file.first; register < file.end(); register++) {
            if (holder[register] == value) {
                return register;
            }
        }
        return -1;
    }

    /** The preferred register if it is one and is free, or else any free one, or -1. */
    int findFree(RegisterFile file, int preferred) {
        return preferred >= 0 && holder[preferred] == FREE ? preferred : find(FREE, file);
    }

    void put(int register, int value, boolean isSaved) {
        holder[register] = value;
        saved[register] = isSaved;
    }
}
