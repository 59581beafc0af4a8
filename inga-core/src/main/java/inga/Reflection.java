package inga;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Locale;

/**
 * What a shader takes and gives, as its {@link Spirv} module has it. Types have their GLSL names,
 * and offsets, sizes and strides are in bytes.
 *
 * @param workgroupSize x, y and z; null but for a compute shader
 */
public record Reflection(
        Stage stage,
        @Nullable List<Integer> workgroupSize,
        List<Variable> inputs,
        List<Variable> outputs,
        List<Resource> resources) {

    /**
     * An input or an output. Each member of a block is one, named {@code Block.member}.
     *
     * @param location null for a built-in
     * @param builtin such as {@code frag_coord}
     */
    public record Variable(
            String name,
            String type,
            @Nullable Integer location,
            @Nullable Integer component,
            @Nullable String builtin) {}

    /** How a resource is bound. */
    public enum Kind {
        UNIFORM_BUFFER,
        STORAGE_BUFFER,
        PUSH_CONSTANT,
        COMBINED_IMAGE_SAMPLER,
        SAMPLED_IMAGE,
        SAMPLER,
        STORAGE_IMAGE,
        UNIFORM_TEXEL_BUFFER,
        STORAGE_TEXEL_BUFFER,
        INPUT_ATTACHMENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A block, a texture, a sampler or an image.
     *
     * @param name empty for a block without an instance name
     * @param type for a block, the block's name
     * @param set null for push constants, as is the binding
     * @param count the number of descriptors; zero if the shader leaves it open
     * @param size of a block, without the elements of an unsized array
     */
    public record Resource(
            String name,
            String type,
            Kind kind,
            @Nullable Integer set,
            @Nullable Integer binding,
            int count,
            @Nullable Long size,
            List<Member> members) {}

    /**
     * A member of a block, or of a struct in one.
     *
     * @param offset from the start of that block or struct
     * @param arrayStride of the outermost array
     * @param initial the scalars that the source gives a loose uniform, for the caller to upload
     * @param members of a struct, or of each struct in an array
     */
    public record Member(
            String name,
            String type,
            long offset,
            long size,
            @Nullable Long arrayStride,
            @Nullable Long matrixStride,
            @Nullable Boolean rowMajor,
            @Nullable List<Number> initial,
            @Nullable List<Member> members) {}

    /**
     * Reflects a shader of any stage.
     *
     * @throws ShaderException if the shader has errors, or an interface that Vulkan cannot have
     */
    public static Reflection of(ShaderSource source, Options options) {
        Parsed parsed = Parsed.of(source, options.forVulkan());
        return parsed.then(new Reflector(parsed.program()));
    }
}
