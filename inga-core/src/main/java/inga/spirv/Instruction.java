package inga.spirv;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.nio.charset.StandardCharsets;

/** One instruction of a {@link Binary}. Its operands are the words after the first, from 0. */
public final class Instruction {
    /** The most words that an instruction can have, the first included. */
    public static final int MAX_WORDS = 0xFFFF;

    private final Binary binary;
    private final int[] words;
    private final int offset;

    Instruction(Binary binary, int[] words, int offset) {
        this.binary = binary;
        this.words = words;
        this.offset = offset;
    }

    /** The first word of an instruction that has {@code operands} more. */
    public static int head(int opcode, int operands) {
        return (operands + 1) << 16 | opcode;
    }

    /** A string as operands: UTF-8, ended and padded with zeros. */
    public static int[] encode(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int[] encoded = new int[bytes.length / 4 + 1];
        for (int i = 0; i < bytes.length; i++) {
            encoded[i / 4] |= (bytes[i] & 0xFF) << (i % 4 * 8);
        }
        return encoded;
    }

    public int opcode() {
        return words[offset] & 0xFFFF;
    }

    /** How many operands there are. */
    public int count() {
        return (words[offset] >>> 16) - 1;
    }

    /** The word offset in the module. */
    public int offset() {
        return offset;
    }

    /** An operand; the module is refused if it is missing. */
    public int word(int operand) {
        if (operand >= count()) {
            throw fault("operands are missing");
        }
        return words[offset + 1 + operand];
    }

    /** The string that starts at an operand. */
    public String string(int operand) {
        byte[] bytes = new byte[stringBytes(operand)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = byteAt(operand, i);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** The operand that follows the string at {@code operand}. */
    public int afterString(int operand) {
        return operand + stringBytes(operand) / 4 + 1;
    }

    private int stringBytes(int operand) {
        int length = 0;
        while (byteAt(operand, length) != 0) {
            length++;
        }
        return length;
    }

    private byte byteAt(int operand, int index) {
        return (byte) (word(operand + index / 4) >> (index % 4 * 8));
    }

    public @Nullable Span place() {
        return binary.place(offset);
    }

    public String name() {
        Grammar.Entry entry = Grammar.opcodes().entry(opcode());
        return entry == null ? "opcode " + opcode() : entry.name();
    }

    /** An error that names this instruction and its place. */
    public Refusal fault(String message) {
        return binary.fault(offset, name() + ": " + message);
    }
}
