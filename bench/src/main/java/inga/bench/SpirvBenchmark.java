package inga.bench;

import inga.Options;
import inga.ShaderSource;
import inga.Spirv;
import inga.Stage;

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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** GLSL text to the bytes of SPIR-V for Vulkan 1.0, by Inga and by shaderc, in one warm JVM. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(0)
@Warmup(iterations = 1, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the setup.
public class SpirvBenchmark {
    /** Makes a Shadertoy-style workload a Vulkan shader, which both compilers are given. */
    private static final String FRAGMENT =
            """
            #version 450
            layout(binding = 0) uniform Inputs { vec3 iResolution; float iTime; };
            layout(binding = 1) uniform sampler2D iChannel0;
            layout(location = 0) out vec4 result;
            %s
            void main() { mainImage(result, gl_FragCoord.xy); }
            """;

    private static final List<String> WARM_UP =
            List.of("saxpy", "matmul", "blackscholes", "raymarch", "clouds", "nbody", "scan");

    private static boolean warm;

    @Param({"saxpy", "matmul", "blackscholes", "raymarch"})
    public String shader;

    @Param({"false", "true"})
    public boolean optimize;

    private ShaderSource source;
    private ShadercCompiler peer;

    @Setup
    public void read() throws IOException {
        warmUp();
        source = forVulkan(shader);
        peer = new ShadercCompiler(source, optimize);
        // Its first compilation builds the tables of built-in functions.
        peer.compile();
    }

    @TearDown
    public void release() {
        peer.close();
    }

    @Benchmark
    public byte[] inga() {
        return compile(source, optimize);
    }

    @Benchmark
    public byte[] shaderc() {
        return peer.compile();
    }

    private static byte[] compile(ShaderSource source, boolean optimize) {
        Options options = Options.DEFAULT.withOptimization(optimize);
        return Spirv.compile(source, options, Spirv.Environment.VULKAN_1_0, false).bytes();
    }

    private static ShaderSource forVulkan(String name) throws IOException {
        ShaderSource workload = Workloads.named(name);
        return workload.stage() == Stage.FRAGMENT
                ? ShaderSource.of(workload.name(), FRAGMENT.formatted(workload.text()))
                : workload;
    }

    private static synchronized void warmUp() throws IOException {
        if (warm) {
            return;
        }
        List<ShaderSource> sources = new ArrayList<>();
        for (String name : WARM_UP) {
            sources.add(forVulkan(name));
        }
        Instant end = Instant.now().plus(Duration.ofSeconds(Long.getLong("inga.warmUp", 25)));
        while (Instant.now().isBefore(end)) {
            for (ShaderSource source : sources) {
                compile(source, false);
                compile(source, true);
            }
        }
        warm = true;
    }
}
