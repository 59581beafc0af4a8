package inga.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import inga.Diagnostic;
import inga.Options;
import inga.ShaderSource;
import inga.Shaders;
import inga.ir.text.Parser;
import inga.ir.text.Printer;
import inga.lang.preprocess.Preprocessor;
import inga.lang.preprocess.Version;
import inga.runtime.DeepStack;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The readers that take any text, and may answer only with a result or a diagnostic. Jazzer drives
 * them through {@code scripts/fuzz}, and {@link FuzzTargetTest} without it.
 */
public enum FuzzTarget {
    PREPROCESSOR("frag|comp|vert|glsl") {
        @Override
        void read(String text) {
            Source source = new Source("fuzz", text);
            Diagnostics diagnostics = new Diagnostics();
            Version declared = Version.read(source, diagnostics);
            Preprocessor.Settings settings =
                    new Preprocessor.Settings(
                            declared == null
                                    ? new Version(100, Version.Profile.ES, null)
                                    : declared,
                            Map.of(),
                            Map.of("F(x)", "x"),
                            (name, quoted, includer) -> quoted ? source : null);
            DeepStack.call(() -> Preprocessor.run(source, settings, diagnostics));
        }
    },
    GLSL("frag|comp|vert|glsl") {
        @Override
        void read(String text) {
            check(ShaderSource.glsl(text));
        }
    },
    SKSL("sksl") {
        @Override
        void read(String text) {
            check(ShaderSource.sksl(text));
        }
    },
    IR("ir") {
        @Override
        void read(String text) {
            Source source = new Source("fuzz", text);
            if (text.contains("program ")) {
                Printer.print(Parser.program(source));
            } else {
                Printer.print(Parser.function(source));
            }
        }
    },
    AMBER("amber") {
        @Override
        void read(String text) {
            // Reading any file that a fuzzer can name would make runs depend on the machine.
            if (!text.contains("/") || !text.contains("FILE")) {
                try (Arena arena = Arena.ofConfined()) {
                    new ScriptReader(
                                    new Source("fuzz", text),
                                    new ScriptFiles(Path.of("nowhere", "fuzz")),
                                    arena)
                            .read();
                }
            }
        }
    };

    private static FuzzTarget chosen = GLSL;

    private final String extensions;

    FuzzTarget(String extensions) {
        this.extensions = extensions;
    }

    abstract void read(String text);

    /** Throws only for a bug. */
    void accept(byte[] bytes) {
        try {
            read(new String(bytes, UTF_8));
        } catch (Refusal refusal) {
            show(refusal.diagnostic().render());
        }
    }

    /** The files of the project that are good to start from. */
    List<Path> samples(Path root) {
        return Stream.of(
                        "examples",
                        "bench/peers",
                        "inga-core/src/test/resources",
                        "inga-testing/src/test/resources")
                .flatMap(folder -> filesBelow(root.resolve(folder)).stream())
                .filter(
                        file ->
                                file.toString().matches(".*\\.(" + extensions + ")")
                                        || file.getParent()
                                                .endsWith(
                                                        Path.of(
                                                                "fuzz",
                                                                name().toLowerCase(Locale.ROOT))))
                .toList();
    }

    private static List<Path> filesBelow(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(ShaderSource source) {
        for (Diagnostic diagnostic : Shaders.check(source, Options.DEFAULT)) {
            show(diagnostic.toString());
        }
    }

    private static void show(String message) {
        if (message.isBlank()) {
            throw new AssertionError("an empty diagnostic");
        }
    }

    /** Jazzer calls this with the target's name, the project's root and the corpus to fill. */
    public static void fuzzerInitialize(String[] words) throws IOException {
        chosen = valueOf(words[0].toUpperCase(Locale.ROOT));
        for (Path sample : chosen.samples(Path.of(words[1]))) {
            Files.write(
                    Path.of(words[2]).resolve(sample.getFileName()), Files.readAllBytes(sample));
        }
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        chosen.accept(bytes);
    }
}
