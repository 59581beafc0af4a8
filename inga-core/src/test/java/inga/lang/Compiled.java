package inga.lang;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.ir.Global;
import inga.ir.Program;
import inga.ir.Validator;
import inga.lang.FrontEnd.Language;
import inga.lang.FrontEnd.Options;
import inga.source.Diagnostic;
import inga.source.Diagnostics;
import inga.source.Source;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What the front end made of a text. A program is always validated. */
public record Compiled(@Nullable Program program, List<Diagnostic> errors) {
    private static final long STACK = 64L << 20;

    public static Compiled of(String text, Options options) {
        return CompletableFuture.supplyAsync(
                        () -> compile(text, options),
                        task -> new Thread(null, task, "compile", STACK).start())
                .join();
    }

    public static Compiled glsl(String text) {
        return of(text, Options.of(Language.GLSL, null));
    }

    static Compiled sksl(String text) {
        return of(text, Options.of(Language.SKSL, null));
    }

    /** Compiles a text in the language and for the stage that a file's name gives. */
    static Compiled as(Path file, String text) {
        String name = file.toString();
        return switch (name.substring(name.lastIndexOf('.'))) {
            case ".sksl" -> sksl(text);
            case ".vert" -> of(text, Options.of(Language.GLSL, Program.Stage.VERTEX));
            case ".frag" -> of(text, Options.of(Language.GLSL, Program.Stage.FRAGMENT));
            default -> glsl(text);
        };
    }

    static List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/lang", folder))) {
            return files.sorted().toList();
        }
    }

    private static Compiled compile(String text, Options options) {
        Diagnostics diagnostics = new Diagnostics();
        Program program = FrontEnd.compile(new Source("test", text), options, diagnostics);
        assertEquals(diagnostics.hasErrors(), program == null);
        if (program != null) {
            Validator.check(program);
        }
        return new Compiled(
                program,
                diagnostics.all().stream()
                        .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
                        .toList());
    }

    /** The program, after failing the test if there were errors. */
    public Program valid() {
        assertEquals(List.of(), errors);
        return Objects.requireNonNull(program);
    }

    Global global(String name) {
        return valid().globals().stream()
                .filter(each -> each.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    String firstError() {
        return errors.isEmpty() ? "no error" : errors.getFirst().message();
    }
}
