package inga.spirv;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the assembly text of SPIRV-Tools, with ids named after debug names and types. */
public final class Disassembler {
    /** The column of the opcodes. */
    private static final int INDENT = 15;

    private static final int MAX_NAME = 64;

    private final StringBuilder out = new StringBuilder();
    private final Operands operands = new Operands();
    private final Map<Integer, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    private Disassembler() {}

    /** The text of a module; an {@link inga.source.Refusal} if it is damaged. */
    public static String disassemble(Binary binary) {
        Disassembler writer = new Disassembler();
        List<Instruction> instructions = binary.instructions();
        writer.out.append("; SPIR-V\n; Version: 1.").append(binary.version() >> 8 & 0xFF);
        writer.out.append("\n; Bound: ").append(binary.bound()).append('\n');
        for (Instruction instruction : instructions) {
            writer.chooseName(instruction);
        }
        for (Instruction instruction : instructions) {
            writer.instruction(instruction);
        }
        return writer.out.toString();
    }

    private void chooseName(Instruction in) {
        String wanted =
                switch (in.opcode()) {
                    case Opcode.OpName -> in.string(1);
                    case Opcode.OpTypeVoid -> "void";
                    case Opcode.OpTypeBool -> "bool";
                    case Opcode.OpTypeInt -> (in.word(2) == 0 ? "uint" : "int") + width(in);
                    case Opcode.OpTypeFloat -> "float" + width(in);
                    case Opcode.OpTypeVector -> "v" + in.word(2) + name(in.word(1));
                    case Opcode.OpTypeMatrix -> "mat" + in.word(2) + name(in.word(1));
                    case Opcode.OpTypePointer ->
                            "_ptr_"
                                    + Grammar.of("StorageClass").name(in.word(1))
                                    + "_"
                                    + name(in.word(2));
                    default -> "";
                };
        if (wanted.isEmpty() || names.containsKey(in.word(0))) {
            return;
        }
        StringBuilder name = new StringBuilder(Character.isDigit(wanted.charAt(0)) ? "_" : "");
        for (int i = 0; i < Math.min(wanted.length(), MAX_NAME); i++) {
            char c = wanted.charAt(i);
            name.append(c < 128 && Character.isLetterOrDigit(c) ? c : '_');
        }
        while (!taken.add(name.toString())) {
            name.append('_').append(Integer.toUnsignedString(in.word(0)));
        }
        names.put(in.word(0), name.toString());
    }

    private static String width(Instruction type) {
        return type.word(1) == 32 ? "" : Integer.toUnsignedString(type.word(1));
    }

    private String name(int id) {
        String name = names.get(id);
        return name == null ? Integer.toUnsignedString(id) : name;
    }

    private void instruction(Instruction in) {
        Grammar.Entry opcode = entry(Grammar.opcodes(), in.opcode(), in);
        String result =
                opcode.hasResult() ? "%" + name(in.word(opcode.hasType() ? 1 : 0)) + " = " : "";
        out.repeat(' ', Math.max(0, INDENT - result.length())).append(result).append(opcode.name());
        operands.begin(opcode);
        int at = 0;
        for (String kind = operands.next(at < in.count());
                kind != null;
                kind = operands.next(at < in.count())) {
            at = kind.equals("r") ? at + 1 : operand(kind, in, at);
        }
        if (at < in.count()) {
            throw in.fault("there are too many operands");
        }
        out.append('\n');
        int[] first = new int[Math.min(3, in.count())];
        for (int i = 0; i < first.length; i++) {
            first[i] = in.word(i);
        }
        operands.declare(opcode, first, in.opcode() == Opcode.OpExtInstImport ? in.string(1) : "");
    }

    /** Writes an operand, and gives the position of the next. */
    private int operand(String kind, Instruction in, int at) {
        int word = in.word(at);
        out.append(' ');
        switch (kind) {
            case "t", "i" -> out.append('%').append(name(word));
            case "s" -> {
                String escaped = in.string(at).replace("\\", "\\\\").replace("\"", "\\\"");
                out.append('"').append(escaped).append('"');
                return in.afterString(at);
            }
            case "n", "f" -> number(kind.equals("f") ? Literal.FLOAT : Literal.WORD, in, at);
            case "c" -> {
                return at + number(operands.literal(in.word(0)), in, at);
            }
            case "x" -> {
                Grammar set = operands.imported(in.word(2));
                out.append(set == null ? Integer.toUnsignedString(word) : set.name(word));
            }
            case "o" -> {
                Grammar.Entry inner = entry(Grammar.opcodes(), word, in);
                out.append(inner.name().substring("Op".length()));
                operands.embed(inner);
            }
            default -> enumerant(Grammar.of(kind), word, in);
        }
        return at + 1;
    }

    /** Writes a number, and gives its size in words. */
    private int number(@Nullable Literal type, Instruction in, int at) {
        if (type == null) {
            throw in.fault("a number needs an integer or floating-point type");
        }
        long high = type.width() == 64 ? (long) in.word(at + 1) << 32 : 0;
        out.append(type.format(high | Integer.toUnsignedLong(in.word(at))));
        return type.width() == 64 ? 2 : 1;
    }

    private void enumerant(Grammar kind, int value, Instruction in) {
        StringJoiner parts = new StringJoiner("|");
        int rest = value;
        do {
            int part = kind.isMask() ? Integer.lowestOneBit(rest) : rest;
            parts.add(entry(kind, part, in).name());
            rest -= part;
        } while (rest != 0);
        out.append(parts);
        operands.follow(kind, value);
    }

    private static Grammar.Entry entry(Grammar kind, int value, Instruction in) {
        Grammar.Entry entry = kind.entry(value);
        if (entry == null) {
            throw in.fault("the value " + Integer.toUnsignedString(value) + " has no meaning here");
        }
        return entry;
    }
}
