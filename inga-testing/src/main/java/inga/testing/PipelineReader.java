package inga.testing;

import inga.ComputeShader;
import inga.source.Refusal;
import inga.source.Span;
import inga.testing.Pipeline.Descriptor;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the body of one PIPELINE or DERIVE_PIPELINE command. */
final class PipelineReader {
    private static final long WHOLE_BUFFER = -1;
    private static final List<String> IMAGE_BINDINGS =
            List.of(
                    "color",
                    "depth_stencil",
                    "resolve",
                    "storage_image",
                    "sampled_image",
                    "combined_image_sampler");

    private final Words words;
    private final Names<Pipeline.Shader> shaders;
    private final Names<Buffer> buffers;
    private final Map<Integer, Number> constants = new LinkedHashMap<>();
    private final Map<Descriptor, List<MemorySegment>> bound = new LinkedHashMap<>();
    private Pipeline.@Nullable Shader shader;
    private String entryPoint = "main";
    private @Nullable MemorySegment pushConstants;

    PipelineReader(Words words, Names<Pipeline.Shader> shaders, Names<Buffer> buffers) {
        this.words = words;
        this.shaders = shaders;
        this.buffers = buffers;
    }

    Pipeline read(Span command, @Nullable Pipeline parent) {
        if (parent != null) {
            shader = parent.shader();
            entryPoint = parent.entryPoint();
            constants.putAll(parent.constants());
            bound.putAll(parent.buffers());
            pushConstants = parent.pushConstants();
        }
        words.endCommand();
        while (words.inBlock(command)) {
            Span keyword = words.peek();
            switch (words.expect(
                    "ATTACH", "BIND", "SUBGROUP", "SHADER_OPTIMIZATION", "FRAMEBUFFER_SIZE")) {
                case "ATTACH" -> attach();
                case "BIND" -> bind(keyword);
                case "SUBGROUP" -> subgroup(keyword);
                case "SHADER_OPTIMIZATION" -> {
                    // The passes are those of SPIRV-Tools, and do not change what a shader means.
                    shaders.read(words);
                    words.rawBlock(keyword);
                }
                default -> {
                    words.count("the width");
                    words.count("the height");
                }
            }
            words.endCommand();
        }
        if (shader == null) {
            throw new Refusal(command, "this pipeline has no shader; ATTACH one");
        }
        return new Pipeline(shader, entryPoint, constants, bound, pushConstants);
    }

    private void attach() {
        shader = shaders.read(words);
        constants.clear();
        if (words.accept("TYPE")) {
            words.expect("compute");
        }
        entryPoint = words.accept("ENTRY_POINT") ? words.next("a name").text() : "main";
        while (words.accept("SPECIALIZE")) {
            int id = words.count("the constant's id");
            words.expect("AS");
            String type = words.expect("int32", "uint32", "float");
            Span value = words.next("a value");
            if (type.equals("float")) {
                constants.put(id, (float) Scalar.real(value));
            } else {
                constants.put(
                        id, (type.equals("int32") ? Scalar.INT32 : Scalar.UINT32).parse(value));
            }
        }
    }

    private void subgroup(Span command) {
        shaders.read(words);
        words.endCommand();
        while (words.inBlock(command)) {
            if (!words.expect("FULLY_POPULATED", "VARYING_SIZE", "REQUIRED_SIZE")
                    .equals("REQUIRED_SIZE")) {
                words.expect("on", "off");
            } else if (!words.accept("MIN") && !words.accept("MAX")) {
                Span size = words.peek();
                if (words.count("the size") != ComputeShader.SUBGROUP_SIZE) {
                    throw ScriptReader.unsupported(
                            size, "a subgroup size other than " + ComputeShader.SUBGROUP_SIZE);
                }
            }
            words.endCommand();
        }
    }

    private void bind(Span command) {
        if (words.at("SAMPLER") || words.at("SAMPLER_ARRAY")) {
            throw ScriptReader.unsupported(words.peek(), "a sampler");
        }
        boolean array = words.expect("BUFFER", "BUFFER_ARRAY").equals("BUFFER_ARRAY");
        List<Buffer> listed = new ArrayList<>();
        do {
            listed.add(buffers.read(words));
        } while (array && !words.at("AS"));
        words.expect("AS");
        String kind = bindingKind();
        if (kind.equals("push_constant")) {
            if (array) {
                throw new Refusal(command, "push constants are one buffer, not an array");
            }
            pushConstants = listed.getFirst().memory();
            return;
        }
        words.expect("DESCRIPTOR_SET");
        int set = words.count("the set");
        words.expect("BINDING");
        Descriptor descriptor = new Descriptor(set, words.count("the binding"));
        bound.put(descriptor, slices(listed, command));
    }

    private String bindingKind() {
        Span kind = words.peek();
        if (IMAGE_BINDINGS.contains(kind.text())) {
            throw ScriptReader.unsupported(kind, "binding an image");
        }
        if (kind.text().endsWith("_texel_buffer")) {
            throw ScriptReader.unsupported(kind, "a texel buffer");
        }
        return words.expect(
                "storage", "uniform", "storage_dynamic", "uniform_dynamic", "push_constant");
    }

    private List<MemorySegment> slices(List<Buffer> listed, Span command) {
        long[] dynamicOffsets = perBuffer("OFFSET", listed.size(), 0);
        long[] offsets = perBuffer("DESCRIPTOR_OFFSET", listed.size(), 0);
        long[] ranges = perBuffer("DESCRIPTOR_RANGE", listed.size(), WHOLE_BUFFER);
        List<MemorySegment> slices = new ArrayList<>();
        for (int i = 0; i < listed.size(); i++) {
            MemorySegment memory = listed.get(i).memory();
            long start = dynamicOffsets[i] + offsets[i];
            long left = memory.byteSize() - start;
            if (left < Math.max(ranges[i], 0)) {
                throw new Refusal(
                        command,
                        "this range lies outside the "
                                + memory.byteSize()
                                + " bytes of '"
                                + listed.get(i).name()
                                + "'");
            }
            slices.add(memory.asSlice(start, ranges[i] == WHOLE_BUFFER ? left : ranges[i]));
        }
        return slices;
    }

    private long[] perBuffer(String keyword, int count, long otherwise) {
        boolean given = words.accept(keyword);
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            boolean asDefault = !given || words.accept(Long.toString(otherwise));
            values[i] =
                    asDefault
                            ? otherwise
                            : words.natural("a number of bytes", AmberScript.MAX_BUFFER_BYTES);
        }
        return values;
    }
}
