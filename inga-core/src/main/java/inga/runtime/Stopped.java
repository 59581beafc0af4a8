package inga.runtime;

import inga.source.Span;

import org.jspecify.annotations.Nullable;

/** A run was ended early, by its time limit or by an interrupt, whose status stays set. */
public final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Span loop;
    private final boolean interrupted;

    Stopped(@Nullable Span loop, boolean interrupted) {
        super(interrupted ? "interrupted" : "out of time");
        this.loop = loop;
        this.interrupted = interrupted;
    }

    /** The loop of the shader that was running, if one was. */
    public @Nullable Span loop() {
        return loop;
    }

    public boolean wasInterrupted() {
        return interrupted;
    }
}
