package inga.cli;

import inga.ShaderException;
import inga.source.Spelling;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Chooses a command, and turns whatever ends it into a message and an exit status. */
public final class Main {
    private static final List<Command> COMMANDS =
            List.of(
                    new RenderCommand(),
                    new RunCommand(),
                    new CheckCommand(),
                    new CompileCommand(),
                    new ReflectCommand(),
                    new TestCommand());

    private Main() {}

    public static void main(String[] words) {
        int status = run(List.of(words), System.out, System.err);
        // Exiting starts the JDK's logging, which returning does not.
        if (status != Failure.OK) {
            System.exit(status);
        }
    }

    /** Does what the process would, and gives its exit status. */
    static int run(List<String> words, PrintStream out, PrintStream err) {
        Console console = new Console(out, err);
        String helpful = "inga";
        try {
            String first = words.isEmpty() ? "" : words.getFirst();
            if (List.of("", "help", "--help", "-h").contains(first)) {
                String help = words.size() > 1 ? helpFor(find(words.get(1))) : overview();
                (words.isEmpty() ? err : out).print(help);
                return words.isEmpty() ? Failure.USAGE : Failure.OK;
            }
            Command command = find(first);
            helpful = "inga " + command.name();
            if (words.contains(Flag.HELP.name()) || words.contains("-h")) {
                out.print(helpFor(command));
                return Failure.OK;
            }
            return command.run(
                    new Arguments(command.flags(), words.subList(1, words.size())), console);
        } catch (Failure failure) {
            console.report(failure);
            if (failure.status() == Failure.USAGE) {
                err.println("See '" + helpful + " --help'.");
            }
            return failure.status();
        } catch (ShaderException e) {
            return console.report(e.diagnostics());
        } catch (OutOfMemoryError e) {
            return console.report(
                    Failure.input("out of memory; INGA_JAVA_OPTS=-Xmx8g gives the JVM more"));
        } catch (RuntimeException | Error e) {
            err.println("inga: this is a bug in Inga; please report it with the shader");
            e.printStackTrace(err);
            return Failure.BUG;
        } finally {
            out.flush();
        }
    }

    private static Command find(String name) {
        List<String> names = new ArrayList<>();
        for (Command command : COMMANDS) {
            if (command.name().equals(name)) {
                return command;
            }
            names.add(command.name());
        }
        throw Failure.usage("there is no command '" + name + "'" + Spelling.hint(name, names));
    }

    private static String overview() {
        StringBuilder text =
                new StringBuilder("Inga compiles and runs SkSL, GLSL and SPIR-V shaders.\n\n");
        text.append("Usage: inga COMMAND ...\n\n");
        for (Command command : COMMANDS) {
            text.append("  %-9s%s\n".formatted(command.name(), command.summary()));
        }
        return text
                + "\n'inga COMMAND --help' lists a command's options.\n"
                + "Exit status: 0 success, 1 a fault in the input, 2 wrong usage, 3 a bug in Inga.\n";
    }

    private static String helpFor(Command command) {
        StringBuilder text = new StringBuilder(command.summary() + ".\n\n");
        text.append("Usage: inga %s %s [OPTION]...\n\n".formatted(command.name(), command.usage()));
        for (Flag flag : Flag.join(command.flags(), List.of(Flag.HELP))) {
            text.append("  %-25s %s\n".formatted(flag, flag.help()));
        }
        return text.toString();
    }
}
