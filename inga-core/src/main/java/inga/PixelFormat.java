package inga;

import inga.kernel.effect.Encoding;

/** The four bytes of a pixel. SkSL gives premultiplied colours; GLSL's count as straight. */
public enum PixelFormat {
    /** The bytes red, green, blue and alpha, in that order, as the shader gives them. */
    RGBA8(Encoding.RGBA_BYTES),
    /** An {@code int} of {@code 0xAARRGGBB} with straight alpha. */
    ARGB(Encoding.ARGB),
    /** The same, premultiplied. */
    ARGB_PREMULTIPLIED(Encoding.ARGB_PREMULTIPLIED);

    final Encoding encoding;

    PixelFormat(Encoding encoding) {
        this.encoding = encoding;
    }
}
