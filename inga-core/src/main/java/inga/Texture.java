package inga;

import inga.kernel.Binding;
import inga.kernel.texture.Sampler;
import inga.kernel.texture.Texels;

import org.jspecify.annotations.Nullable;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Objects;

/**
 * A picture for a shader to read, with 8 bits to a channel, and how it is sampled. It holds a copy
 * of the pixels. Each {@code with} method gives a changed copy.
 *
 * <p>SkSL reads it in pixels from the top left, premultiplied. GLSL reads it from 0 to 1, with
 * straight alpha; row 0 is the bottom one if {@code gl_FragCoord} counts from there, and otherwise
 * the top one.
 */
public final class Texture implements Child {
    /** How texels are blended. */
    public enum Filter {
        NEAREST,
        /** The default. */
        LINEAR,
        /** Linear within and between mipmap levels. SkSL's {@code eval} reads only the first. */
        MIPMAP
    }

    /** What lies outside the picture. */
    public enum Wrap {
        /** The edge goes on. The default in SkSL. */
        CLAMP,
        /** The default in GLSL. */
        REPEAT,
        MIRROR,
        TRANSPARENT
    }

    /** How a kind of shader sees the pixels. */
    enum View {
        SKSL,
        TOP_FIRST,
        BOTTOM_FIRST
    }

    private final int[] argb;
    private final int width;
    private final Filter filter;
    private final @Nullable Wrap wrapX;
    private final @Nullable Wrap wrapY;
    private final Binding.@Nullable Image[] views = new Binding.Image[View.values().length];

    private Texture(int[] argb, int width, Filter filter, @Nullable Wrap x, @Nullable Wrap y) {
        this.argb = argb;
        this.width = width;
        this.filter = filter;
        wrapX = x;
        wrapY = y;
    }

    public static Texture of(BufferedImage image) {
        Target.checkSize(image.getWidth(), image.getHeight());
        return new Texture(Images.argb(image), image.getWidth(), Filter.LINEAR, null, null);
    }

    /** From pixels of {@code 0xAARRGGBB} with straight alpha, top row first. */
    public static Texture of(int[] argb, int width, int height) {
        Target.checkSize(width, height);
        Target.checkRoom(argb.length, (long) width * height, width, height);
        return new Texture(Arrays.copyOf(argb, width * height), width, Filter.LINEAR, null, null);
    }

    public Texture withFilter(Filter newFilter) {
        return new Texture(argb, width, Objects.requireNonNull(newFilter), wrapX, wrapY);
    }

    public Texture withWrap(Wrap wrap) {
        return withWrap(wrap, wrap);
    }

    public Texture withWrap(Wrap x, Wrap y) {
        return new Texture(
                argb, width, filter, Objects.requireNonNull(x), Objects.requireNonNull(y));
    }

    public int width() {
        return width;
    }

    public int height() {
        return argb.length / width;
    }

    /** The texels as kernels read them, laid out when they are first wanted. */
    Binding.Image binding(View view) {
        synchronized (views) {
            Binding.Image image = views[view.ordinal()];
            if (image == null) {
                Sampler sampler =
                        new Sampler(
                                filter != Filter.NEAREST,
                                filter == Filter.MIPMAP && view != View.SKSL,
                                wrap(wrapX, view),
                                wrap(wrapY, view));
                image =
                        new Binding.Image(
                                sampler, Texels.of(pixels(view), width, height(), sampler));
                views[view.ordinal()] = image;
            }
            return image;
        }
    }

    private static Sampler.Wrap wrap(@Nullable Wrap wrap, View view) {
        Wrap usual = view == View.SKSL ? Wrap.CLAMP : Wrap.REPEAT;
        return Sampler.Wrap.values()[(wrap == null ? usual : wrap).ordinal()];
    }

    private int[] pixels(View view) {
        return switch (view) {
            case SKSL -> Images.premultiplied(argb);
            case TOP_FIRST -> argb;
            case BOTTOM_FIRST -> Images.upsideDown(argb, width);
        };
    }
}
