package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.source.Diagnostics;
import inga.source.Span;

/** Abandons a wrong directive. Reading goes on with the next line. */
final class Malformed extends RuntimeException {
    private final Span span;
    private final String problem;

    Malformed(Span span, String problem) {
        super(problem, null, false, false);
        this.span = span;
        this.problem = problem;
    }

    Malformed(Token token, String problem) {
        this(token.span(), problem);
    }

    void report(Diagnostics diagnostics) {
        diagnostics.error(span, problem);
    }
}
