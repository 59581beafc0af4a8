package inga.ir.text;

import inga.ir.Function;
import inga.ir.Program;

/** Writes the text form. */
public final class Printer {
    private Printer() {}

    public static String print(Function function) {
        return function.name();
    }

    public static String print(Program program) {
        return print(program.entry());
    }
}
