package inga;

import inga.kernel.Binding;
import inga.source.Refusal;
import inga.types.OpaqueType;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.SinglePixelPackedSampleModel;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An SkSL effect or a GLSL fragment shader, with the values of its uniforms, ready to draw.
 *
 * {@snippet :
 * Effect effect = Effect.compile(Path.of("ripple.sksl"));
 * BufferedImage picture = effect.with("strength", 0.5).with("image", photo).render(640, 360);
 * }
 *
 * <p>An effect never changes: each {@code with} method gives a cheap copy, and all copies share
 * their machine code. That is made at the first render, and again only for another pixel format or
 * other kinds of children. Uniforms are zero, or what GLSL initializes them to, until they are set.
 * While {@code iResolution} is zero it is given the size of the picture.
 *
 * <p>Rendering replaces every pixel, and a discarded one becomes transparent, or black in Shadertoy
 * style. It throws a {@link ShaderException} if the shader uses a child that is not bound, or
 * something that cannot be run.
 */
public final class Effect implements Child, AutoCloseable {
    /** The most pixels along a side of a picture or a texture. */
    public static final int MAX_SIDE = 1 << 15;

    /** The most pixels in a picture or a texture. */
    public static final int MAX_PIXELS = 1 << 28;

    /** The most effects, textures and colours in one tree of children. */
    public static final int MAX_CHILDREN = 96;

    private final Painter painter;
    private final Binding.Shader binding;

    private Effect(Painter painter, Binding.Shader binding) {
        this.painter = painter;
        this.binding = binding;
    }

    /** Compiles a file, whose extension gives its language. */
    public static Effect compile(Path file) throws IOException {
        return compile(ShaderSource.read(file));
    }

    public static Effect compile(ShaderSource source) {
        return compile(source, Options.DEFAULT);
    }

    /**
     * Compiles a source.
     *
     * @throws ShaderException if it has errors, or is a vertex or a compute shader
     */
    public static Effect compile(ShaderSource source, Options options) {
        Parsed parsed = Parsed.toRun(source, options);
        Stage stage = Stage.of(parsed.program());
        if (stage == Stage.VERTEX || stage == Stage.COMPUTE) {
            throw parsed.failure(new Refusal(null, "a " + stage + " shader draws no picture"));
        }
        Effect effect = new Effect(new Painter(parsed, options), Uniforms.initial(parsed));
        return stage == Stage.FRAGMENT ? effect.withFrame(0, Shadertoy.FRAME_RATE) : effect;
    }

    /** Throws an {@link IllegalArgumentException} if no picture can have this size. */
    public static void checkSize(int width, int height) {
        Target.checkSize(width, height);
    }

    /**
     * Sets a uniform, or a part of one such as {@code lights[2].colour}. It takes one number for
     * each scalar, matrices column by column; a {@code bool} is true unless it is given zero.
     */
    public Effect with(String name, double... values) {
        return set(name, Uniforms.numbers(values));
    }

    public Effect with(String name, float[] values) {
        return set(name, Uniforms.numbers(values));
    }

    public Effect with(String name, int[] values) {
        return set(name, Uniforms.numbers(values));
    }

    /** Binds a child of an SkSL effect, or a texture to a {@code sampler2D}. */
    public Effect with(String name, Child child) {
        Binding.Shader bound =
                Shadertoy.isUnused(binding.unit(), name)
                        ? binding
                        : Uniforms.bind(binding, name, child);
        return tree(
                child instanceof Texture texture ? Shadertoy.bound(bound, name, texture) : bound);
    }

    /** Binds a copy of an image. To use one in many renders, make a {@link Texture} once. */
    public Effect with(String name, BufferedImage image) {
        return with(name, Texture.of(image));
    }

    /**
     * Gives a colour filter what it filters, or a blender its source and its destination. It can
     * then be drawn, or bound as a shader.
     */
    public Effect withInputs(Child... inputs) {
        if (inputs.length != stage().inputs()) {
            throw new IllegalArgumentException(inputsWanted() + ", not " + inputs.length);
        }
        List<Binding> bound = new ArrayList<>();
        for (Child input : inputs) {
            bound.add(Uniforms.child(input, OpaqueType.SHADER, "an input"));
        }
        return tree(
                new Binding.Shader(binding.unit(), binding.uniforms(), binding.handles(), bound));
    }

    /** Sets {@code iTime}, if there is one; in GLSL also the rest of Shadertoy's clock. */
    public Effect withTime(double seconds) {
        double rate = Shadertoy.FRAME_RATE;
        return new Effect(
                painter,
                stage() == Stage.FRAGMENT
                        ? Shadertoy.at(binding, seconds, (int) (seconds * rate), rate)
                        : Shadertoy.at(binding, seconds));
    }

    /** Sets {@code iTime}, {@code iFrame} and the rest of Shadertoy's clock, where they exist. */
    public Effect withFrame(int frame, double framesPerSecond) {
        if (!(framesPerSecond > 0)) {
            throw new IllegalArgumentException("the frame rate must be more than zero");
        }
        return new Effect(
                painter, Shadertoy.at(binding, frame / framesPerSecond, frame, framesPerSecond));
    }

