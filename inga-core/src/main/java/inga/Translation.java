package inga;

import inga.emit.Family;
import inga.emit.Translator;

import java.util.List;

/**
 * A language that shaders can be translated to. What it cannot express is a {@link ShaderException}
 * that names the line.
 */
public enum Translation {
    /** Desktop GLSL for OpenGL. */
    GLSL(Family.GLSL),
    /** GLSL ES, for OpenGL ES and WebGL. */
    ESSL(Family.ESSL),
    /** Skia's runtime effects, and Android's AGSL. */
    SKSL(Family.SKSL);

    private final Family family;

    Translation(Family family) {
        this.family = family;
    }

    /** The versions that can be written, oldest first, as {@code #version} numbers them. */
    public List<Integer> versions() {
        return family.versions();
    }

    /** The shader in the oldest version that can express it. */
    public Shaders.Text of(ShaderSource source, Options options) {
        Parsed parsed = Parsed.of(source, options);
        String text = parsed.then(() -> Translator.translate(parsed.program(), family));
        return new Shaders.Text(text, parsed.diagnostics());
    }

    /**
     * The shader in a chosen version.
     *
     * @throws IllegalArgumentException if that is not one of the {@link #versions}
     */
    public Shaders.Text of(ShaderSource source, Options options, int version) {
        if (!versions().contains(version)) {
            throw new IllegalArgumentException(
                    family + " can be written in the versions " + versions() + ", not " + version);
        }
        Parsed parsed = Parsed.of(source, options);
        String text = parsed.then(() -> Translator.translate(parsed.program(), family, version));
        return new Shaders.Text(text, parsed.diagnostics());
    }
}
