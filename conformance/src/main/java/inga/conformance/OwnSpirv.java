package inga.conformance;

import inga.Options;
import inga.ShaderSource;
import inga.Spirv;
import inga.Stage;

/** Compiles with Inga's own writer. */
record OwnSpirv(Options options) implements Recompiler {
    @Override
    public String compile(String glsl) {
        ShaderSource source = ShaderSource.of("shader", glsl, Stage.COMPUTE);
        return Spirv.compile(source, options, Spirv.Environment.VULKAN_1_1, false).assembly();
    }
}
