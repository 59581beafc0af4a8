package inga.arm64;

import inga.types.ScalarType;

/** Moves lanes about, with the cheapest instructions that a pattern allows. */
final class Permutes {
    private static final int WIDTH = Selection.WIDTH;

    // A lane's number times the first, plus the second, gives the numbers of its four bytes.
    private static final int BYTE_STEP = 0x0404_0404;
    private static final int FIRST_BYTES = 0x0302_0100;

    /**
     * What one instruction can do: the lanes that it takes, a digit each, the first on the left.
     */
    private enum Pattern {
        EVEN(Form.UZP1, 0, 0x0246),
        ODD(Form.UZP2, 0, 0x1357),
        LOW(Form.ZIP1, 0, 0x0415),
        HIGH(Form.ZIP2, 0, 0x2637),
        EVEN_IN_PAIRS(Form.TRN1, 0, 0x0426),
        ODD_IN_PAIRS(Form.TRN2, 0, 0x1537),
        FROM_1(Form.EXT, 4, 0x1234),
        FROM_2(Form.EXT, 8, 0x2345),
        FROM_3(Form.EXT, 12, 0x3456);

        private static final Pattern[] ALL = values();

        final Form form;
        final int imm;
        final int lanes;

        Pattern(Form form, int imm, int lanes) {
            this.form = form;
            this.imm = imm;
            this.lanes = lanes;
        }
    }

    private static final int UNMOVED = 0x0123;
    private static final int SWAPPED_IN_PAIRS = 0x1032;
    private static final int WITHIN_ONE = 0x3333;
    private static final int OTHER_SOURCE = 0x4444;

    private final Selection s;

    Permutes(Selection selection) {
        s = selection;
    }

    /** Lanes by a vector of numbers, of which only the low bits count. */
    int byVector(int vector, int numbers) {
        int lanes = s.masks.and(numbers, s.splat(ScalarType.I32, WIDTH - 1));
        int bytes =
                s.inPlace(
                        Form.MLA,
                        0,
                        s.splat(ScalarType.I32, FIRST_BYTES),
                        lanes,
                        s.splat(ScalarType.I32, BYTE_STEP));
        return s.vector(Form.TBL, vector, bytes);
    }

    /** Lanes by number, counting on through the second vector, which may be the first again. */
    int byNumbers(int first, int second, int[] numbers) {
        int significant = first == second ? WITHIN_ONE : WITHIN_ONE | OTHER_SOURCE;
        int lanes = 0;
        for (int number : numbers) {
            lanes = lanes << 4 | number & significant & 0xF;
        }
        if (lanes == UNMOVED || lanes == SWAPPED_IN_PAIRS) {
            return lanes == UNMOVED ? first : s.vector(Form.REV64, first);
        }
        if (lanes == 0x1111 * lane(lanes, 0)) {
            return s.vectorImm(
                    Form.DUP_LANE, lanes % 16 % WIDTH, lanes % 16 < WIDTH ? first : second);
        }
        for (Pattern pattern : Pattern.ALL) {
            if (lanes == (pattern.lanes & significant)) {
                return s.vectorImm(pattern.form, pattern.imm, first, second);
            }
        }
        int result = pick(first, first, lanes, 0);
        return (lanes & OTHER_SOURCE) == 0 ? result : pick(result, second, lanes, 1);
    }

    /** Fills the lanes of a vector that come from one source, and keeps those filled before. */
    private int pick(int into, int from, int lanes, int source) {
        int[] bytes = new int[WIDTH];
        int moved = 0;
        for (int i = 0; i < WIDTH; i++) {
            int number = lane(lanes, i);
            boolean taken = number / WIDTH == source;
            bytes[i] = taken ? number % WIDTH * BYTE_STEP + FIRST_BYTES : -1;
            moved |= taken && number != i ? 1 << i : 0;
        }
        if (moved == 0) {
            return into;
        }
        if (Integer.bitCount(moved) == 1) {
            int i = Integer.numberOfTrailingZeros(moved);
            return s.add(
                    s.plain(Form.INS, into, from)
                            .imm(i, lane(lanes, i) % WIDTH)
                            .overwritingFirst());
        }
        int table = s.fixed(s.vectors, bytes);
        return source == 0
                ? s.vector(Form.TBL, from, table)
                : s.inPlace(Form.TBX, 0, into, from, table);
    }

    private static int lane(int lanes, int position) {
        return lanes >> 4 * (WIDTH - 1 - position) & 0xF;
    }
}
