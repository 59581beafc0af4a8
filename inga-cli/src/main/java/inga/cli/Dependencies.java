package inga.cli;

import inga.Includes;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notes the files that one shader includes, and writes them as a rule for make or ninja. */
final class Dependencies implements Includes {
    private static final Flag WRITE = new Flag("-MD", "", "also write a make rule to OUT.d");
    private static final Flag FILE = new Flag("-MF", "FILE", "write that rule to FILE");
    private static final Flag TARGET = new Flag("-MT", "NAME", "the rule's target, if not OUT");

    static final List<Flag> FLAGS = List.of(WRITE, FILE, TARGET);

    private final Arguments arguments;
    private final Includes includes;
    private final String output;
    private final Set<String> files = new LinkedHashSet<>();

    Dependencies(Arguments arguments, Path shader, String output) {
        boolean namesFile = arguments.has(FILE);
        boolean namesTarget = arguments.has(TARGET);
        if ((namesFile || namesTarget) && !arguments.has(WRITE)) {
            throw Failure.usage("-MF and -MT need -MD");
        }
        if ((namesFile || namesTarget) && arguments.files().size() > 1) {
            throw Failure.usage("-MF and -MT cannot go with several files");
        }
        if (arguments.has(WRITE)
                && output.equals(OutputFile.STANDARD_OUTPUT)
                && !(namesFile && namesTarget)) {
            throw Failure.usage("-MD needs an output file, or else both -MF and -MT");
        }
        this.arguments = arguments;
        this.includes = ShaderFlags.includes(arguments);
        this.output = output;
        files.add(shader.toString());
    }

    @Override
    public Includes.@Nullable File find(String name, boolean quoted, String includer)
            throws IOException {
        Includes.File file = includes.find(name, quoted, includer);
        if (file != null) {
            files.add(file.name());
        }
        return file;
    }

    /** Writes the rule, if the flags ask for it. */
    void write(Console console) {
        if (!arguments.has(WRITE)) {
            return;
        }
        String target = arguments.optional(TARGET);
        StringBuilder rule = new StringBuilder(target == null ? escape(output) : target);
        rule.append(':');
        for (String file : files) {
            rule.append(' ').append(escape(file));
        }
        String name = arguments.optional(FILE);
        try (OutputFile file = OutputFile.open(name == null ? output + ".d" : name, console)) {
            file.write(rule.append('\n').toString().getBytes(StandardCharsets.UTF_8));
            file.commit();
        }
    }

    private static String escape(String name) {
        return name.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ");
    }
}
