package inga.spirv;

import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;
import inga.source.Spelling;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Reads the assembly text of SPIRV-Tools. Ids are numbered in the order of their first use. */
public final class Assembler {
    private final Source source;
    private final String text;
    private final Map<String, Integer> ids = new HashMap<>();
    private final Operands operands = new Operands();
    private int[] words = new int[256];
    private Span[] places = new Span[256];
    private int size = Binary.HEADER_WORDS;
    private String lastString = "";

    // The next two tokens, which are empty at the end of the text.
    private Span token;
    private Span following;

    private Assembler(Source source) {
        this.source = source;
        text = source.text();
        token = scan(0);
        following = scan(token.end());
    }

    /**
     * Assembles a module of SPIR-V 1.{@code minor}.
     *
     * @throws Refusal at the first fault
     */
    public static Binary assemble(Source source, int minor) {
        Assembler assembler = new Assembler(source);
        while (!assembler.atEnd()) {
            assembler.instruction();
        }
        int[] words = Arrays.copyOf(assembler.words, assembler.size);
        words[0] = Binary.MAGIC;
        words[1] = Binary.version(minor);
        words[3] = assembler.ids.size() + 1;
        return new Binary(source.name(), words, assembler.places);
    }

    private void instruction() {
        Span result = null;
        if (following.text().equals("=")) {
            result = take();
            take();
        }
        Span name = take();
        Grammar.Entry opcode = entry(Grammar.opcodes(), "", name.text(), name, "an instruction");
        if (opcode.hasResult() != (result != null)) {
            String problem = result == null ? " needs a result: %name = " : " has no result";
            throw new Refusal(name, name.text() + problem + (result == null ? name.text() : ""));
        }
        int start = size;
        add(0);
        places[start] = name;
        operands.begin(opcode);
        for (String kind = operands.next(hasOperand());
                kind != null;
                kind = operands.next(hasOperand())) {
            if (result != null && kind.equals("r")) {
                add(id(result));
            } else if (hasOperand()) {
                operand(kind, take(), start + 1);
            } else {
                throw new Refusal(name, name.text() + " needs more operands");
            }
        }
        if (size - start > Instruction.MAX_WORDS) {
            throw new Refusal(
                    name, "an instruction can have at most " + Instruction.MAX_WORDS + " words");
        }
        words[start] = Instruction.head(opcode.value(), size - start - 1);
        operands.declare(opcode, Arrays.copyOfRange(words, start + 1, start + 4), lastString);
    }

    /** Assembles an operand of the instruction whose first is at {@code first}. */
    private void operand(String kind, Span at, int first) {
        if (at.text().startsWith("!")) {
            number(Literal.WORD, new Span(source, at.start() + 1, at.end()));
            return;
        }
        switch (kind) {
            case "t", "i" -> add(id(at));
            case "n" -> number(Literal.WORD, at);
            case "f" -> number(Literal.FLOAT, at);
            case "s" -> string(at);
            case "c" -> {
                Literal type = operands.literal(words[first]);
                if (type == null) {
                    throw new Refusal(at, "this number needs an integer or floating-point type");
                }
                number(type, at);
            }
            case "x" -> {
                Grammar set = operands.imported(words[first + 2]);
                if (set == null || Character.isDigit(at.text().charAt(0))) {
                    number(Literal.WORD, at);
                } else {
                    add(entry(set, "", at.text(), at, "an instruction of this set").value());
                }
            }
            case "o" -> {
                Grammar.Entry inner = entry(Grammar.opcodes(), "Op", at.text(), at, "an operation");
                add(inner.value());
                operands.embed(inner);
            }
            default -> enumerant(kind, at);
        }
    }

    private void enumerant(String kind, Span at) {
        Grammar grammar = Grammar.of(kind);
        int value = 0;
        for (String name : at.text().split("\\|", grammar.isMask() ? -1 : 1)) {
            value |= entry(grammar, "", name, at, "a value of ".concat(kind)).value();
        }
        add(value);
        operands.follow(grammar, value);
    }

    private static Grammar.Entry entry(
            Grammar grammar, String prefix, String name, Span at, String what) {
        Grammar.Entry entry = grammar.entry(prefix.concat(name));
        if (entry == null) {
            String hint = Spelling.hint(name, grammar.names());
            throw new Refusal(at, "expected " + what + ", found " + quoted(name) + hint);
        }
        return entry;
    }

    private void number(Literal type, Span at) {
        try {
            long bits = type.parse(at.text());
            add((int) bits);
            if (type.width() == 64) {
                add((int) (bits >>> 32));
            }
        } catch (NumberFormatException e) {
            throw new Refusal(at, "expected " + type + ", found " + quoted(at.text()));
        }
    }

    private void string(Span at) {
        if (text.charAt(at.start()) != '"') {
            throw new Refusal(at, "expected a string, found " + quoted(at.text()));
        }
        StringBuilder plain = new StringBuilder();
        int next = at.start() + 1;
        while (next < at.end() - 1) {
            next += text.charAt(next) == '\\' ? 1 : 0;
            plain.append(text.charAt(next++));
        }
        lastString = plain.toString();
        for (int word : Instruction.encode(lastString)) {
            add(word);
        }
    }

    private int id(Span at) {
        String name = at.text();
        if (name.length() < 2 || name.charAt(0) != '%') {
            throw new Refusal(at, "expected an id such as %name, found " + quoted(name));
        }
        Integer known = ids.putIfAbsent(name, ids.size() + 1);
        return known == null ? ids.size() : known;
    }

    private static String quoted(String found) {
        return found.isEmpty()
                ? "nothing"
                : "'" + found.substring(0, Math.min(found.length(), 80)) + "'";
    }

    private void add(int word) {
        if (size + 4 >= words.length) {
            words = Arrays.copyOf(words, size * 2);
            places = Arrays.copyOf(places, size * 2);
        }
        words[size++] = word;
    }

    private boolean atEnd() {
        return token.start() == text.length();
    }

    /** Line ends mean nothing: an instruction lasts until the next one starts. */
    private boolean hasOperand() {
        boolean isOpcode =
                text.startsWith("Op", token.start())
                        && token.end() > token.start() + 2
                        && Character.isUpperCase(text.charAt(token.start() + 2));
        return !atEnd() && !isOpcode && !text.startsWith("=", following.start());
    }

    private Span take() {
        Span taken = token;
        token = following;
        following = scan(token.end());
        return taken;
    }

    private Span scan(int from) {
        int start = from;
        for (boolean comment = false; start < text.length(); start++) {
            char c = text.charAt(start);
            comment = c == ';' || (comment && c != '\n' && c != '\r');
            if (!comment && c > ' ') {
                break;
            }
        }
        int end = start;
        if (text.startsWith("\"", start)) {
            do {
                end += text.charAt(end) == '\\' ? 2 : 1;
                if (end >= text.length()) {
                    throw new Refusal(new Span(source, start, start + 1), "this string never ends");
                }
            } while (text.charAt(end) != '"');
            return new Span(source, start, end + 1);
        }
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) != ';') {
            end++;
        }
        return new Span(source, start, end);
    }
}
