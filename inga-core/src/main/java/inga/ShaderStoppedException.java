package inga;

import inga.runtime.Stopped;
import inga.source.Refusal;

import java.util.List;

/**
 * A run reached its time limit, or its thread was interrupted. The diagnostic names the loop that
 * was running. The output is partly written, and the shader can run again.
 */
public final class ShaderStoppedException extends ShaderException {
    private static final long serialVersionUID = 1;

    private final boolean interrupted;

    ShaderStoppedException(Stopped stopped, String shader) {
        super(List.of(Diagnostic.of(describe(stopped).diagnostic(), shader)));
        interrupted = stopped.wasInterrupted();
    }

    /** If so, the thread's interrupt status is still set. */
    public boolean wasInterrupted() {
        return interrupted;
    }

    private static Refusal describe(Stopped stopped) {
        String what = stopped.wasInterrupted() ? "was interrupted" : "reached its time limit";
        return new Refusal(
                stopped.loop(),
                "the shader " + what + (stopped.loop() == null ? "" : " in this loop"));
    }
}
