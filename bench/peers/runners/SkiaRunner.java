import io.github.humbleui.skija.Bitmap;
import io.github.humbleui.skija.BlendMode;
import io.github.humbleui.skija.Canvas;
import io.github.humbleui.skija.ColorAlphaType;
import io.github.humbleui.skija.ColorType;
import io.github.humbleui.skija.Data;
import io.github.humbleui.skija.EncoderPNG;
import io.github.humbleui.skija.FilterTileMode;
import io.github.humbleui.skija.Graphics;
import io.github.humbleui.skija.Image;
import io.github.humbleui.skija.ImageInfo;
import io.github.humbleui.skija.Paint;
import io.github.humbleui.skija.RuntimeEffect;
import io.github.humbleui.skija.RuntimeEffectChildInfo;
import io.github.humbleui.skija.RuntimeEffectUniformInfo;
import io.github.humbleui.skija.SamplingMode;
import io.github.humbleui.skija.Shader;
import io.github.humbleui.skija.impl.Library;
import io.github.humbleui.types.Rect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Draws one SkSL runtime effect with Skia's CPU back end, and times it. Started by ../peer as
 * {@code SHADER WIDTH HEIGHT OUTPUT TIME THREADS REPEAT [uniform NAME V,V | texture NAME FILE]...}
 */
public final class SkiaRunner {
    public static void main(String[] args) {
        try {
            run(args);
            System.exit(0);
        } catch (Exception e) {
            System.err.println("peer: " + e);
            System.exit(1);
        }
    }

    private static void run(String[] args) throws Exception {
        String source = Files.readString(Path.of(args[0]));
        int width = Integer.parseInt(args[1]), height = Integer.parseInt(args[2]);
        Path output = Path.of(args[3]);
        int threads = Integer.parseInt(args[5]), repeat = Integer.parseInt(args[6]);
        Library.staticLoad();
        Graphics.init(); // without this, Skia stays on SSE2 whatever the CPU has

        Map<String, String> uniforms = new HashMap<>();
        Map<String, Shader> textures = new HashMap<>();
        for (int i = 7; i < args.length; i += 3) {
            if (args[i].equals("uniform")) uniforms.put(args[i + 1], args[i + 2]);
            else textures.put(args[i + 1], texture(Path.of(args[i + 2])));
        }

        // Skia turns the effect into raster pipeline stages at the first draw, which first_ms
        // covers.
        long start = System.nanoTime();
        RuntimeEffect effect = RuntimeEffect.makeForShader(source);
        double compileMs = since(start);

        RuntimeEffectUniformInfo resolution = effect.getUniform("iResolution");
        if (resolution != null) {
            uniforms.putIfAbsent(
                    "iResolution",
                    width + "," + height + (resolution.getSizeInBytes() == 12 ? ",1" : ""));
        }
        if (effect.getUniform("iTime") != null) uniforms.putIfAbsent("iTime", args[4]);
        Shader[] children = new Shader[effect.getChildren().length];
        for (RuntimeEffectChildInfo child : effect.getChildren()) {
            children[child.getIndex()] =
                    Objects.requireNonNull(
                            textures.get(child.getName()), "no --texture " + child.getName());
        }
        Paint paint =
                new Paint()
                        .setAntiAlias(false)
                        .setBlendMode(BlendMode.SRC)
                        .setShader(effect.makeShader(pack(effect, uniforms), children));

        // Skia draws on one thread. So each thread has its own canvas over the same pixels, and
        // takes bands in turn.
        Bitmap pixels = new Bitmap();
        pixels.allocPixels(rgba(width, height));
        pixels.erase(0);
        int bands = threads == 1 ? 1 : 8 * threads;
        AtomicInteger next = new AtomicInteger();
        List<Callable<Void>> workers = new ArrayList<>();
        for (int t = 0; t < threads; t++) {
            Canvas canvas = new Canvas(pixels);
            workers.add(
                    () -> {
                        for (int band; (band = next.getAndIncrement()) < bands; ) {
                            canvas.drawRect(
                                    Rect.makeLTRB(
                                            0,
                                            height * band / bands,
                                            width,
                                            height * (band + 1) / bands),
                                    paint);
                        }
                        return null;
                    });
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        double[] times = new double[1 + repeat];
        for (int i = 0; i <= repeat; i++) {
            next.set(0);
            start = System.nanoTime();
            for (Future<Void> done : pool.invokeAll(workers)) done.get();
            times[i] = since(start);
        }
        Arrays.sort(times, 1, times.length);

        Files.write(
                output,
                output.toString().endsWith(".png")
                        ? EncoderPNG.encode(Image.makeRasterFromBitmap(pixels)).getBytes()
                        : pixels.readPixels());
        if (repeat > 0) {
            System.out.printf(
                    Locale.ROOT,
                    "{\"compile_ms\":%.3f,\"first_ms\":%.3f,\"median_ms\":%.3f,\"min_ms\":%.3f}%n",
                    compileMs,
                    times[0],
                    times[1 + repeat / 2],
                    times[1]);
        }
    }

    /** Lays the values out as the effect wants them. Uniforms that are not given are zero. */
    private static Data pack(RuntimeEffect effect, Map<String, String> uniforms) {
        ByteBuffer bytes =
                ByteBuffer.allocate(effect.getUniformSize()).order(ByteOrder.nativeOrder());
        uniforms.forEach(
                (name, text) -> {
                    RuntimeEffectUniformInfo uniform =
                            Objects.requireNonNull(effect.getUniform(name), "no uniform " + name);
                    String[] values = text.split(",");
                    if (4 * values.length != uniform.getSizeInBytes()) {
                        throw new IllegalArgumentException(
                                name + " takes " + uniform.getSizeInBytes() / 4 + " values");
                    }
                    bytes.position(uniform.getOffset());
                    for (String value : values) {
                        if (uniform.getType().name().startsWith("INT"))
                            bytes.putInt(Integer.parseInt(value));
                        else bytes.putFloat(Float.parseFloat(value));
                    }
                });
        return Data.makeFromBytes(bytes.array());
    }

    /** Decodes now, so that no draw pays for it. */
    private static Shader texture(Path png) throws Exception {
        Image encoded = Image.makeDeferredFromEncodedBytes(Files.readAllBytes(png));
        Bitmap decoded = new Bitmap();
        decoded.allocPixels(rgba(encoded.getWidth(), encoded.getHeight()));
        if (!encoded.readPixels(decoded))
            throw new IllegalArgumentException("cannot decode " + png);
        return Image.makeRasterFromBitmap(decoded.setImmutable())
                .makeShader(FilterTileMode.CLAMP, FilterTileMode.CLAMP, SamplingMode.LINEAR, null);
    }

    private static ImageInfo rgba(int width, int height) {
        return new ImageInfo(width, height, ColorType.RGBA_8888, ColorAlphaType.PREMUL);
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e6;
    }
}
