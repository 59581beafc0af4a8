package inga.lang.preprocess;

import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Diagnostics;
import inga.source.Source;
import inga.source.Span;

import java.util.ArrayList;
import java.util.List;

/** A file that is being read. */
final class Input {
    final Source source;
    final Conditionals conditionals = new Conditionals();

    /** The value of {@code __FILE__}. */
    int number;

    private final Lexer lexer;
    private final Diagnostics diagnostics;
    private Token ahead;
    private boolean atStart = true;

    Input(Source source, Diagnostics diagnostics) {
        this.source = source;
        this.diagnostics = diagnostics;
        // Old versions have no line continuations, but drivers accept them and shaders use them.
        this.lexer = new Lexer(source, true);
        this.ahead = lex();
    }

    /** Whether no token has been taken. */
    boolean atStart() {
        return atStart;
    }

    boolean atDirective() {
        return ahead.startsLine() && ahead.is(TokenKind.HASH);
    }

    Token peek() {
        return ahead;
    }

    Token next() {
        Token token = ahead;
        ahead = lex();
        atStart = false;
        return token;
    }

    /** Takes the directive that starts here, and returns what follows its {@code #}. */
    Line line() {
        Span hash = next().span();
        List<Token> tokens = new ArrayList<>();
        while (!ahead.startsLine()) {
            tokens.add(next());
        }
        return new Line(tokens, tokens.isEmpty() ? hash : hash.to(tokens.getLast().span()));
    }

    private Token lex() {
        Token token = lexer.next();
        if (token.is(TokenKind.OPEN_COMMENT)) {
            diagnostics.error(token.span(), "this comment is never closed");
            return lexer.next();
        }
        return token;
    }
}
