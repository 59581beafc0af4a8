package inga.cli;

import inga.Options;
import inga.testing.AmberScript;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code inga test}. */
final class TestCommand implements Command {
    private static final String EXTENSION = ".amber";

    @Override
    public String name() {
        return "test";
    }

    @Override
    public String summary() {
        return "Runs Amber scripts, or all those in a directory";
    }

    @Override
    public String usage() {
        return "PATH...";
    }

    @Override
    public List<Flag> flags() {
        List<Flag> flags = new ArrayList<>(ShaderFlags.RUNNING);
        flags.remove(ShaderFlags.STAGE);
        return flags;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        List<Path> scripts = new ArrayList<>();
        for (Path path : arguments.files()) {
            scripts.addAll(Files.isDirectory(path) ? scriptsIn(path) : List.of(path));
        }
        console.checkBackend(options);
        int failed = 0;
        for (Path script : scripts) {
            boolean passed = passes(script, options, console);
            console.out().println((passed ? "PASS " : "FAIL ") + script);
            failed += passed ? 0 : 1;
        }
        console.out().println((scripts.size() - failed) + " passed, " + failed + " failed");
        return failed == 0 ? Failure.OK : Failure.INPUT;
    }

    private static boolean passes(Path script, Options options, Console console) {
        try {
            AmberScript.Result result = AmberScript.run(script, options);
            console.err().print(result.report());
            return result.passed();
        } catch (IOException e) {
            console.report(Failure.cannot("read", script, e));
            return false;
        }
    }

    private static List<Path> scriptsIn(Path directory) {
        List<Path> scripts;
        try (Stream<Path> all = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            scripts =
                    all.filter(
                                    path ->
                                            path.toString().endsWith(EXTENSION)
                                                    && Files.isRegularFile(path))
                            .sorted()
                            .toList();
        } catch (IOException e) {
            throw Failure.cannot("read", directory, e);
        } catch (UncheckedIOException e) {
            throw Failure.cannot("read", directory, Objects.requireNonNull(e.getCause()));
        }
        if (scripts.isEmpty()) {
            throw Failure.input("there is no " + EXTENSION + " file in " + directory);
        }
        return scripts;
    }
}
