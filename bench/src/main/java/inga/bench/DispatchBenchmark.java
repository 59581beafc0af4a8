package inga.bench;

import inga.ComputeShader;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.TimeUnit;

/** A warm dispatch of one tiny workgroup. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the setup.
public class DispatchBenchmark {
    private static final int INVOCATIONS = 64;

    private ComputeShader onSegment;
    private ComputeShader onArray;

    @Setup
    public void compile() throws IOException {
        ComputeShader shader = ComputeShader.compile(Workloads.tiny());
        onSegment =
                shader.withBuffer(0, Arena.ofAuto().allocate(ValueLayout.JAVA_INT, INVOCATIONS));
        onArray = shader.withBuffer(0, new int[INVOCATIONS]);
    }

    @Benchmark
    public void segment() {
        onSegment.dispatch(1);
    }

    @Benchmark
    public void array() {
        onArray.dispatch(1);
    }
}
