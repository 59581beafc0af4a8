package inga.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Compiles with glslc.
 *
 * @param level glslc's flag for optimization, such as {@code -O0}
 */
record Glslc(String level) implements Recompiler {
    @Override
    public String compile(String glsl) throws IOException {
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
