package inga;

import inga.emit.Graph;

import java.util.List;

/** Checks shaders of any stage, and shows what they compile to, without running them. */
public final class Shaders {
    /** What a shader was compiled to. */
    public record Text(String text, List<Diagnostic> warnings) {}

    private Shaders() {}

    /** The errors and warnings of a whole shader. */
    public static List<Diagnostic> check(ShaderSource source, Options options) {
        return Parsed.of(source, options).diagnostics();
    }

    /**
     * Checks a text as {@code glCompileShader} does: what only linking finds, such as a missing
     * {@code main}, an undefined function or recursion, is no error.
     */
    public static List<Diagnostic> checkUnit(ShaderSource source, Options options) {
        return Parsed.ofUnit(source, options).diagnostics();
    }

    /**
     * A GLSL text with its includes read, its macros expanded and its comments gone. Of the
     * directives, {@code #version}, {@code #extension} and {@code #pragma} remain.
     *
     * @throws ShaderException if a directive or a macro call is wrong, or the text is not GLSL
     */
    public static Text preprocess(ShaderSource source, Options options) {
        return Parsed.preprocess(source, options);
    }

    /**
     * The IR as text: the optimized code of one invocation. Without optimization it is the program
     * as the front end gives it.
     *
     * @throws ShaderException if the shader has errors, or could not be run
     */
    public static Text ir(ShaderSource source, Options options) {
        return Listing.of(source, options, false);
    }

    /**
     * The x86-64 assembly of the kernel, with every child a texture in its default state. It is for
     * AVX-512 if that is the options' back end, and otherwise for AVX2.
     *
     * @throws ShaderException if the shader has errors, or could not be run
     */
    public static Text x86Assembly(ShaderSource source, Options options) {
        boolean wide = options.backend().engine() == Backend.AVX512.engine();
        return Listing.of(source, options.withBackend(wide ? Backend.AVX512 : Backend.AVX2), true);
    }

    /**
     * The AArch64 assembly of the kernel, with every child a texture in its default state.
     *
     * @throws ShaderException if the shader has errors, or could not be run
     */
    public static Text aarch64Assembly(ShaderSource source, Options options) {
        return Listing.of(source, options.withBackend(Backend.NEON), true);
    }

    /**
     * The program as the front end gives it, as a graph in the language of Graphviz.
     *
     * @throws ShaderException if the shader has errors
     */
    public static Text dot(ShaderSource source, Options options) {
        Parsed parsed = Parsed.of(source, options);
        return new Text(parsed.then(() -> Graph.draw(parsed.program())), parsed.diagnostics());
    }
}
