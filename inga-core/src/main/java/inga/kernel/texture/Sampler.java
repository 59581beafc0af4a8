package inga.kernel.texture;

/**
 * How a texture is read. Kernels are specialized on it.
 *
 * @param linear whether the four nearest texels are blended, rather than the nearest taken
 * @param mipmaps whether there are smaller levels, of which the two nearest are blended
 */
public record Sampler(boolean linear, boolean mipmaps, Wrap x, Wrap y) {
    /** What lies outside the texture. */
    public enum Wrap {
        CLAMP,
        REPEAT,
        MIRROR,
        TRANSPARENT
    }

    // Written out because a record's generated methods are slow to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
        return other instanceof Sampler sampler
                && linear == sampler.linear
                && mipmaps == sampler.mipmaps
                && x == sampler.x
                && y == sampler.y;
    }

    @Override
    public int hashCode() {
        return x.ordinal() << 8 | y.ordinal() << 2 | (mipmaps ? 2 : 0) | (linear ? 1 : 0);
    }
}
