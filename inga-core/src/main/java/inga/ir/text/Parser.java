package inga.ir.text;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Program;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the text form. It builds with a {@link inga.ir.Builder}, so constants are folded and equal
 * values merged. Text that is not valid IR gives a {@link Refusal} with its place.
 */
public final class Parser {
    private final Tokens in;
    private final Declarations declarations;

    private Parser(Source source) {
        in = new Tokens(source);
        declarations = new Declarations(in);
        in.skipEmptyLines();
    }

    /** Reads declarations and functions, and gives the last function, which may call the others. */
    public static Function function(Source source) {
        return new Parser(source).functions().getLast();
    }

    /** Reads a text that starts with a {@code program} line. */
    public static Program program(Source source) {
        return new Parser(source).program();
    }

    /** Reads a text that is one constant. */
    public static Constant constant(Source source) {
        Parser parser = new Parser(source);
        Constant constant = parser.declarations.constant();
        parser.in.endLine();
        return constant;
    }

    private Program program() {
        in.expect("program");
        Program.Stage stage = in.expect(Program.Stage.values(), "a stage");
        Span entrySpan = in.here();
        String entryName = in.name("&");
        List<Integer> size = List.of(in.count(), in.count(), in.count());
        boolean exact = in.accept("exact");
        boolean upperLeft = in.accept("origin_upper_left");
        in.endLine();
        List<Function> functions = functions();
        if (!(declarations.find(entryName) instanceof Function entry)) {
            throw new Refusal(entrySpan, entryName + " is not declared");
        }
        return new Program(
                stage, declarations.globals, functions, entry, size, exact, upperLeft, false);
    }

    private List<Function> functions() {
        List<Function> functions = new ArrayList<>();
        while (functions.isEmpty() || !in.peek().equals(Tokens.END)) {
            if (in.accept("func")) {
                functions.add(new FunctionParser(in, declarations).run());
            } else {
                declarations.declaration();
            }
        }
        return functions;
    }
}
