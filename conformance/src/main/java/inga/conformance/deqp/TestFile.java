package inga.conformance.deqp;

import inga.conformance.deqp.ShaderCase.Expectation;
import inga.conformance.deqp.ShaderCase.Requirement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@code .test} file. */
public final class TestFile {
    private static final String QUOTES = "\"\"";
    private static final int TAB_WIDTH = 4;
    private static final Pattern SPACE = Pattern.compile("(?:\\s++|#.*+)*+");
    private static final Pattern WORD = Pattern.compile("\"\"|\"[^\"]*\"|'[^']*'|[\\w.+-]+|\\S");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private final String text;
    private final List<ShaderCase> cases = new ArrayList<>();
    private int position;

    private TestFile(String text) {
        this.text = text.replace("\r\n", "\n");
    }

    /**
     * The cases that apply to an implementation with ES 3.
     *
     * @throws IllegalArgumentException if the text is malformed
     */
    public static List<ShaderCase> parse(String text) {
        TestFile file = new TestFile(text);
        file.members("", "");
        return file.cases;
    }

    private void members(String prefix, String closer) {
        while (!accept(closer)) {
            if (accept("group")) {
                String name = unquoted();
                next();
                members(prefix + name + ".", "end");
            } else {
                expect("case");
                shaderCase(prefix + unquoted());
            }
        }
    }

    private void shaderCase(String name) {
        String version = "100 es";
        Expectation expectation = Expectation.PASS;
        List<Value> values = new ArrayList<>();
        List<Requirement> requirements = new ArrayList<>();
        String vertex = null;
        String fragment = null;
        String both = null;
        boolean applies = true;
        for (String word = next(); !word.equals("end"); word = next()) {
            switch (word) {
                case "version" ->
                        version = next() + (accept("es") ? " es" : accept("core") ? " core" : "");
                case "desc", "output_color" -> next();
                case "expect" -> expectation = constant(Expectation.class);
                case "values" -> values(values);
                case "require" -> applies &= requirement(requirements);
                case "vertex" -> vertex = source();
                case "fragment" -> fragment = source();
                case "both" -> both = source();
                default -> throw malformed("a case cannot hold '" + word + "'");
            }
        }
        if (!applies) {
            return;
        }
        if (both == null) {
            cases.add(
                    new ShaderCase(
                            name, version, expectation, values, requirements, vertex, fragment));
        } else {
            cases.add(
                    new ShaderCase(
                            name + "_vertex",
                            version,
                            expectation,
                            values,
                            requirements,
                            both,
                            null));
            cases.add(
                    new ShaderCase(
                            name + "_fragment",
                            version,
                            expectation,
                            values,
                            requirements,
                            null,
                            both));
        }
    }

    private void values(List<Value> values) {
        expect("{");
        while (!accept("}")) {
            Value.Role role = constant(Value.Role.class);
            String type = next();
            String name = unquoted();
            expect("=");
            List<List<String>> rows = accept("[") ? list(() -> row(type), "]") : List.of(row(type));
            expect(";");
            values.add(new Value(role, type, name, rows));
        }
    }

    private List<String> row(String type) {
        if (!accept(type)) {
            return List.of(number());
        }
        expect("(");
        return list(this::number, ")");
    }

    private String number() {
        return accept("-") ? "-" + next() : next();
    }

    /** Reads what follows {@code require}, and returns whether the case still applies. */
    private boolean requirement(List<Requirement> requirements) {
        String kind = next();
        switch (kind) {
            case "extension" -> {
                expect("{");
                List<String> names = list(this::unquoted, "}");
                List<String> stages = List.of("vertex", "fragment");
                if (accept("in")) {
                    expect("{");
                    stages = list(this::next, "}");
                }
                requirements.add(new Requirement(names, stages));
            }
            case "limit" -> {
                next();
                expect(">");
                next();
            }
            case "full_glsl_es_100_support",
                    "exactly_one_draw_buffer",
                    "only_glsl_es_100_support" -> {}
            default -> throw malformed("unknown requirement '" + kind + "'");
        }
        return !kind.equals("only_glsl_es_100_support");
    }

    private <T> List<T> list(Supplier<T> item, String closer) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(",") || accept("|"));
        expect(closer);
        return items;
    }

    /** A block between doubled quotes, without its opening line and its indentation. */
    private String source() {
        expect(QUOTES);
        int start = text.indexOf('\n', position) + 1;
        int end = start;
        while (!text.startsWith(QUOTES, end)) {
            if (start == 0 || end >= text.length()) {
                throw malformed("this source has no end");
            }
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        position = end + QUOTES.length();
        String source =
                ESCAPE.matcher(text.substring(start, end))
                        .replaceAll(
                                escape ->
                                        switch (escape.group(1)) {
                                            case "n" -> "\n";
                                            case "t" -> "\t";
                                            default -> "$1";
                                        });
        return unindent(source.split("\n", -1));
    }

    private static String unindent(String[] lines) {
        int indentation =
                lines[0].chars().takeWhile(c -> c == ' ' || c == '\t').map(TestFile::width).sum();
        for (int i = 0; i < lines.length; i++) {
            int cut = 0;
            for (int left = indentation;
                    left > 0
                            && cut < lines[i].length()
                            && Character.isWhitespace(lines[i].charAt(cut));
                    cut++) {
                left -= width(lines[i].charAt(cut));
            }
            lines[i] = lines[i].substring(cut);
        }
        return String.join("\n", lines);
    }

    private static int width(int space) {
        return space == '\t' ? TAB_WIDTH : 1;
    }

    private <E extends Enum<E>> E constant(Class<E> type) {
        return Enum.valueOf(type, next().toUpperCase(Locale.ROOT));
    }

    /** The next word, or the empty string at the end. */
    private String peek() {
        position += match(SPACE).length();
        return match(WORD);
    }

    private String match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        return matcher.lookingAt() ? matcher.group() : "";
    }

    private String next() {
        String word = peek();
        if (word.isEmpty()) {
            throw malformed("the file ends too early");
        }
        position += word.length();
        return word;
    }

    private String unquoted() {
        return next().replace("\"", "");
    }

    private boolean accept(String word) {
        boolean found = peek().equals(word);
        position += found ? word.length() : 0;
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw malformed("expected '" + word + "', found '" + peek() + "'");
        }
    }

    private IllegalArgumentException malformed(String problem) {
        long line = text.chars().limit(position).filter(c -> c == '\n').count() + 1;
        return new IllegalArgumentException("line " + line + ": " + problem);
    }
}