    /** Draws a new image of {@link BufferedImage#TYPE_INT_ARGB}. */
    public BufferedImage render(int width, int height) {
        Target.checkSize(width, height);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        render(image);
        return image;
    }

    /** Draws over a whole image. The {@code TYPE_INT} ones in RGB order need no conversion. */
    public void render(BufferedImage image) {
        int width = image.getWidth();
        int height = image.getHeight();
        // An image without alpha shows the colours as the shader gives them.
        PixelFormat format =
                image.isAlphaPremultiplied()
                                || !image.getColorModel().hasAlpha() && stage() != Stage.FRAGMENT
                        ? PixelFormat.ARGB_PREMULTIPLIED
                        : PixelFormat.ARGB;
        switch (image.getType()) {
            case BufferedImage.TYPE_INT_ARGB,
                    BufferedImage.TYPE_INT_ARGB_PRE,
                    BufferedImage.TYPE_INT_RGB ->
                    paint(targetOf(image.getRaster()), format);
            default -> {
                Target.checkSize(width, height);
                int[] pixels = new int[width * height];
                render(
                        pixels,
                        width,
                        height,
                        image.isAlphaPremultiplied() ? PixelFormat.ARGB : format);
                image.setRGB(0, 0, width, height, pixels, 0, width);
            }
        }
    }

    /** Draws {@link PixelFormat#ARGB} pixels, top row first. */
    public void render(int[] pixels, int width, int height) {
        render(pixels, width, height, PixelFormat.ARGB);
    }

    public void render(int[] pixels, int width, int height, PixelFormat format) {
        render(MemorySegment.ofArray(pixels), width, height, format);
    }

    /** Draws into memory, top row first. Native memory is written in place, with no copy. */
    public void render(MemorySegment pixels, int width, int height, PixelFormat format) {
        paint(new Target(pixels, width, height, width), format);
    }

    /** Likewise, with rows that start a number of pixels apart. */
    public void render(
            MemorySegment pixels, int width, int height, int stride, PixelFormat format) {
        paint(new Target(pixels, width, height, stride), format);
    }

    /** Makes the machine code for a format now, rather than at the first render. */
    public Effect prepare(PixelFormat format) {
        painter.prepare(drawable(), format);
        return this;
    }

    public Stage stage() {
        return Stage.of(binding.unit().program());
    }

    /** The back end in use; never {@link Backend#AUTO}. */
    public Backend backend() {
        return Backend.of(painter.options.engine());
    }

    public List<Diagnostic> warnings() {
        return painter.parsed.diagnostics();
    }

    /** The names of the uniforms that hold numbers. */
    public List<String> uniforms() {
        return Uniforms.names(binding.unit());
    }

    /** The names of the children or samplers. */
    public List<String> children() {
        return Uniforms.handleNames(binding.unit());
    }

    /**
     * Frees the machine code of this effect and all its copies, once their running renders end.
     * Without this, the code is freed when they are unreachable.
     */
    @Override
    public void close() {
        painter.close();
    }

    Binding.Shader binding() {
        return binding;
    }

    /** Whether this can be bound to a child of a type. */
    boolean canBe(OpaqueType type) {
        return switch (type.kind()) {
            case COLOR_FILTER -> stage() == Stage.COLOR_FILTER;
            case BLENDER -> stage() == Stage.BLENDER;
            default -> stage() != Stage.FRAGMENT && binding.inputs().size() == stage().inputs();
        };
    }

    private Effect set(String name, List<Number> values) {
        return Shadertoy.isUnused(binding.unit(), name)
                ? this
                : new Effect(painter, Uniforms.set(binding, name, values));
    }

    private Effect tree(Binding.Shader changed) {
        if (changed.descendants() > MAX_CHILDREN) {
            throw new IllegalArgumentException(
                    "an effect can have at most " + MAX_CHILDREN + " children, theirs included");
        }
        return new Effect(painter, changed);
    }

    private void paint(Target target, PixelFormat format) {
        painter.paint(drawable(), target, format);
    }

    private Binding.Shader drawable() {
        if (binding.inputs().size() != stage().inputs()) {
            throw painter.parsed.failure(new Refusal(null, inputsWanted() + " before it is drawn"));
        }
        return binding;
    }

    private String inputsWanted() {
        return switch (stage().inputs()) {
            case 2 -> "a blender takes two inputs";
            case 1 -> "a colour filter takes one input";
            default -> "a shader takes no inputs";
        };
    }

    /** The part of its array that a raster covers, which for a subimage is not all. */
    private static Target targetOf(WritableRaster raster) {
        SinglePixelPackedSampleModel model = (SinglePixelPackedSampleModel) raster.getSampleModel();
        DataBufferInt data = (DataBufferInt) raster.getDataBuffer();
        long start =
                data.getOffset()
                        + (long)
                                model.getOffset(
                                        -raster.getSampleModelTranslateX(),
                                        -raster.getSampleModelTranslateY());
        return new Target(
                MemorySegment.ofArray(data.getData()).asSlice(start * Integer.BYTES),
                raster.getWidth(),
                raster.getHeight(),
                model.getScanlineStride());
    }
}
