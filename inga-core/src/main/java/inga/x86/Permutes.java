package inga.x86;

import java.util.Arrays;

/** Moves lanes about, with the cheapest instructions that a pattern allows. */
final class Permutes {
    /** Swaps the middle two of four. */
    private static final int MIDDLE_SWAPPED = 0xD8;

    private final Selection s;

    Permutes(Selection selection) {
        s = selection;
    }

    /** A general register to all lanes. */
    int broadcast(int word) {
        return s.avx512
                ? s.vector(Form.VPBROADCASTD, word)
                : s.vector(Form.VBROADCASTSS, s.vector(Form.VMOVD, word));
    }

    /** The upper half of a register, in the lower half of another. */
    int upperHalf(int vector) {
        return s.vectorImm(s.avx512 ? Form.VEXTRACTF64X4 : Form.VEXTRACTF128, 1, vector);
    }

    int joinHalves(int low, int high) {
        return s.vectorImm(s.avx512 ? Form.VINSERTF64X4 : Form.VINSERTF128, 1, low, high);
    }

    /** The even or the odd lanes of two vectors. */
    int alternate(int first, int second, int parity) {
        return ofTwo(first, second, alternatePattern(parity));
    }

    /** In each four lanes, the even or the odd two of the first vector and then of the second. */
    int alternateInFours(int first, int second, int parity) {
        return s.vectorImm(Form.VSHUFPS, parity == 0 ? 0x88 : 0xDD, first, second);
    }

    /** The lanes of two vectors in turn, as two vectors. */
    int[] zip(int first, int second) {
        if (s.avx512) {
            return new int[] {
                ofTwo(first, second, zipPattern(0)), ofTwo(first, second, zipPattern(1))
            };
        }
        int low = s.vector(Form.VUNPCKLPS, first, second);
        int high = s.vector(Form.VUNPCKHPS, first, second);
        return new int[] {
            s.vectorImm(Form.VPERM2F128, 0x20, low, high),
            s.vectorImm(Form.VPERM2F128, 0x31, low, high)
        };
    }

    /** Lanes by number, counting on through the second vector. */
    int ofTwo(int first, int second, int[] lanes) {
        int pattern = patternInFours(lanes, s.width);
        if (pattern >= 0) {
            return s.vectorImm(Form.VSHUFPS, pattern, first, second);
        }
        if (s.avx512) {
            int numbers = s.fixed(s.vectors, lanes);
            return s.add(
                    s.plain(s.vectors, Form.VPERMT2D, first, numbers, second).overwritingFirst());
        }
        for (int which = 0; which < 2; which++) {
            if (Arrays.equals(lanes, alternatePattern(which))) {
                int mixed = alternateInFours(first, second, which);
                return s.vectorImm(Form.VPERMQ, MIDDLE_SWAPPED, mixed);
            }
            if (Arrays.equals(lanes, zipPattern(which))) {
                return zip(first, second)[which];
            }
        }
        int[][] own = new int[2][lanes.length];
        int fromSecond = 0;
        for (int lane = 0; lane < lanes.length; lane++) {
            int source = lanes[lane] / s.width;
            own[source][lane] = lanes[lane] % s.width;
            own[1 - source][lane] = lane;
            fromSecond |= source << lane;
        }
        return s.vectorImm(Form.VBLENDPS, fromSecond, ofOne(first, own[0]), ofOne(second, own[1]));
    }

    /** Lanes by number, of which only the low bits count. */
    int ofOne(int vector, int[] lanes) {
        int pattern = patternInFours(lanes, 0);
        if (pattern >= 0) {
            return pattern == 0xE4 ? vector : s.vectorImm(Form.VPSHUFD, pattern, vector);
        }
        if (Arrays.equals(lanes, new int[lanes.length])) {
            return s.vector(Form.VBROADCASTSS, vector);
        }
        return s.vector(Form.VPERMD, s.fixed(s.vectors, lanes), vector);
    }

    /** The high words of the 64-bit lanes of two vectors, in turn. */
    int highWords(int first, int second) {
        return s.vectorImm(Form.VPSHUFD, MIDDLE_SWAPPED, alternateInFours(first, second, 1));
    }

    /**
     * The immediate for a pattern that every four lanes follow among themselves, or -1. The numbers
     * of the last two of each four are higher by {@code skew}.
     */
    private static int patternInFours(int[] lanes, int skew) {
        int pattern = 0;
        for (int lane = 0; lane < lanes.length; lane++) {
            int pick = lanes[lane & 3] & 3;
            pattern |= pick << 2 * (lane & 3);
            if (lanes[lane] != (lane & ~3) + pick + (lane & 2) / 2 * skew) {
                return -1;
            }
        }
        return pattern;
    }

    private int[] alternatePattern(int parity) {
        int[] lanes = new int[s.width];
        for (int lane = 0; lane < lanes.length; lane++) {
            lanes[lane] = 2 * lane + parity;
        }
        return lanes;
    }

    private int[] zipPattern(int half) {
        int[] lanes = new int[s.width];
        for (int lane = 0; lane < lanes.length; lane++) {
            lanes[lane] = (half * s.width + lane) / 2 + lane % 2 * s.width;
        }
        return lanes;
    }
}
