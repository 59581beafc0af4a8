package inga.lang.syntax;

import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Splits a text into tokens. It never fails: what is not a token becomes one that says so. */
public final class Lexer {
    private static final int END_OF_TEXT = -1;
    private static final char NO_BREAK_SPACE = 0xA0;

    /** The punctuators by their first character, longest first. */
    private static final TokenKind[][] PUNCTUATORS = punctuators();

    private final Source source;
    private final char[] text;
    private final boolean continuations;
    private int position;

    /** The end of the last character taken, which a continuation may part from the position. */
    private int taken;

    private boolean startsLine = true;

    /**
     * Reads {@code source} from its start.
     *
     * @param continuations whether a backslash at the end of a line joins it to the next
     */
    public Lexer(Source source, boolean continuations) {
        this.source = source;
        this.text = source.text().toCharArray();
        this.continuations = continuations;
        this.position = skipContinuations(0);
    }

    /** All the tokens of {@code source}; the last is {@link TokenKind#END}. */
    public static List<Token> tokenize(Source source, boolean continuations) {
        Lexer lexer = new Lexer(source, continuations);
        List<Token> tokens = new ArrayList<>();
        Token token;
        do {
            token = lexer.next();
            tokens.add(token);
        } while (!token.is(TokenKind.END));
        return tokens;
    }

    /** The next token. At the end, and ever after, an {@link TokenKind#END} that starts a line. */
    public Token next() {
        int before = position;
        int openComment = skipSpace();
        if (openComment >= 0) {
            Span opening = new Span(source, openComment, openComment + 2);
            return new Token(TokenKind.OPEN_COMMENT, "/*", opening, startsLine, true);
        }
        int start = position;
        if (peek() == END_OF_TEXT) {
            return new Token(TokenKind.END, "", new Span(source, start, start), true, true);
        }
        boolean first = startsLine;
        startsLine = false;
        TokenKind kind = punctuator();
        String spelling;
        if (kind != null) {
            spelling = kind.text();
        } else {
            kind = scanOther();
            spelling = spelling(start);
        }
        return new Token(kind, spelling, new Span(source, start, taken), first, start > before);
    }

    /** Skips space and comments; returns where a comment that never closes opens, or -1. */
    private int skipSpace() {
        while (true) {
            int c = peek();
            if (c == '\n' || c == '\r') {
                startsLine = true;
                advance();
            } else if (c == ' ' || c == '\t' || c == '\f' || c == 0x0B || c == NO_BREAK_SPACE) {
                advance();
            } else if (c == '/' && peek(1) == '/') {
                while (!atLineEnd()) {
                    advance();
                }
            } else if (c == '/' && peek(1) == '*') {
                int opening = position;
                if (!skipBlockComment()) {
                    return opening;
                }
            } else {
                return -1;
            }
        }
    }

    private boolean skipBlockComment() {
        advance();
        advance();
        while (peek() != END_OF_TEXT) {
            boolean star = peek() == '*';
            advance();
            if (star && peek() == '/') {
                advance();
                return true;
            }
        }
        return false;
    }

    private @Nullable TokenKind punctuator() {
        int c = peek();
        if (c >= PUNCTUATORS.length || (c == '.' && isDigit(peek(1)))) {
            return null;
        }
        for (TokenKind kind : PUNCTUATORS[c]) {
            String spelling = kind.text();
            int matched = 1;
            while (matched < spelling.length() && peek(matched) == spelling.charAt(matched)) {
                matched++;
            }
            if (matched == spelling.length()) {
                for (int i = 0; i < matched; i++) {
                    advance();
                }
                return kind;
            }
        }
        return null;
    }

    private TokenKind scanOther() {
        int c = peek();
        if (isDigit(c) || c == '.') {
            scanNumber();
            return TokenKind.NUMBER;
        }
        advance();
        if (isWordPart(c)) {
            skipWord();
            return TokenKind.IDENTIFIER;
        }
        if (c == '"') {
            return scanString();
        }
        if (Character.isHighSurrogate((char) c) && Character.isLowSurrogate((char) peek())) {
            advance();
        }
        return TokenKind.INVALID;
    }

    /** Unlike C's, a number stops at a second point and before the sign in {@code 0x1e+1}. */
    private void scanNumber() {
        skipDigits();
        if (peek() == '.') {
            advance();
            skipDigits();
        }
        boolean signed = peek(1) == '+' || peek(1) == '-';
        if ((peek() == 'e' || peek() == 'E') && signed && isDigit(peek(2))) {
            advance();
            advance();
        }
        skipWord();
    }

    private TokenKind scanString() {
        while (!atLineEnd()) {
            int c = peek();
            advance();
            if (c == '"') {
                return TokenKind.STRING;
            }
        }
        return TokenKind.INVALID;
    }

    private void skipDigits() {
        while (isDigit(peek())) {
            advance();
        }
    }

    private void skipWord() {
        while (isWordPart(peek())) {
            advance();
        }
    }

    private String spelling(int start) {
        String whole = new String(text, start, taken - start);
        if (whole.indexOf('\\') < 0) {
            return whole;
        }
        StringBuilder joined = new StringBuilder();
        for (int i = start; i < taken; i = skipContinuations(i + 1)) {
            joined.append(text[i]);
        }
        return joined.toString();
    }

    private boolean atLineEnd() {
        int c = peek();
        return c == '\n' || c == '\r' || c == END_OF_TEXT;
    }

    private int peek() {
        return at(position);
    }

    private int peek(int ahead) {
        int offset = position;
        for (int i = 0; i < ahead; i++) {
            offset = skipContinuations(offset + 1);
        }
        return at(offset);
    }

    private int at(int offset) {
        return offset < text.length ? text[offset] : END_OF_TEXT;
    }

    private void advance() {
        taken = position + 1;
        position = skipContinuations(taken);
    }

    private int skipContinuations(int from) {
        int offset = from;
        while (at(offset) == '\\' && continuations) {
            int after = at(offset + 1);
            if (after != '\n' && after != '\r') {
                break;
            }
            offset += after == '\r' && at(offset + 2) == '\n' ? 3 : 2;
        }
        return offset;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c);
    }

    private static TokenKind[][] punctuators() {
        TokenKind[][] table = new TokenKind[128][0];
        for (int length = 1; length <= 3; length++) {
            for (TokenKind kind : TokenKind.values()) {
                if (kind.compareTo(TokenKind.END) > 0 && kind.text().length() == length) {
                    TokenKind[] shorter = table[kind.text().charAt(0)];
                    TokenKind[] row = new TokenKind[shorter.length + 1];
                    row[0] = kind;
                    System.arraycopy(shorter, 0, row, 1, shorter.length);
                    table[kind.text().charAt(0)] = row;
                }
            }
        }
        return table;
    }
}
