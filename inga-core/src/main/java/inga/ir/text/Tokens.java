package inga.ir.text;

import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

/** A cursor over the words, punctuation and line ends of the text form. */
final class Tokens {
    static final String LINE_END = "\n";
    static final String END = "";

    /** How deep blocks, types and constants may nest. */
    private static final int MAX_DEPTH = 500;

    private static final String SIGILS = "%^$@&!#";

    private final Source source;
    private final String text;
    private int start;
    private int end;
    private String current = END;
    private Span last;
    private int depth;

    Tokens(Source source) {
        this.source = source;
        text = source.text();
        last = new Span(source, 0, 0);
        next();
    }

    String peek() {
        return current;
    }

    /** Where the next token is. */
    Span here() {
        return new Span(source, start, end);
    }

    boolean atLineEnd() {
        return current.equals(LINE_END) || current.equals(END);
    }

    String next() {
        String taken = current;
        last = here();
        start = end;
        while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
            start++;
        }
        if (text.startsWith("//", start)) {
            start = source.lineEnd(source.line(start));
        }
        end = Math.min(start + (text.startsWith("->", start) ? 2 : 1), text.length());
        if (end == start + 1 && (isWordPart(start) || SIGILS.indexOf(text.charAt(start)) >= 0)) {
            while (end < text.length() && isWordPart(end)) {
                end++;
            }
        }
        current = text.startsWith("\r", start) ? LINE_END : text.substring(start, end);
        return taken;
    }

    private boolean isWordPart(int offset) {
        char c = text.charAt(offset);
        return Character.isLetterOrDigit(c) || "_.~-".indexOf(c) >= 0;
    }

    boolean accept(String token) {
        boolean found = current.equals(token);
        if (found) {
            next();
        }
        return found;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw expected("'" + token + "'");
        }
    }

    /** Takes the end of a line, and any empty lines after it. */
    void endLine() {
        if (!atLineEnd()) {
            throw expected("the end of the line");
        }
        skipEmptyLines();
    }

    void skipEmptyLines() {
        while (current.equals(LINE_END)) {
            next();
        }
    }

    /** Takes a name that starts with a sigil, which is part of it. */
    String name(String sigil) {
        if (!current.startsWith(sigil)) {
            throw expected("a name that starts with " + sigil);
        }
        return next();
    }

    /** Takes a decimal or hexadecimal number that lies in a range. */
    long number(long least, long most) {
        String digits = current.startsWith("#") ? current.substring(1) : current;
        try {
            long value = Long.decode(digits);
            if (value >= least && value <= most) {
                next();
                return value;
            }
        } catch (NumberFormatException notANumber) {
            throw expected("a number");
        }
        throw expected("a number from " + least + " to " + most);
    }

    int count() {
        return (int) number(0, Integer.MAX_VALUE);
    }

    /** Takes the lower-case name of one of some constants, if that is what comes next. */
    <T extends Enum<T>> @Nullable T accept(T[] constants) {
        for (T constant : constants) {
            if (accept(Names.word(constant))) {
                return constant;
            }
        }
        return null;
    }

    <T extends Enum<T>> T expect(T[] constants, String what) {
        T constant = accept(constants);
        if (constant == null) {
            throw expected(what);
        }
        return constant;
    }

    void descend() {
        if (++depth > MAX_DEPTH) {
            throw error("nested too deeply: the limit is " + MAX_DEPTH + " levels");
        }
    }

    void ascend() {
        depth--;
    }

    Refusal expected(String what) {
        String found = atLineEnd() ? "the end of the line" : "'" + current + "'";
        return new Refusal(here(), "expected " + what + ", but found " + found);
    }

    /** An error at the token that was taken last. */
    Refusal error(String message) {
        return new Refusal(last, message);
    }
}
