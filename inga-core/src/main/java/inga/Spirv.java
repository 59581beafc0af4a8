package inga;

import inga.spirv.Binary;
import inga.spirv.Disassembler;
import inga.spirv.write.Writer;

import java.util.List;
import java.util.concurrent.Callable;

/** A shader as a SPIR-V module for Vulkan. Its entry point is {@code main}. */
public final class Spirv {
    /** The version of Vulkan that a module is for. */
    public enum Environment {
        VULKAN_1_0(0),
        VULKAN_1_1(3),
        VULKAN_1_2(5),
        VULKAN_1_3(6);

        private final int spirvMinor;

        Environment(int spirvMinor) {
            this.spirvMinor = spirvMinor;
        }

        /** The name as the command line has it, such as {@code vulkan1.0}. */
        @Override
        public String toString() {
            return "vulkan1." + ordinal();
        }
    }

    private record Write(Parsed parsed, Writer.Settings settings) implements Callable<Binary> {
        @Override
        public Binary call() {
            return new Binary(parsed.name(), Writer.write(parsed.program(), settings));
        }
    }

    private final Binary binary;
    private final List<Diagnostic> warnings;

    private Spirv(Binary binary, List<Diagnostic> warnings) {
        this.binary = binary;
        this.warnings = warnings;
    }

    /**
     * Compiles a shader of any stage; an SkSL effect becomes a fragment shader. {@link Reflection}
     * tells how to bind it.
     *
     * @param lines whether the module says which source line each instruction is from
     * @throws ShaderException if the shader has errors, or what Vulkan cannot express
     */
    public static Spirv compile(
            ShaderSource source, Options options, Environment environment, boolean lines) {
        Parsed parsed = Parsed.of(source, options.forVulkan());
        Writer.Settings settings =
                new Writer.Settings(environment.spirvMinor, options.pipeline().optimizes(), lines);
        return new Spirv(parsed.then(new Write(parsed, settings)), parsed.diagnostics());
    }

    /** The module as a {@code .spv} file has it, in little-endian order. */
    public byte[] bytes() {
        return binary.bytes();
    }

    /** The module as assembly text. */
    public String assembly() {
        return Disassembler.disassemble(binary);
    }

    public List<Diagnostic> warnings() {
        return warnings;
    }
}
