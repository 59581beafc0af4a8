package inga;

/** The language of a shader. */
public enum Language {
    /** Skia's runtime effects, and Android's AGSL. */
    SKSL,
    /** GLSL or GLSL ES, as its {@code #version} says. */
    GLSL,
    /** A SPIR-V module in either byte order. */
    SPIRV,
    /** The assembly text of SPIRV-Tools. */
    SPIRV_ASSEMBLY;

    boolean isSpirv() {
        return this == SPIRV || this == SPIRV_ASSEMBLY;
    }
}
