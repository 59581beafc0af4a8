package inga.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the GLSL compute shaders of a script with what glslc makes of them.
 *
 * @param level glslc's flag for optimization, such as {@code -O0}
 */
record Glslc(String level) {
    private static final Pattern SHADER =
            Pattern.compile(
                    "^(\\h*SHADER\\h+compute\\h+\\S+\\h+)GLSL(?:\\h+TARGET_ENV\\h+\\S+)?\\h*\\R(.*?)^\\h*END\\b",
                    Pattern.MULTILINE | Pattern.DOTALL);

    static boolean appliesTo(String script) {
        return SHADER.matcher(script).find();
    }

    String rewrite(String script) throws IOException {
        StringBuilder rewritten = new StringBuilder();
        Matcher shader = SHADER.matcher(script);
        while (shader.find()) {
            String assembly = shader.group(1) + "SPIRV-ASM\n" + compile(shader.group(2)) + "END";
            shader.appendReplacement(rewritten, Matcher.quoteReplacement(assembly));
        }
        return shader.appendTail(rewritten).toString();
    }

    private String compile(String glsl) throws IOException {
        Process process =
                new ProcessBuilder(
                                "glslc",
                                "-fshader-stage=compute",
                                "--target-env=vulkan1.1",
                                "-w",
                                level,
                                "-S",
                                "-o",
                                "-",
                                "-")
                        .redirectErrorStream(true)
                        .start();
        // It reads all its input before it writes.
        try (OutputStream in = process.getOutputStream()) {
            in.write(glsl.getBytes(UTF_8));
        }
        String output = process.inputReader(UTF_8).readAllAsString();
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalArgumentException("glslc refuses the shader: " + output);
        }
        return output;
    }
}
