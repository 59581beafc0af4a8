package inga.lang.syntax;

import inga.source.Span;

/**
 * One token.
 *
 * @param text the spelling, without line continuations
 * @param span where messages about the token point
 * @param startsLine whether it is the first on its logical line; a line break inside a block
 *     comment or after a backslash starts no line
 * @param followsSpace whether white space or a comment comes right before it
 */
public record Token(
        TokenKind kind, String text, Span span, boolean startsLine, boolean followsSpace) {

    public boolean is(TokenKind other) {
        return kind == other;
    }

    /** Whether this is the identifier or keyword {@code word}. */
    public boolean is(String word) {
        return kind == TokenKind.IDENTIFIER && text.equals(word);
    }

    /** The same token somewhere else, as when a macro is expanded. */
    public Token at(Span place) {
        return new Token(kind, text, place, false, followsSpace);
    }

    /** The token as a message names it. */
    public String describe() {
        if (kind == TokenKind.END || kind == TokenKind.OPEN_COMMENT) {
            return kind.text();
        }
        int first = text.codePointAt(0);
        boolean printable = first > ' ' && first < 0x7F;
        return printable ? "'" + text + "'" : "the character U+%04X".formatted(first);
    }
}
