package inga.lang.parse;

import inga.lang.check.Context;
import inga.lang.check.Limits;
import inga.lang.dialect.Extensions;
import inga.lang.dialect.Word;
import inga.lang.preprocess.Directive;
import inga.lang.preprocess.Directive.Behavior;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;
import inga.source.Span;

import java.util.List;

/** A position in the tokens. It applies each {@code #extension} as it passes it. */
final class Cursor {
    /** Abandons a statement or a declaration whose syntax has been reported as wrong. */
    static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Abandoned() {
            super(null, null, false, false);
        }
    }

    private final Context context;
    private final List<Token> tokens;
    private final List<Directive> directives;
    private int position;
    private int nextDirective;
    private int lastFault = -1;
    private int nesting;

    Cursor(Context context, List<Token> tokens, List<Directive> directives) {
        this.context = context;
        this.tokens = tokens;
        this.directives = directives;
        applyDirectives();
    }

    Token peek() {
        return tokens.get(position);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    boolean at(TokenKind kind) {
        return peek().is(kind);
    }

    /** Whether the next token is this word, and the word is a keyword in the dialect. */
    boolean atKeyword(String word) {
        return peek().is(word) && context.dialect.word(word).kind() == Word.Kind.KEYWORD;
    }

    Token next() {
        Token token = peek();
        if (position < tokens.size() - 1) {
            position++;
            applyDirectives();
        }
        return token;
    }

    boolean skip(TokenKind kind) {
        boolean found = at(kind);
        if (found) {
            next();
        }
        return found;
    }

    boolean skipKeyword(String word) {
        return atKeyword(word) && skip(TokenKind.IDENTIFIER);
    }

    Token expect(TokenKind kind) {
        if (!at(kind)) {
            throw expected(kind == TokenKind.IDENTIFIER ? kind.text() : "'" + kind.text() + "'");
        }
        return next();
    }

    /** Takes an identifier that can be declared. */
    Token name() {
        Word.Kind kind =
                at(TokenKind.IDENTIFIER)
                        ? context.dialect.word(peek().text()).kind()
                        : Word.Kind.NAME;
        if (kind != Word.Kind.NAME) {
            String sort = kind == Word.Kind.KEYWORD ? " is a keyword" : " is a reserved word";
            throw fault(peek().describe() + sort + " and cannot be a name");
        }
        return expect(TokenKind.IDENTIFIER);
    }

    /** From the start of {@code first} to the end of the last token taken. */
    Span since(Span first) {
        return first.to(tokens.get(Math.max(position - 1, 0)).span());
    }

    /** Reports that the next token is not {@code what}. */
    Abandoned expected(String what) {
        if (at(TokenKind.HASH) && context.dialect.isSksl()) {
            return fault("SkSL has no directives but one '#version' at the start");
        }
        if (peek().is("subroutine") && context.dialect.allows("gl400")) {
            return fault("subroutines are not supported");
        }
        if (at(TokenKind.IDENTIFIER)
                && context.dialect.word(peek().text()).kind() == Word.Kind.RESERVED) {
            return fault(peek().describe() + " is a reserved word in " + context.dialect);
        }
        return fault("expected " + what + " but found " + peek().describe());
    }

    /** Reports a fault at the next token, unless one has been reported there. */
    Abandoned fault(String message) {
        if (lastFault != position) {
            lastFault = position;
            context.error(peek().span(), message);
        }
        return abandon();
    }

    /** For a fault that has been reported some other way. */
    Abandoned abandon() {
        return new Abandoned();
    }

    /** Goes one level deeper; returns the level to give to {@link #ascend}. */
    int descend() {
        if (nesting == Limits.NESTING) {
            throw new Refusal(
                    peek().span(), "code can nest only " + Limits.NESTING + " levels deep");
        }
        return nesting++;
    }

    void ascend(int level) {
        nesting = level;
    }

    int position() {
        return position;
    }

    /**
     * Skips the rest of the statement or declaration that began at {@code start}: to its semicolon
     * or closing brace, or to the brace that closes the block around it.
     */
    void recover(int start) {
        int fault = position;
        boolean inHeader = tokens.get(start).is("for");
        boolean directive = tokens.get(start).is(TokenKind.HASH);
        int braces = 0;
        int parentheses = 0;
        for (position = start; !at(TokenKind.END); next()) {
            if (directive && position > start && peek().startsLine()) {
                return;
            }
            switch (peek().kind()) {
                case LEFT_PAREN -> parentheses++;
                case RIGHT_PAREN -> inHeader &= --parentheses > 0;
                case LEFT_BRACE -> braces++;
                case RIGHT_BRACE -> braces--;
                default -> {}
            }
            if (braces < 0 && position > start) {
                return;
            }
            boolean ends =
                    at(TokenKind.SEMICOLON)
                            || (at(TokenKind.RIGHT_BRACE) && !continuesAfterBrace());
            if (ends && braces <= 0 && !inHeader && position >= fault && !peek(1).is("else")) {
                next();
                return;
            }
        }
    }

    /** Whether the closing brace here is followed by a semicolon, or by a name and one. */
    private boolean continuesAfterBrace() {
        return peek(1).is(TokenKind.SEMICOLON)
                || (peek(2).is(TokenKind.SEMICOLON) && !peek(1).startsLine());
    }

    private void applyDirectives() {
        while (nextDirective < directives.size()
                && directives.get(nextDirective).position() <= position) {
            if (directives.get(nextDirective++) instanceof Directive.Extension extension) {
                apply(extension);
            }
        }
    }

    private void apply(Directive.Extension extension) {
        String name = extension.name();
        if (name.equals("all") || Extensions.isSupported(name, context.dialect.family())) {
            context.setExtension(name, extension.behavior() != Behavior.DISABLE);
        } else if (extension.behavior() == Behavior.REQUIRE) {
            context.error(extension.span(), "the extension " + name + " is not supported");
        } else if (extension.behavior() != Behavior.DISABLE) {
            context.diagnostics.warning(
                    extension.span(), "the extension " + name + " is not supported");
        }
    }
}
