package inga;

import inga.ir.Program;
import inga.lang.FrontEnd;
import inga.lang.preprocess.IncludeResolver;
import inga.runtime.DeepStack;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.spirv.Assembler;
import inga.spirv.Binary;
import inga.spirv.read.SpirvReader;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What the front end made of a source.
 *
 * @param result null if there are errors, or if the source was only checked as a unit
 */
record Parsed(String name, @Nullable Program result, List<Diagnostic> diagnostics) {
    private record Parse(ShaderSource source, Options options, boolean whole)
            implements Callable<Parsed>, IncludeResolver {
        @Override
        public Parsed call() {
            Source text = new Source(source.name(), source.text());
            Diagnostics found = new Diagnostics();
            Program program = null;
            try {
                if (source.language().isSpirv()) {
                    program = readSpirv(text);
                } else if (options.entryPoint() != null && !options.entryPoint().equals("main")) {
                    found.error(null, "only SPIR-V can have an entry point other than 'main'");
                } else if (whole) {
                    program = FrontEnd.compile(text, frontEndOptions(), found);
                } else {
                    FrontEnd.checkUnit(text, frontEndOptions(), found);
                }
            } catch (Refusal refusal) {
                found.error(refusal);
            }
            return new Parsed(source.name(), program, convert(found));
        }

        Shaders.Text preprocess() {
            Diagnostics found = new Diagnostics();
            String text = null;
            if (source.language() == Language.GLSL) {
                text =
                        FrontEnd.preprocess(
                                new Source(source.name(), source.text()), frontEndOptions(), found);
            } else {
                found.error(null, "only GLSL has a preprocessor");
            }
            if (text == null) {
                throw new ShaderException(convert(found));
            }
            return new Shaders.Text(text, convert(found));
        }

        private List<Diagnostic> convert(Diagnostics found) {
            List<Diagnostic> diagnostics = new ArrayList<>();
            for (inga.source.Diagnostic diagnostic : found.all()) {
                diagnostics.add(Diagnostic.of(diagnostic, source.name()));
            }
            return List.copyOf(diagnostics);
        }

        @Override
        public @Nullable Source resolve(String name, boolean quoted, Source includer)
                throws IOException {
            Includes includes = options.includes();
            Includes.File file =
                    includes == null ? null : includes.find(name, quoted, includer.name());
            return file == null ? null : new Source(file.name(), file.text());
        }

        private Program readSpirv(Source text) {
            Binary binary =
                    source.language() == Language.SPIRV
                            ? Binary.decode(
                                    source.name(),
                                    source.text().getBytes(StandardCharsets.ISO_8859_1))
                            : Assembler.assemble(text, Binary.NEWEST_MINOR);
            return SpirvReader.read(
                    binary,
                    new SpirvReader.Options(
                            options.entryPoint(), stage(), options.specializations()));
        }

        private Program.@Nullable Stage stage() {
            return source.stage() == null ? null : source.stage().internal;
        }

        private FrontEnd.Options frontEndOptions() {
            return new FrontEnd.Options(
                    FrontEnd.Language.values()[source.language().ordinal()],
                    stage(),
                    options.defines(),
                    this,
                    options.specializations(),
                    FrontEnd.Flavour.values()[options.flavour().ordinal()]);
        }
    }

    /** Compiles a whole shader. */
    static Parsed of(ShaderSource source, Options options) {
        return compile(new Parse(source, options, true));
    }

    /** Likewise, for a shader that is going to run. */
    static Parsed toRun(ShaderSource source, Options options) {
        if (options.backend() != Backend.INTERPRETER) {
            Backend.warmUp();
        }
        Parsed parsed = of(source, options);
        options.backend().checkAvailable();
        return parsed;
    }

    static Parsed ofUnit(ShaderSource source, Options options) {
        return compile(new Parse(source, options, false));
    }

    static Shaders.Text preprocess(ShaderSource source, Options options) {
        return compile(new Parse(source, options, false)::preprocess);
    }

    /** The program, or a {@link ShaderException}. */
    Program program() {
        if (result == null) {
            throw new ShaderException(diagnostics);
        }
        return result;
    }

    /** Runs a later step of the compiler on a deep stack; a refusal becomes a shader's error. */
    <T> T then(Callable<T> step) {
        try {
            return compile(step);
        } catch (Refusal refusal) {
            throw failure(refusal);
        }
    }

    /** Keeps a bug in the compiler from passing for a wrong argument of the caller's. */
    private static <T> T compile(Callable<T> step) {
        try {
            return DeepStack.call(step);
        } catch (IllegalArgumentException bug) {
            throw new IllegalStateException("the compiler failed", bug);
        }
    }

    ShaderException failure(Refusal refusal) {
        return new ShaderException(List.of(Diagnostic.of(refusal.diagnostic(), name)));
    }
}
