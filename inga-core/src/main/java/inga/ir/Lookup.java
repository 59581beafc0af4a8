package inga.ir;

/**
 * Which operation a {@code texture} instruction is. Its operands are the handle and then the other
 * arguments of the GLSL function, in GLSL's order and with GLSL's types.
 *
 * @param projective whether the coordinates are divided by their last component
 * @param offset whether there is an operand with an offset in texels, or an array of four
 */
public record Lookup(Kind kind, boolean projective, boolean offset) {
    /** The operations. */
    public enum Kind {
        SAMPLE,
        SAMPLE_BIAS,
        SAMPLE_LOD,
        SAMPLE_GRAD,
        FETCH,
        GATHER,
        SIZE,
        QUERY_LOD,
        QUERY_LEVELS,
        QUERY_SAMPLES,
        IMAGE_LOAD,
        SUBPASS_LOAD
    }
}
