package inga;

import java.util.List;
import java.util.StringJoiner;

/** A shader is wrong, passes a limit, or needs what Inga cannot run. */
public sealed class ShaderException extends RuntimeException permits ShaderStoppedException {
    private static final long serialVersionUID = 1;

    private final Diagnostic[] diagnostics;

    ShaderException(List<Diagnostic> diagnostics) {
        super(join(diagnostics));
        this.diagnostics = diagnostics.toArray(new Diagnostic[0]);
    }

    /** At least one error, and any warnings. The exception's message is their text. */
    public List<Diagnostic> diagnostics() {
        return List.of(diagnostics);
    }

    private static String join(List<Diagnostic> diagnostics) {
        StringJoiner text = new StringJoiner("\n");
        for (Diagnostic diagnostic : diagnostics) {
            text.add(diagnostic.text());
        }
        return text.toString();
    }
}
