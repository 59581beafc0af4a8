package inga;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/**
 * The text of a shader.
 *
 * @param name what messages call it
 * @param stage null to tell it from the text
 */
public record ShaderSource(String name, String text, Language language, @Nullable Stage stage) {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 16 << 20;

    public ShaderSource {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(text, "text");
        if (stage != null && stage.language() != language) {
            throw new IllegalArgumentException(language + " has no " + stage + " stage");
        }
    }

    /** An SkSL or AGSL effect of any kind. */
    public static ShaderSource sksl(String text) {
        return new ShaderSource("<sksl>", text, Language.SKSL, null);
    }

    /** A GLSL shader whose text shows its stage. */
    public static ShaderSource glsl(String text) {
        return new ShaderSource("<glsl>", text, Language.GLSL, null);
    }

    /** A text for a stage, in that stage's language. */
    public static ShaderSource of(String name, String text, Stage stage) {
        return new ShaderSource(name, text, stage.language(), stage);
    }

    /**
     * A text whose name ends in {@code .sksl}, {@code .agsl}, {@code .rts}, {@code .rtcf}, {@code
     * .rtb}, {@code .vert}, {@code .frag}, {@code .comp} or {@code .glsl}.
     */
    public static ShaderSource of(String name, String text) {
        return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "sksl", "agsl" -> new ShaderSource(name, text, Language.SKSL, null);
            case "glsl" -> new ShaderSource(name, text, Language.GLSL, null);
            case "rts" -> of(name, text, Stage.SHADER);
            case "rtcf" -> of(name, text, Stage.COLOR_FILTER);
            case "rtb" -> of(name, text, Stage.BLENDER);
            case "vert" -> of(name, text, Stage.VERTEX);
            case "frag" -> of(name, text, Stage.FRAGMENT);
            case "comp" -> of(name, text, Stage.COMPUTE);
            case "geom" -> throw unsupported(name, "geometry");
            case "tesc", "tese" -> throw unsupported(name, "tessellation");
            case "mesh", "task" -> throw unsupported(name, "mesh and task");
            case "rgen", "rint", "rahit", "rchit", "rmiss", "rcall" ->
                    throw unsupported(name, "ray-tracing");
            case "spv", "spvasm" -> throw unsupported(name, "SPIR-V");
            default ->
                    throw new IllegalArgumentException(
                            name
                                    + ": the name does not show the language: give the stage, or"
                                    + " end it in .sksl, .agsl, .rts, .rtcf, .rtb, .vert, .frag,"
                                    + " .comp or .glsl");
        };
    }

    /** Reads a UTF-8 file that is named as {@link #of(String, String)} asks. */
    public static ShaderSource read(Path file) throws IOException {
        return of(file.toString(), readText(file));
    }

    /** Reads a UTF-8 file of any name. */
    public static ShaderSource read(Path file, Stage stage) throws IOException {
        return of(file.toString(), readText(file), stage);
    }

    static String readText(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "it is a directory");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new FileSystemException(
                        file.toString(), null, "it is larger than " + (MAX_BYTES >> 20) + " MiB");
            }
            return new String(bytes, StandardCharsets.UTF_8);
        }
    }

    private static IllegalArgumentException unsupported(String name, String kind) {
        return new IllegalArgumentException(name + ": " + kind + " shaders are not supported");
    }

    @Override
    public String toString() {
        return name;
    }
}
