package inga.source;

import inga.source.Diagnostic.Severity;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Collects the messages of one compilation, in the order in which they are reported. */
public final class Diagnostics {
    /** How many errors, and how many warnings, are kept; later ones are only counted. */
    public static final int LIMIT = 50;

    private final List<Diagnostic> kept = new ArrayList<>();
    private int errors;
    private int warnings;

    public void error(@Nullable Span span, String message) {
        if (++errors <= LIMIT) {
            kept.add(new Diagnostic(Severity.ERROR, span, message));
        }
    }

    public void error(Refusal refusal) {
        error(refusal.span(), refusal.getMessage());
    }

    public void warning(@Nullable Span span, String message) {
        if (++warnings <= LIMIT) {
            kept.add(new Diagnostic(Severity.WARNING, span, message));
        }
    }

    public boolean hasErrors() {
        return errors > 0;
    }

    /** How many errors were reported, kept or not. */
    public int errorCount() {
        return errors;
    }

    /** Whether further errors would be dropped, so that there is no point in looking for them. */
    public boolean isFull() {
        return errors >= LIMIT;
    }

    /** The errors and warnings that were kept. */
    public List<Diagnostic> all() {
        return List.copyOf(kept);
    }

    /** Every kept message with its excerpt, each ending in a line break. */
    public String render() {
        StringBuilder out = new StringBuilder();
        for (Diagnostic diagnostic : kept) {
            out.append(diagnostic.render()).append('\n');
        }
        if (isFull()) {
            out.append("stopped after ").append(LIMIT).append(" errors\n");
        }
        return out.toString();
    }
}
