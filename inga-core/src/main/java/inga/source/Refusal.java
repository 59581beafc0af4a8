package inga.source;

import org.jspecify.annotations.Nullable;

/**
 * Ends a compilation because the shader exceeds a limit or needs an unsupported feature. It is a
 * fault in the input, not in Inga, and is shown as an error without a stack trace.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Span span;
    private final String message;

    public Refusal(@Nullable Span span, String message) {
        super(message);
        this.span = span;
        this.message = message;
    }

    public @Nullable Span span() {
        return span;
    }

    @Override
    public String getMessage() {
        return message;
    }

    public Diagnostic diagnostic() {
        return new Diagnostic(Diagnostic.Severity.ERROR, span, message);
    }

    /** This refusal, at a place if it has none of its own. */
    public Refusal orAt(@Nullable Span place) {
        return span() != null || place == null ? this : new Refusal(place, getMessage());
    }
}
