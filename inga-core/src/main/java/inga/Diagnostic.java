package inga;

import inga.source.Source;

import java.io.Serializable;

/**
 * An error or a warning about a shader.
 *
 * @param line from 1, or 0 if the message is about no one place
 * @param column from 1, in code points, or 0 likewise
 * @param text {@code file:line:column: error: message}, then the source line and a caret
 */
public record Diagnostic(
        boolean isError, String file, int line, int column, String message, String text)
        implements Serializable {

    /** Converts a message about a shader of a name. */
    static Diagnostic of(inga.source.Diagnostic found, String shader) {
        boolean isError = found.severity() == inga.source.Diagnostic.Severity.ERROR;
        if (found.span() == null) {
            return new Diagnostic(
                    isError, shader, 0, 0, found.message(), shader + ": " + found.render());
        }
        Source.Location at = found.span().location();
        return new Diagnostic(
                isError, at.file(), at.line(), at.column(), found.message(), found.render());
    }

    @Override
    public String toString() {
        return text;
    }
}
