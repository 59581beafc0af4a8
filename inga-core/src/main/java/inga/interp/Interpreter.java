package inga.interp;

import inga.ir.Function;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** Runs a kernel on batches of lanes. Threads may share it, each with a {@link Worker}. */
public final class Interpreter {
    public Interpreter(Function kernel, int lanes) {}

    public Worker newWorker() {
        return new Worker();
    }

    /** The positions of the loops, as {@link Worker#run} numbers them. */
    public List<@Nullable Span> loops() {
        return List.of();
    }
}
