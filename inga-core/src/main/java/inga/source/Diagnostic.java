package inga.source;

import org.jspecify.annotations.Nullable;

import java.util.Locale;

/** A message about a shader, with the place that it is about where there is one. */
public record Diagnostic(Severity severity, @Nullable Span span, String message) {
    /** How many characters of a long line are shown. */
    private static final int WINDOW = 160;

    private static final String ELLIPSIS = "...";

    /** Whether the shader can still be used. */
    public enum Severity {
        ERROR,
        WARNING
    }

    /** The one-line form: {@code file:line:column: error: message}. */
    public String headline() {
        String place = span == null ? "" : span + ": ";
        return place + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }

    /** The headline, then the source line and a caret under the place; no final line break. */
    public String render() {
        return span == null ? headline() : headline() + "\n" + excerpt(span);
    }

    private static String excerpt(Span span) {
        Source source = span.source();
        String text = source.text();
        int line = source.line(span.start());
        int lineStart = source.lineStart(line);
        int lineEnd = source.lineEnd(line);
        int caret = Math.min(span.start(), lineEnd);
        int from = Math.max(lineStart, Math.min(caret - WINDOW / 2, lineEnd - WINDOW));
        int to = Math.min(lineEnd, from + WINDOW);

        String lead = from > lineStart ? ELLIPSIS : "";
        StringBuilder shown = new StringBuilder(lead);
        StringBuilder marker = new StringBuilder(" ".repeat(lead.length()));
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            // Control characters would act on the reader's terminal.
            shown.append(c != '\t' && Character.isISOControl(c) ? '?' : c);
            if (i < caret && !Character.isLowSurrogate(c)) {
                marker.append(c == '\t' ? '\t' : ' ');
            }
        }
        return shown + (to < lineEnd ? ELLIPSIS : "") + "\n" + marker + "^";
    }

    @Override
    public String toString() {
        return render();
    }
}
