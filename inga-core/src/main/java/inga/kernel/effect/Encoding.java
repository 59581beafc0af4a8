package inga.kernel.effect;

/** How a colour becomes a word of the target. Kernels are specialized on it. */
public enum Encoding {
    /** {@code 0xAABBGGRR}, with the colour as the shader gives it. */
    RGBA_BYTES,
    /** {@code 0xAARRGGBB}, with straight alpha. */
    ARGB,
    /** {@code 0xAARRGGBB}, premultiplied. */
    ARGB_PREMULTIPLIED
}
