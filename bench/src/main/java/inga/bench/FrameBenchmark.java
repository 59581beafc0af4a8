package inga.bench;

import inga.Effect;
import inga.PixelFormat;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.TimeUnit;

/** A warm frame of an animation. What it allocates should not grow with its size. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the setup.
public class FrameBenchmark {
    @Param("gradient")
    public String shader;

    /** The frame is 16:9. */
    @Param({"144", "720", "2160"})
    public int height;

    private int width;
    private int frame;
    private Effect effect;
    private int[] array;
    private BufferedImage image;
    private MemorySegment segment;

    @Setup
    public void compile() throws IOException {
        width = height * 16 / 9;
        effect = Compiles.withTextures(Effect.compile(Workloads.named(shader)));
        array = new int[width * height];
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        segment = Arena.ofAuto().allocate(ValueLayout.JAVA_INT, array.length);
    }

    @Benchmark
    public void array() {
        next().render(array, width, height);
    }

    @Benchmark
    public void image() {
        next().render(image);
    }

    @Benchmark
    public void segment() {
        next().render(segment, width, height, PixelFormat.ARGB);
    }

    private Effect next() {
        return effect.withFrame(frame++, 60);
    }
}
