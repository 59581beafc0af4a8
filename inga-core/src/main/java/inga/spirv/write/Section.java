package inga.spirv.write;

import inga.source.Refusal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing run of instructions. */
final class Section {
    /** An instruction's length has 16 bits. */
    static final int MAX_WORDS = 0xFFFF;

    private int[] words = new int[64];
    private int size;

    void add(int opcode, int... operands) {
        checkLength(operands.length);
        reserve(operands.length + 1);
        words[size++] = operands.length + 1 << 16 | opcode;
        append(operands, operands.length);
    }

    void add(Section other) {
        append(other.words, other.size);
    }

    void append(int[] more, int count) {
        reserve(count);
        System.arraycopy(more, 0, words, size, count);
        size += count;
    }

    int[] toArray() {
        return Arrays.copyOf(words, size);
    }

    static void checkLength(int operands) {
        if (operands >= MAX_WORDS) {
            throw new Refusal(null, "an array or a name is too long for one SPIR-V instruction");
        }
    }

    static int[] join(int[] first, int... second) {
        int[] all = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, all, first.length, second.length);
        return all;
    }

    /** Some operands, and then a string. */
    static int[] text(String text, int... before) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int[] all = Arrays.copyOf(before, before.length + bytes.length / 4 + 1);
        for (int i = 0; i < bytes.length; i++) {
            all[before.length + i / 4] |= (bytes[i] & 0xFF) << 8 * (i % 4);
        }
        return all;
    }

    private void reserve(int count) {
        if (size + count > words.length) {
            words = Arrays.copyOf(words, 2 * (size + count));
        }
    }
}
