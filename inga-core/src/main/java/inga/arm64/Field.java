package inga.arm64;

/** A part of an instruction that varies. A {@link Form}'s text has its letter after a '%'. */
enum Field {
    // Register numbers.
    D('d', 0),
    N('n', 5),
    M('m', 16),
    /** Both sources at once. */
    BOTH('v', 5),
    /** The second register of a pair. */
    PAIR('a', 10),

    /** 0 for four floats, 1 for two doubles. */
    SHAPE('t', 22),
    /** Twelve unsigned bits. */
    UNSIGNED('u', 10),
    SHIFT('k', 10),
    /** An offset in bytes, which counts in units of the access. */
    OFFSET_2('2', 9),
    OFFSET_4('4', 8),
    OFFSET_8('8', 7),
    OFFSET_16('q', 6),
    /** Nine signed bits. */
    UNSCALED('s', 12),
    /** Seven signed bits that count eight bytes, or sixteen. */
    PAIR_OFFSET('p', 15),
    VECTOR_PAIR_OFFSET('P', 15),
    HALFWORD('h', 5),
    /** The shift of a halfword: 0, 16, 32 or 48. */
    HALFWORD_SHIFT('w', 17),
    CONDITION('c', 12),
    /** A condition that is encoded as its opposite. */
    OPPOSITE('o', 12),
    /** A word that {@link #logical} can encode. */
    BITS('b', 10),
    /** The counts of the scalar shifts, which are bit-field moves. */
    LEFT('l', 10),
    RIGHT('r', 16),
    VECTOR_LEFT('L', 16),
    VECTOR_RIGHT('R', 16),
    /** The lane of a duplicate, an insert or a move. */
    LANE('e', 19),
    SOURCE_LANE('f', 13),
    /** The lane of a load or a store. */
    MEMORY_LANE('g', 12),
    /** The lane of a multiplier. */
    FACTOR_LANE('x', 11),
    BYTE('y', 11),
    /** The bit that a branch tests, below 32. */
    BIT('i', 19),
    BRANCH_CONDITION('C', 0);

    private static final Field[] BY_LETTER = new Field[128];

    static {
        for (Field field : values()) {
            BY_LETTER[field.letter] = field;
        }
    }

    private final char letter;
    private final int position;

    Field(char letter, int position) {
        this.letter = letter;
        this.position = position;
    }

    static Field of(char letter) {
        return BY_LETTER[letter];
    }

    boolean isRegister() {
        return compareTo(PAIR) <= 0;
    }

    int encode(int value) {
        int bits =
                switch (this) {
                    case BOTH -> value << 11 | value;
                    case UNSCALED -> value & 0x1FF;
                    case PAIR_OFFSET -> value >> 3 & 0x7F;
                    case VECTOR_PAIR_OFFSET -> value >> 4 & 0x7F;
                    case OPPOSITE -> value ^ 1;
                    case BITS -> logical(value);
                    case LEFT -> (-value & 31) << 6 | 31 - value;
                    case VECTOR_RIGHT -> 32 - value;
                    case MEMORY_LANE -> (value & 2) << 17 | value & 1;
                    case FACTOR_LANE -> (value & 1) << 10 | value >> 1;
                    default -> value;
                };
        return bits << position;
    }

    String text(int value) {
        return switch (this) {
            case SHAPE -> value == 0 ? "4s" : "2d";
            case CONDITION, OPPOSITE, BRANCH_CONDITION -> Condition.of(value).toString();
            case BITS, HALFWORD -> "0x" + Integer.toHexString(value);
            default -> Integer.toString(value);
        };
    }

    /** Encodes a word that is a rotated run of ones, perhaps repeated; gives -1 for any other. */
    static int logical(int word) {
        if (word == 0 || word == -1) {
            return -1;
        }
        int period = 32;
        while (Integer.rotateLeft(word, period / 2) == word) {
            period /= 2;
        }
        int start = Integer.numberOfTrailingZeros(word & ~Integer.rotateLeft(word, 1));
        int ones = Integer.bitCount(word) * period / 32;
        if (Integer.numberOfTrailingZeros(~Integer.rotateRight(word, start)) != ones) {
            return -1;
        }
        return (-start & period - 1) << 6 | -2 * period & 0x3F | ones - 1;
    }
}
