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
 * The text of a shader, or a SPIR-V module.
 *
 * @param name what messages call it
 * @param text for {@link Language#SPIRV}, one character from 0 to 255 for each byte
 * @param stage null to tell it from the text
 */
public record ShaderSource(String name, String text, Language language, @Nullable Stage stage) {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 16 << 20;

    public ShaderSource {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(text, "text");
        if (stage != null && stage.language() != (language.isSpirv() ? Language.GLSL : language)) {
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

    /** A copy of a SPIR-V module. */
    public static ShaderSource spirv(String name, byte[] module) {
        return new ShaderSource(
                name, new String(module, StandardCharsets.ISO_8859_1), Language.SPIRV, null);
    }

    /** A text for a stage, in that stage's language. */
    public static ShaderSource of(String name, String text, Stage stage) {
        return new ShaderSource(name, text, stage.language(), stage);
    }

    /**
     * A text whose name ends in {@code .sksl}, {@code .agsl}, {@code .rts}, {@code .rtcf}, {@code
     * .rtb}, {@code .vert}, {@code .frag}, {@code .comp}, {@code .glsl} or {@code .spvasm}.
     */
    public static ShaderSource of(String name, String text) {
        return switch (extension(name)) {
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
            case "spvasm" -> new ShaderSource(name, text, Language.SPIRV_ASSEMBLY, null);
            default ->
                    throw new IllegalArgumentException(
                            name
                                    + ": the name does not show the language: give the stage, or"
                                    + " end it in .sksl, .agsl, .rts, .rtcf, .rtb, .vert, .frag,"
                                    + " .comp, .glsl, .spv or .spvasm");
        };
    }

    /**
     * Reads a {@code .spv} file, or a UTF-8 file that is named as {@link #of(String, String)} asks.
     */
    public static ShaderSource read(Path file) throws IOException {
        String name = file.toString();
        return extension(name).equals("spv")
                ? spirv(name, readBytes(file))
                : of(name, readText(file));
    }

    /** Reads a {@code .spv} or {@code .spvasm} file, or else a UTF-8 file of any name. */
    public static ShaderSource read(Path file, Stage stage) throws IOException {
        String name = file.toString();
        if (extension(name).equals("spv") || extension(name).equals("spvasm")) {
            ShaderSource module = read(file);
            return new ShaderSource(name, module.text, module.language, stage);
        }
        return of(name, readText(file), stage);
    }

    static String readText(Path file) throws IOException {
        return new String(readBytes(file), StandardCharsets.UTF_8);
    }

    private static String extension(String name) {
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static byte[] readBytes(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "it is a directory");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new FileSystemException(
                        file.toString(), null, "it is larger than " + (MAX_BYTES >> 20) + " MiB");
            }
            return bytes;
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
