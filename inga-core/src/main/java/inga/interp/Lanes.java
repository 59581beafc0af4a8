package inga.interp;

import java.util.Arrays;

/** Which lanes run, and at which step each of the others waits. */
final class Lanes {
    private static final int RUNNING = -1;

    /** The first {@link #count} are the running lanes, in order. */
    final int[] active;

    int count;

    /** The first step at which a lane waits. */
    int nextWake;

    private final int[] waitsAt;

    Lanes(int lanes) {
        active = new int[lanes];
        waitsAt = new int[lanes];
    }

    void start() {
        Arrays.fill(waitsAt, 0);
        wake();
    }

    /** Just beyond the last running lane. */
    int end() {
        return active[count - 1] + 1;
    }

    /** Copies a row in the running lanes only. */
    void copy(int[] from, int[] to) {
        if (end() == count) {
            System.arraycopy(from, 0, to, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            to[active[i]] = from[active[i]];
        }
    }

    boolean isActive(int lane) {
        return lane < waitsAt.length && waitsAt[lane] == RUNNING;
    }

    /** Lets the lanes that wait at the earliest step run again. */
    void wake() {
        int step = nextWake;
        nextWake = Integer.MAX_VALUE;
        count = 0;
        for (int lane = 0; lane < waitsAt.length; lane++) {
            if (waitsAt[lane] <= step) {
                waitsAt[lane] = RUNNING;
                active[count++] = lane;
            } else {
                nextWake = Math.min(nextWake, waitsAt[lane]);
            }
        }
    }

    /** Makes all running lanes wait at a later step. */
    void park(int step) {
        for (int i = 0; i < count; i++) {
            waitsAt[active[i]] = step;
        }
        count = 0;
        nextWake = Math.min(nextWake, step);
    }

    /** Makes the running lanes in which a condition is false wait at a later step. */
    void parkUnless(int[] condition, int step) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int lane = active[i];
            if (condition[lane] != 0) {
                active[kept++] = lane;
            } else {
                waitsAt[lane] = step;
                nextWake = Math.min(nextWake, step);
            }
        }
        count = kept;
    }
}
