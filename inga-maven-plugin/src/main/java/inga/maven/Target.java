package inga.maven;

import inga.Diagnostic;
import inga.Options;
import inga.ShaderSource;
import inga.Shaders;
import inga.Spirv;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a shader can be compiled to. */
enum Target {
    SPIRV("spirv", "spv"),
    SPIRV_ASSEMBLY("spirv-asm", "spvasm"),
    IR("ir", "ir");

    record Output(byte[] bytes, List<Diagnostic> warnings) {
        static Output of(Shaders.Text text) {
            return new Output(text.text().getBytes(StandardCharsets.UTF_8), text.warnings());
        }
    }

    private final String word;
    final String extension;

    Target(String word, String extension) {
        this.word = word;
        this.extension = extension;
    }

    Output compile(
            ShaderSource source, Options options, Spirv.Environment environment, boolean lines) {
        return switch (this) {
            case SPIRV, SPIRV_ASSEMBLY -> {
                Spirv module = Spirv.compile(source, options, environment, lines);
                yield this == SPIRV
                        ? new Output(module.bytes(), module.warnings())
                        : Output.of(new Shaders.Text(module.assembly(), module.warnings()));
            }
            case IR -> Output.of(Shaders.ir(source, options));
        };
    }

    @Override
    public String toString() {
        return word;
    }
}
