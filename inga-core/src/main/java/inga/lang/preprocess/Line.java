package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Span;

import java.util.List;

/** A cursor over the tokens of one directive, or of one macro argument. */
final class Line implements TokenSupply {
    private final List<Token> tokens;
    private final Span span;
    private final Token end;
    private int position;

    Line(List<Token> tokens, Span span) {
        this.tokens = tokens;
        this.span = span;
        this.end =
                new Token(
                        TokenKind.END,
                        "",
                        new Span(span.source(), span.end(), span.end()),
                        false,
                        false);
    }

    Span span() {
        return span;
    }

    boolean atEnd() {
        return position == tokens.size();
    }

    @Override
    public Token peek() {
        return atEnd() ? end : tokens.get(position);
    }

    @Override
    public Token next() {
        return atEnd() ? end : tokens.get(position++);
    }

    boolean accept(TokenKind kind) {
        boolean found = peek().is(kind);
        if (found) {
            next();
        }
        return found;
    }

    /** Takes all that is left. */
    List<Token> rest() {
        List<Token> rest = tokens.subList(position, tokens.size());
        position = tokens.size();
        return rest;
    }

    Token expect(TokenKind kind, String what) {
        if (!peek().is(kind)) {
            throw expected(what);
        }
        return next();
    }

    void expectEnd() {
        expect(TokenKind.END, "the end of the directive");
    }

    Malformed expected(String what) {
        String found = atEnd() ? "the end of the line" : peek().describe();
        return new Malformed(peek(), "expected " + what + ", found " + found);
    }

    /** Takes all that is left, as text with one space wherever there was any. */
    String restAsText() {
        StringBuilder text = new StringBuilder();
        for (Token token : rest()) {
            text.append(token.followsSpace() && !text.isEmpty() ? " " : "").append(token.text());
        }
        return text.toString();
    }
}
