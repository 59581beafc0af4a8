package inga.lang;

import inga.ir.Program;
import inga.ir.Program.Stage;
import inga.lang.FrontEnd.Flavour;
import inga.lang.FrontEnd.Options;
import inga.lang.dialect.Dialect;
import inga.lang.dialect.Dialect.Allowance;
import inga.lang.dialect.Dialect.Family;
import inga.lang.dialect.Extensions;
import inga.lang.dialect.Feature;
import inga.lang.preprocess.Directive;
import inga.lang.preprocess.Preprocessor;
import inga.lang.preprocess.Version;
import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prepares GLSL: settles its dialect, preprocesses it and finds its stage. */
final class GlslReader {
    /** The entry of a Shadertoy shader. It is preprocessed, as {@code mainImage} may be a macro. */
    private static final String SHADERTOY_ENTRY =
            """
            layout(location = 0) out highp vec4 @;
            void main() {
                highp vec4 shadertoyResult;
                mainImage(shadertoyResult, gl_FragCoord.xy);
                @ = vec4(vec3(shadertoyResult), 1.0);
            }
            """
                    .replace("@", Program.SHADERTOY_OUTPUT);

    private GlslReader() {}

    /** Null if the version or the preprocessor's directives are wrong. */
    static @Nullable Reading read(Source source, Options options, Diagnostics diagnostics) {
        Stage stage = options.stage();
        if (stage == Stage.SHADER || stage == Stage.COLOR_FILTER || stage == Stage.BLENDER) {
            throw new Refusal(null, "GLSL is only for vertex, fragment and compute shaders");
        }
        int errors = diagnostics.errorCount();
        Version version = Version.read(source, diagnostics);
        if (diagnostics.errorCount() > errors) {
            return null;
        }
        Set<Allowance> allowances = EnumSet.noneOf(Allowance.class);
        if (options.flavour() != Flavour.VULKAN) {
            allowances.add(Allowance.OPENGL);
        }
        if (options.flavour() != Flavour.OPENGL) {
            allowances.add(Allowance.VULKAN);
        }
        boolean shadertoy = (stage == null || stage == Stage.FRAGMENT) && isShadertoy(source);
        boolean lenient = version == null && options.flavour() == Flavour.EITHER;
        if (shadertoy || lenient) {
            allowances.add(Allowance.WEB);
        }
        if (shadertoy) {
            allowances.add(Allowance.SHADERTOY);
            stage = Stage.FRAGMENT;
        }
        if (version == null || (shadertoy && version.number() < 300)) {
            version = assumedVersion(source, shadertoy, lenient);
        }
        Dialect dialect =
                new Dialect(
                        version.isEs() ? Family.ES : Family.DESKTOP, version.number(), allowances);
        Source epilogue = shadertoy ? new Source("<Shadertoy's entry>", SHADERTOY_ENTRY) : null;
        Preprocessor.Settings settings =
                new Preprocessor.Settings(
                        version,
                        macros(dialect, options),
                        options.defines(),
                        options.includes(),
                        epilogue);
        Preprocessor.Result result = Preprocessor.run(source, settings, diagnostics);
        if (version.isEs() && !allowances.contains(Allowance.WEB)) {
            refuseLateExtensions(result, diagnostics);
        }
        if (diagnostics.errorCount() > errors) {
            return null;
        }
        stage = Stages.settle(result, stage);
        if (stage == Stage.COMPUTE && !mayCompute(dialect, result)) {
            Feature compute = Feature.COMPUTE;
            throw new Refusal(
                    new Span(source, 0, 0), dialect.lacks(compute.description(), compute.rule()));
        }
        // The entry is parsed apart, so that a brace that the text leaves open cannot swallow it.
        List<Token> all = result.tokens();
        int end = all.size();
        while (end > 0 && all.get(end - 1).span().source() == epilogue) {
            end--;
        }
        List<Token> own = new ArrayList<>(all.subList(0, end));
        if (epilogue != null) {
            int length = source.text().length();
            own.add(all.getLast().at(new Span(source, length, length)));
        }
        return new Reading(own, result.directives(), dialect, stage, all.subList(end, all.size()));
    }

    private static void refuseLateExtensions(Preprocessor.Result text, Diagnostics diagnostics) {
        for (Directive directive : text.directives()) {
            if (directive instanceof Directive.Extension late && late.position() > 0) {
                diagnostics.error(late.span(), "in GLSL ES, #extension must come before any code");
            }
        }
    }

    private static boolean mayCompute(Dialect dialect, Preprocessor.Result text) {
        boolean allowed = dialect.has(Feature.COMPUTE);
        for (Directive directive : text.directives()) {
            allowed |=
                    directive instanceof Directive.Extension extension
                            && extension.name().equals("GL_ARB_compute_shader");
        }
        return allowed;
    }

    /** Whether the text names {@code mainImage} and has no {@code void main}. */
    private static boolean isShadertoy(Source source) {
        if (!source.text().contains("mainImage")) {
            return false;
        }
        boolean found = false;
        boolean afterVoid = false;
        Lexer lexer = new Lexer(source, true);
        for (Token token = lexer.next(); !token.is(TokenKind.END); token = lexer.next()) {
            if (afterVoid && token.is("main")) {
                return false;
            }
            afterVoid = token.is("void");
            found |= token.is("mainImage");
        }
        return found;
    }

    /** A text that never speaks of precision was written for the desktop, and not for WebGL 1. */
    private static Version assumedVersion(Source source, boolean shadertoy, boolean lenient) {
        boolean embedded = shadertoy || !lenient;
        for (String word : List.of("precision", "lowp", "mediump", "highp", "GL_ES")) {
            embedded |= source.text().contains(word);
        }
        return embedded
                ? new Version(shadertoy ? 300 : 100, Version.Profile.ES, null)
                : new Version(120, Version.Profile.COMPATIBILITY, null);
    }

    private static Map<String, Integer> macros(Dialect dialect, Options options) {
        Map<String, Integer> macros = new HashMap<>();
        for (String extension : Extensions.names(dialect.family())) {
            macros.put(extension, 1);
        }
        if (dialect.isOnlyVulkan()) {
            macros.put("VULKAN", 100);
        }
        if (dialect.allows("toy") && !options.defines().containsKey("HW_PERFORMANCE")) {
            macros.put("HW_PERFORMANCE", 1);
        }
        return macros;
    }
}
