package inga.lang;

import inga.ir.Program;
import inga.lang.check.Context;
import inga.lang.check.Limits;
import inga.lang.check.Linking;
import inga.lang.irgen.Generator;
import inga.lang.parse.Parser;
import inga.lang.preprocess.IncludeResolver;
import inga.lang.preprocess.Preprocessor;
import inga.lang.preprocess.Printer;
import inga.lang.preprocess.Version;
import inga.lang.tree.Unit;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/** Compiles SkSL, GLSL and GLSL ES to the high IR. */
public final class FrontEnd {
    /** The language of a text. For GLSL, the text's {@code #version} says which one. */
    public enum Language {
        SKSL,
        GLSL
    }

    /** Which API's GLSL is accepted. */
    public enum Flavour {
        /** Both, and a shader without {@code #version} may do what browsers allow. */
        EITHER,
        OPENGL,
        VULKAN
    }

    /**
     * How to compile.
     *
     * @param stage null to tell it from the text
     * @param defines macros for GLSL, from a name such as {@code N} or {@code F(x)} to a body
     * @param includes finds the files of {@code #include}; with null, none is found
     * @param specializations values of specialization constants by their id, each converted to the
     *     constant's type; a {@code bool} is true unless it is given zero
     */
    public record Options(
            Language language,
            Program.@Nullable Stage stage,
            Map<String, String> defines,
            @Nullable IncludeResolver includes,
            Map<Integer, Number> specializations,
            Flavour flavour) {

        /** No macros, includes or specializations, and either flavour. */
        public static Options of(Language language, Program.@Nullable Stage stage) {
            return new Options(language, stage, Map.of(), null, Map.of(), Flavour.EITHER);
        }

        public Options withFlavour(Flavour strict) {
            return new Options(language, stage, defines, includes, specializations, strict);
        }
    }

    private FrontEnd() {}

    /** Compiles a whole shader; null if, and only if, errors were reported. */
    public static @Nullable Program compile(
            Source source, Options options, Diagnostics diagnostics) {
        Unit unit = check(source, options, diagnostics, true);
        try {
            return unit == null ? null : Generator.generate(unit);
        } catch (Refusal refusal) {
            diagnostics.error(refusal);
            return null;
        }
    }

    /**
     * Checks a text as {@code glCompileShader} does: what only linking finds, such as a missing
     * {@code main}, an undefined function or recursion, is no error.
     *
     * @return whether no error was reported
     */
    public static boolean checkUnit(Source source, Options options, Diagnostics diagnostics) {
        return check(source, options, diagnostics, false) != null;
    }

    /** A GLSL text after preprocessing; null if, and only if, errors were reported. */
    public static @Nullable String preprocess(
            Source source, Options options, Diagnostics diagnostics) {
        try {
            Reading reading = read(source, options, diagnostics);
            return reading == null
                    ? null
                    : Printer.print(
                            Version.read(source, diagnostics),
                            new Preprocessor.Result(reading.tokens(), reading.directives()));
        } catch (Refusal refusal) {
            diagnostics.error(refusal);
            return null;
        }
    }

    private static @Nullable Unit check(
            Source source, Options options, Diagnostics diagnostics, boolean whole) {
        int errors = diagnostics.errorCount();
        try {
            Reading reading = read(source, options, diagnostics);
            if (reading == null) {
                return null;
            }
            Context context =
                    new Context(
                            reading.dialect(),
                            reading.stage(),
                            options.specializations(),
                            diagnostics);
            Parser.parse(context, reading.tokens(), reading.directives());
            if (!reading.epilogue().isEmpty() && diagnostics.errorCount() == errors) {
                Parser.parse(context, reading.epilogue(), List.of());
            }
            Linking linking = new Linking(context);
            linking.finishUnit();
            if (whole && diagnostics.errorCount() == errors) {
                int end = source.text().length();
                linking.link(new Span(source, end, end));
            }
            return diagnostics.errorCount() == errors ? context.unit : null;
        } catch (Refusal refusal) {
            diagnostics.error(refusal);
            return null;
        }
    }

    private static @Nullable Reading read(Source source, Options options, Diagnostics diagnostics) {
        if (source.text().length() > Limits.SOURCE_LENGTH) {
            throw new Refusal(
                    new Span(source, 0, 0),
                    "a shader can have at most " + Limits.SOURCE_LENGTH + " characters");
        }
        Reading reading =
                options.language() == Language.SKSL
                        ? SkslReader.read(source, options.stage())
                        : GlslReader.read(source, options, diagnostics);
        if (reading != null && reading.tokens().size() > Limits.TOKENS) {
            throw new Refusal(
                    reading.tokens().get(Limits.TOKENS).span(),
                    "a shader can have at most " + Limits.TOKENS + " tokens");
        }
        return reading;
    }
}
