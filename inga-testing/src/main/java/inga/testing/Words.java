package inga.testing;

import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;
import inga.source.Spelling;

import java.util.List;

/**
 * A cursor over the words of a script. A command ends with its line, unless a backslash joins two.
 */
final class Words {
    private final Source source;
    private final String text;
    private int position;

    Words(Source source) {
        this.source = source;
        this.text = source.text();
    }

    /** The next word of this command; an empty one where the command ends. */
    Span peek() {
        skipSpace();
        int end = position;
        while (!endsWord(end)) {
            end++;
        }
        return new Span(source, position, end);
    }

    boolean atLineEnd() {
        skipSpace();
        return isLineEnd(position);
    }

    /** Moves past empty lines, and returns whether any word is left. */
    boolean skipLines() {
        while (atLineEnd() && position < text.length()) {
            position++;
        }
        return position < text.length();
    }

    Span next(String what) {
        if (atLineEnd()) {
            throw expected(what);
        }
        Span word = peek();
        position = word.end();
        return word;
    }

    boolean at(String keyword) {
        return peek().text().equals(keyword);
    }

    boolean accept(String keyword) {
        boolean found = at(keyword);
        position += found ? keyword.length() : 0;
        return found;
    }

    /** Takes a word that must be one of {@code keywords}. */
    String expect(String... keywords) {
        for (String keyword : keywords) {
            if (accept(keyword)) {
                return keyword;
            }
        }
        throw expected(String.join(" or ", keywords), List.of(keywords));
    }

    /** Takes a whole number that is not negative and fits an {@code int}. */
    int count(String what) {
        return (int) natural(what, Integer.MAX_VALUE);
    }

    long natural(String what, long max) {
        Span word = next(what);
        long value = Scalar.INT64.parse(word);
        if (value < 0 || value > max) {
            throw new Refusal(word, what + " must be from 0 to " + max);
        }
        return value;
    }

    void endCommand() {
        if (!atLineEnd()) {
            throw expected("the end of the line");
        }
    }

    /** Moves to the next word of the block that {@code opener} began; false after its END. */
    boolean inBlock(Span opener) {
        if (!skipLines()) {
            throw new Refusal(opener, "this " + opener.text() + " has no END");
        }
        return !accept("END");
    }

    /** Takes the lines after this command as they are, up to one that starts with END. */
    Span rawBlock(Span opener) {
        endCommand();
        int start = Math.min(position + (text.startsWith("\r\n", position) ? 2 : 1), text.length());
        while (inBlock(opener)) {
            skipToLineEnd();
        }
        return new Span(source, start, position - "END".length());
    }

    Refusal expected(String what) {
        return expected(what, List.of());
    }

    Refusal expected(String what, List<String> keywords) {
        Span word = peek();
        String found =
                atLineEnd()
                        ? "the end of the line"
                        : "'" + word.text() + "'" + Spelling.hint(word.text(), keywords);
        return new Refusal(word, "expected " + what + ", found " + found);
    }

    private void skipSpace() {
        while (!isLineEnd(position) && endsWord(position)) {
            char c = text.charAt(position);
            if (c == '#') {
                skipToLineEnd();
            } else if (c == '\\') {
                skipToLineEnd();
                position =
                        Math.min(
                                position + (text.startsWith("\r\n", position) ? 2 : 1),
                                text.length());
            } else {
                position++;
            }
        }
    }

    private void skipToLineEnd() {
        while (!isLineEnd(position)) {
            position++;
        }
    }

    private boolean endsWord(int at) {
        return isLineEnd(at) || isSpace(at) || text.charAt(at) == '#' || continuesLine(at);
    }

    private boolean continuesLine(int at) {
        if (text.charAt(at) != '\\') {
            return false;
        }
        int after = at + 1;
        while (!isLineEnd(after) && isSpace(after)) {
            after++;
        }
        return isLineEnd(after);
    }

    private boolean isSpace(int at) {
        return text.charAt(at) == '\t' || Character.isSpaceChar(text.charAt(at));
    }

    private boolean isLineEnd(int at) {
        return at >= text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r';
    }
}
