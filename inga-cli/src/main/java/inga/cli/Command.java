package inga.cli;

import java.util.List;

/** One of the words that can follow {@code inga}. */
interface Command {
    String name();

    /** What it does, in one line. */
    String summary();

    /** What follows its name, such as {@code FILE...}. */
    String usage();

    List<Flag> flags();

    /** Gives the exit status, or throws a {@link Failure} or an {@link inga.ShaderException}. */
    int run(Arguments arguments, Console console);
}
