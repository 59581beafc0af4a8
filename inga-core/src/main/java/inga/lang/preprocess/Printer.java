package inga.lang.preprocess;

import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Locale;

/** Turns preprocessed tokens back into text, with the line breaks and indents of their sources. */
public final class Printer {
    private final StringBuilder text = new StringBuilder();

    /** Null at the start of a line. */
    private @Nullable Token previous;

    private Printer() {}

    /** Prints a result, after the {@code #version} if the text had one. */
    public static String print(@Nullable Version version, Preprocessor.Result result) {
        Printer printer = new Printer();
        if (version != null && version.span() != null) {
            printer.text.append(version.span().text()).append('\n');
        }
        List<Token> tokens = result.tokens();
        int next = 0;
        for (Directive directive : result.directives()) {
            while (next < directive.position()) {
                printer.token(tokens.get(next++));
            }
            printer.endLine();
            printer.text.append(spelling(directive)).append('\n');
        }
        while (!tokens.get(next).is(TokenKind.END)) {
            printer.token(tokens.get(next++));
        }
        printer.endLine();
        return printer.text.toString();
    }

    private static String spelling(Directive directive) {
        if (directive instanceof Directive.Extension extension) {
            String behavior = extension.behavior().name().toLowerCase(Locale.ROOT);
            return "#extension " + extension.name() + " : " + behavior;
        }
        Directive.Pragma pragma = (Directive.Pragma) directive;
        return "#pragma " + new Line(pragma.words(), pragma.span()).restAsText();
    }

    private void token(Token token) {
        Span span = token.span();
        if (previous != null && !sameLine(previous.span(), span)) {
            endLine();
        }
        if (previous == null) {
            indent(span);
        } else if (token.followsSpace() || wouldJoin(previous, token)) {
            text.append(' ');
        }
        text.append(token.text());
        previous = token;
    }

    private void indent(Span span) {
        Source source = span.source();
        int at = source.lineStart(source.line(span.start()));
        while (at < span.start() && " \t".indexOf(source.text().charAt(at)) >= 0) {
            text.append(source.text().charAt(at++));
        }
    }

    private void endLine() {
        if (previous != null) {
            text.append('\n');
            previous = null;
        }
    }

    private static boolean sameLine(Span a, Span b) {
        Source source = a.source();
        return source == b.source() && source.line(a.start()) == source.line(b.start());
    }

    /** Whether two tokens, which a macro may have brought together, would be read as others. */
    private static boolean wouldJoin(Token first, Token second) {
        Lexer lexer = new Lexer(new Source("", first.text() + second.text()), true);
        return !lexer.next().text().equals(first.text());
    }
}
