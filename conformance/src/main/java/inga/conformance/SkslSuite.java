package inga.conformance;

import inga.Diagnostic;
import inga.Effect;
import inga.Options;
import inga.PixelFormat;
import inga.ShaderSource;
import inga.Shaders;
import inga.Stage;
import inga.Translation;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Skia's tests: an effect draws green, or is refused with an error on a given line. */
record SkslSuite(Options options, boolean viaGlsl) implements Trial.Suite {
    private static final int GREEN = 0x00FF00;
    private static final String LINE = "line=";
    private static final Map<String, double[]> UNIFORMS =
            Map.ofEntries(
                    Map.entry("colorBlack", new double[] {0, 0, 0, 1}),
                    Map.entry("colorWhite", new double[] {1, 1, 1, 1}),
                    Map.entry("colorRed", new double[] {1, 0, 0, 1}),
                    Map.entry("colorGreen", new double[] {0, 1, 0, 1}),
                    Map.entry("colorBlue", new double[] {0, 0, 1, 1}),
                    Map.entry("testInputs", new double[] {-1.25, 0, 0.75, 2.25}),
                    Map.entry("unknownInput", upTo(1)),
                    Map.entry("testMatrix2x2", upTo(4)),
                    Map.entry("testMatrix3x3", upTo(9)),
                    Map.entry("testMatrix4x4", upTo(16)),
                    Map.entry("testArray", upTo(5)));

    private static double[] upTo(int last) {
        return IntStream.rangeClosed(1, last).asDoubleStream().toArray();
    }

    @Override
    public List<Trial> trials(Listed listed) throws IOException {
        String text = listed.text();
        Trial.Check check =
                text.contains("/*%%*") ? () -> refusal(listed, text) : () -> green(listed, text);
        return List.of(new Trial(listed.name(), text, check));
    }

    private static ShaderSource source(Listed listed, String text) {
        String name = listed.name();
        Stage stage =
                name.endsWith(".rtcf")
                        ? Stage.COLOR_FILTER
                        : name.endsWith(".rtb") ? Stage.BLENDER : Stage.SHADER;
        return ShaderSource.of(name, text, stage);
    }

    private @Nullable String refusal(Listed listed, String text) {
        String feature =
                listed.features().stream()
                        .filter(word -> word.startsWith(LINE))
                        .findFirst()
                        .orElseThrow();
        int line = Integer.parseInt(feature.substring(LINE.length()));
        // All that is wrong with an empty text is that it has no main.
        List<String> noMain =
                Shaders.check(source(listed, ""), options).stream()
                        .map(Diagnostic::message)
                        .toList();
        List<Diagnostic> errors =
                Shaders.check(source(listed, text), options).stream()
                        .filter(found -> found.isError() && !noMain.contains(found.message()))
                        .toList();
        if (errors.stream().anyMatch(error -> error.line() == line)) {
            return null;
        }
        return "no error on line "
                + line
                + (errors.isEmpty() ? "" : "; the first is " + errors.getFirst());
    }

    /** Skia's harness lifts the restrictions of version 100, so most files do not ask for that. */
    private @Nullable String green(Listed listed, String text) {
        if (text.lines().anyMatch(line -> line.startsWith("#version"))) {
            return draw(source(listed, text));
        }
        String failure = draw(source(listed, "#version 300\n" + text));
        return failure != null || listed.features().contains("version300")
                ? failure
                : draw(source(listed, text));
    }

    private ShaderSource asGlsl(ShaderSource source) {
        return ShaderSource.of(
                "translated", Translation.GLSL.of(source, options).text(), Stage.FRAGMENT);
    }

    private @Nullable String draw(ShaderSource source) {
        int[] pixels = new int[4];
        try (Effect compiled = Effect.compile(viaGlsl ? asGlsl(source) : source, options)) {
            Effect effect = compiled;
            for (String name : compiled.uniforms()) {
                double[] values = UNIFORMS.get(name);
                effect = values == null ? effect : effect.with(name, values);
            }
            effect.render(pixels, 2, 2, PixelFormat.ARGB_PREMULTIPLIED);
        }
        // Over opaque black, a premultiplied colour stays as it is and becomes opaque.
        if (Arrays.stream(pixels).allMatch(pixel -> (pixel & 0xFFFFFF) == GREEN)) {
            return null;
        }
        return "drew ARGB " + Arrays.stream(pixels).mapToObj("%08X"::formatted).toList();
    }
}
