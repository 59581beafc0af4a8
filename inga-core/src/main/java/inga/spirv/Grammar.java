package inga.spirv;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names, values and operands of one kind of enumerant in Khronos's grammar. The opcodes are the
 * kind "Op", and a set of extended instructions is a kind too. Each is parsed on first use.
 */
public final class Grammar {
    private static final String TEXT = load();
    private static final Map<String, Grammar> KINDS = new ConcurrentHashMap<>();

    /**
     * An opcode or enumerant. An operand is the name of a kind, or letters: {@code t} the result's
     * type, {@code r} the result, {@code i} an id, {@code n} an integer, {@code f} a float, {@code
     * s} a string, {@code c} a number whose type depends on the context, {@code x} an extended
     * instruction, {@code o} an opcode. After it, {@code ?} means optional and {@code *} repeated.
     */
    public record Entry(String name, int value, List<String> operands) {
        public boolean hasType() {
            return !operands.isEmpty() && operands.getFirst().equals("t");
        }

        public boolean hasResult() {
            return hasType() || (!operands.isEmpty() && operands.getFirst().equals("r"));
        }
    }

    private final Map<String, Entry> byName = new HashMap<>();
    private final Map<Integer, Entry> byValue = new HashMap<>();
    private final boolean mask;

    private Grammar(int heading) {
        int end = TEXT.indexOf('\n', heading);
        mask = TEXT.charAt(end - 1) != ']';
        while (end + 1 < TEXT.length() && TEXT.charAt(end + 1) != '[') {
            int start = end + 1;
            end = TEXT.indexOf('\n', start);
            List<String> row = List.of(TEXT.substring(start, end).split(" ", -1));
            int value = Integer.parseUnsignedInt(row.get(1));
            Entry entry = new Entry(row.getFirst(), value, row.subList(2, row.size()));
            byName.put(entry.name, entry);
            byValue.putIfAbsent(value, entry);
        }
    }

    public static Grammar opcodes() {
        return of("Op");
    }

    /** A kind that the grammar has, such as "Capability". */
    public static Grammar of(String kind) {
        return Objects.requireNonNull(find(kind), kind);
    }

    /** A kind or a set of extended instructions, or null if the grammar lacks it. */
    public static @Nullable Grammar find(String kind) {
        Grammar known = KINDS.get(kind);
        if (known == null) {
            int heading = TEXT.indexOf("\n[".concat(kind).concat("]"));
            if (heading >= 0 && kind.indexOf('\n') < 0) {
                known = new Grammar(heading + 1);
                KINDS.put(kind, known);
            }
        }
        return known;
    }

    /** Whether the values are bits, to be combined. */
    public boolean isMask() {
        return mask;
    }

    public @Nullable Entry entry(int value) {
        return byValue.get(value);
    }

    public @Nullable Entry entry(String name) {
        return byName.get(name);
    }

    public Set<String> names() {
        return byName.keySet();
    }

    /** The name of a value, or its number if it has none. */
    public String name(int value) {
        Entry entry = entry(value);
        return entry == null ? Integer.toUnsignedString(value) : entry.name;
    }

    private static String load() {
        try (InputStream in = Grammar.class.getResourceAsStream("grammar.txt")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
