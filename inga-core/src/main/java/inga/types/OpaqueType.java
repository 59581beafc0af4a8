package inga.types;

import java.util.Locale;

/**
 * A handle to something outside the shader. It holds no scalars.
 *
 * @param texel the component type that a lookup gives
 */
public record OpaqueType(
        Kind kind,
        Shape shape,
        ScalarType texel,
        boolean arrayed,
        boolean shadow,
        boolean multisampled)
        implements Type {

    public static final OpaqueType SHADER = of(Kind.SHADER);
    public static final OpaqueType COLOR_FILTER = of(Kind.COLOR_FILTER);
    public static final OpaqueType BLENDER = of(Kind.BLENDER);
    public static final OpaqueType ATOMIC_COUNTER = of(Kind.ATOMIC_COUNTER);

    /** What the handle stands for. */
    public enum Kind {
        /** A texture with its sampler, such as {@code sampler2D}. */
        SAMPLED_TEXTURE,
        TEXTURE,
        SAMPLER,
        IMAGE,
        ATOMIC_COUNTER,
        SHADER,
        COLOR_FILTER,
        BLENDER
    }

    /** The dimensions of a texture or an image. */
    public enum Shape {
        NONE,
        D1,
        D2,
        D3,
        CUBE,
        RECTANGLE,
        BUFFER,
        SUBPASS
    }

    private static OpaqueType of(Kind kind) {
        return new OpaqueType(kind, Shape.NONE, ScalarType.F32, false, false, false);
    }

    /** Whether this is a child of an SkSL effect. */
    public boolean isChild() {
        return kind == Kind.SHADER || kind == Kind.COLOR_FILTER || kind == Kind.BLENDER;
    }

    /** The number of coordinates within one layer. */
    public int dimensions() {
        return switch (shape) {
            case D1, BUFFER -> 1;
            case D3, CUBE -> 3;
            default -> 2;
        };
    }

    /** The number of coordinates, the layer included. */
    public int coordinates() {
        return dimensions() + (arrayed ? 1 : 0);
    }

    /** Whether a texture of this shape can be read through a sampler. */
    public boolean isFiltered() {
        return shape != Shape.BUFFER && !multisampled;
    }

    /** Whether a texture of this shape has levels of detail. */
    public boolean hasLevels() {
        return isFiltered() && shape != Shape.RECTANGLE;
    }

    // Written out because a record's generated methods are slow to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
        return other instanceof OpaqueType opaque
                && kind == opaque.kind
                && shape == opaque.shape
                && texel == opaque.texel
                && arrayed == opaque.arrayed
                && shadow == opaque.shadow
                && multisampled == opaque.multisampled;
    }

    /** Different for different types. */
    @Override
    public int hashCode() {
        int flags = (arrayed ? 4 : 0) | (shadow ? 2 : 0) | (multisampled ? 1 : 0);
        return kind.ordinal() << 24 | shape.ordinal() << 16 | texel.ordinal() << 8 | flags;
    }

    @Override
    public String toString() {
        return (kind
                        + (shape == Shape.NONE ? "" : "." + shape + "." + texel)
                        + (arrayed ? ".array" : "")
                        + (shadow ? ".shadow" : "")
                        + (multisampled ? ".ms" : ""))
                .toLowerCase(Locale.ROOT);
    }
}
