package inga.x86;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The text of what an {@link Assembler} encodes, in Intel syntax, each line with its offset. */
final class Listing {
    private static final List<String> GENERAL =
            List.of("ax", "cx", "dx", "bx", "sp", "bp", "si", "di");
    private static final List<String> SIZES =
            List.of("byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword");

    private final int vectorBytes;
    private final StringBuilder text = new StringBuilder();

    Listing(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    void instruction(
            int offset,
            Form form,
            int imm,
            int mask,
            boolean zeroing,
            boolean broadcast,
            Operand[] operands) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < form.fields.length; i++) {
            String part;
            if (i >= operands.length) {
                part = hex(form.fields[i] == 'I' ? imm & 0xFF : imm);
            } else if (operands[i].isRegister()) {
                part = register(form.classes[i], operands[i].base());
            } else {
                part = memory(form, i, operands[i], broadcast);
            }
            parts.add(i > 0 || mask == 0 ? part : part + "{k" + mask + (zeroing ? "}{z}" : "}"));
        }
        String name =
                (form.has(Encoding.LOCK) ? "lock " : "")
                        + form.mnemonic(vectorBytes == 64)
                        + (form.has(Encoding.CONDITIONAL) ? suffix(Condition.of(imm)) : "");
        line(offset, (name + " " + String.join(", ", parts)).strip());
    }

    void jump(int offset, @Nullable Condition condition, String label) {
        line(offset, "j" + (condition == null ? "mp" : suffix(condition)) + " " + label);
    }

    void nop(int offset) {
        line(offset, "nop");
    }

    void label(String name) {
        text.append(name).append(":\n");
    }

    /** Lists the constants, after the code has ended at an offset. */
    void pool(int end, byte[] constants) {
        text.append("; %d bytes of code\npool:\n".formatted(end));
        ByteBuffer words = ByteBuffer.wrap(constants).order(ByteOrder.LITTLE_ENDIAN);
        while (words.hasRemaining()) {
            text.append("  +%04x  dd".formatted(words.position()));
            for (int i = 0; i < 8 && words.hasRemaining(); i++) {
                text.append(i == 0 ? " " : ", ").append("0x%08x".formatted(words.getInt()));
            }
            text.append('\n');
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void line(int offset, String instruction) {
        text.append("  %05x  %s\n".formatted(offset, instruction));
    }

    private String memory(Form form, int position, Operand operand, boolean broadcast) {
        StringBuilder address = new StringBuilder();
        int bytes = broadcast ? 4 : form.memoryBytes(position, vectorBytes);
        if (bytes > 0) {
            address.append(SIZES.get(Integer.numberOfTrailingZeros(bytes))).append(" ptr ");
        }
        address.append('[');
        address.append(operand.base() == Operand.POOL ? "pool" : register('q', operand.base()));
        if (operand.index() != Operand.NONE) {
            char kind = form.fields[position] == 'G' ? form.classes[position] : 'q';
            address.append('+').append(register(kind, operand.index()));
            address.append(operand.scale() > 1 ? "*" + operand.scale() : "");
        }
        int displacement = operand.displacement();
        if (displacement != 0) {
            address.append(displacement < 0 ? "-" : "+").append(hex(Math.abs(displacement)));
        }
        return address.append(broadcast ? "]{1to16}" : "]").toString();
    }

    private String register(char kind, int number) {
        return switch (kind) {
            case 'v' -> (vectorBytes == 64 ? "zmm" : "ymm") + number;
            case 'h' -> (vectorBytes == 64 ? "ymm" : "xmm") + number;
            case 'x' -> "xmm" + number;
            case 'k' -> "k" + number;
            default -> number < 8 ? named(kind, number) : "r" + number + (kind == 'q' ? "" : kind);
        };
    }

    private static String named(char kind, int number) {
        String name = GENERAL.get(number);
        return switch (kind) {
            case 'q' -> "r" + name;
            case 'd' -> "e" + name;
            case 'w' -> name;
            default -> name.replace("x", "") + "l";
        };
    }

    private static String suffix(Condition condition) {
        return condition.name().toLowerCase(Locale.ROOT);
    }

    private static String hex(int value) {
        return "0x" + Integer.toHexString(value);
    }
}
