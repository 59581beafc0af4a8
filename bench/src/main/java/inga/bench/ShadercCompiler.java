package inga.bench;

import inga.ShaderSource;
import inga.Stage;

import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.shaderc.Shaderc;

import java.nio.ByteBuffer;
import java.util.Objects;

/** shaderc at its best: its compiler, its options and the encoded text are made once. */
final class ShadercCompiler implements AutoCloseable {
    private final long compiler = Shaderc.shaderc_compiler_initialize();
    private final long options = Shaderc.shaderc_compile_options_initialize();
    private final ByteBuffer text;
    private final int kind;

    ShadercCompiler(ShaderSource source, boolean optimize) {
        text = MemoryUtil.memUTF8(source.text(), false);
        kind =
                source.stage() == Stage.COMPUTE
                        ? Shaderc.shaderc_compute_shader
                        : Shaderc.shaderc_fragment_shader;
        Shaderc.shaderc_compile_options_set_optimization_level(
                options,
                optimize
                        ? Shaderc.shaderc_optimization_level_performance
                        : Shaderc.shaderc_optimization_level_zero);
    }

    byte[] compile() {
        ByteBuffer main = MemoryUtil.memUTF8("main");
        long result = Shaderc.shaderc_compile_into_spv(compiler, text, kind, main, main, options);
        try {
            if (Shaderc.shaderc_result_get_compilation_status(result)
                    != Shaderc.shaderc_compilation_status_success) {
                throw new IllegalStateException(Shaderc.shaderc_result_get_error_message(result));
            }
            ByteBuffer module = Objects.requireNonNull(Shaderc.shaderc_result_get_bytes(result));
            byte[] bytes = new byte[module.remaining()];
            module.get(bytes);
            return bytes;
        } finally {
            Shaderc.shaderc_result_release(result);
            MemoryUtil.memFree(main);
        }
    }

    @Override
    public void close() {
        MemoryUtil.memFree(text);
        Shaderc.shaderc_compile_options_release(options);
        Shaderc.shaderc_compiler_release(compiler);
    }
}
