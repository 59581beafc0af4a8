package inga.testing;

import inga.source.Span;

import java.util.List;

/** Something that a script does once it is read. */
sealed interface Command permits Command.Run, Command.Copy, Command.Repeat, Expectation {
    record Run(Span span, Pipeline pipeline, int x, int y, int z) implements Command {}

    record Copy(Buffer from, Buffer to) implements Command {}

    record Repeat(int count, List<Command> body) implements Command {}
}
