package inga.bench;

import inga.ComputeShader;
import inga.ShaderSource;
import inga.Stage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Shows the resident memory, on Linux, while shaders are compiled, run and dropped without being
 * closed. Then threads share one shader. Every result is checked against Java's.
 */
public final class Soak {
    private static final int REPORTS = 20;
    private static final int THREADS = 8;
    private static final int GROUP_SIZE = 64;
    private static final int MAX_GROUPS = 256;
    private static final String TEMPLATE =
            """
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Values { int values[]; };
            uniform int offset;
            shared int mirror[64];
            void main() {
                mirror[gl_LocalInvocationIndex] = int(gl_GlobalInvocationID.x) * %d + offset;
                barrier();
                values[gl_GlobalInvocationID.x] = mirror[63u - gl_LocalInvocationIndex];
            }
            """;

    private Soak() {}

    public static void main(String[] args)
            throws IOException, InterruptedException, ExecutionException {
        int cycles = args.length == 0 ? 100_000 : Integer.parseInt(args[0]);
        compileAndDrop(cycles);
        share(Math.ceilDiv(cycles, THREADS));
    }

    private static void compileAndDrop(int cycles) throws IOException {
        System.out.printf("%8s %14s%n", "cycles", "resident MiB");
        for (int cycle = 1; cycle <= cycles; cycle++) {
            check(compile(cycle), cycle, -cycle, 1);
            if (cycle % Math.ceilDiv(cycles, REPORTS) == 0) {
                System.out.printf("%8d %14.1f%n", cycle, residentKib() / 1024.0);
            }
        }
    }

    private static void share(int runs) throws InterruptedException, ExecutionException {
        int factor = 7919;
        try (ComputeShader shader = compile(factor);
                ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            List<Future<?>> threads = new ArrayList<>();
            for (int thread = 0; thread < THREADS; thread++) {
                int first = thread * runs;
                threads.add(pool.submit(() -> checkMany(shader, factor, first, runs)));
            }
            for (Future<?> thread : threads) {
                thread.get();
            }
        }
        System.out.printf("%d threads ran one shader %d times each, all rightly%n", THREADS, runs);
    }

    private static ComputeShader compile(int factor) {
        return ComputeShader.compile(
                ShaderSource.of("soak", TEMPLATE.formatted(factor), Stage.COMPUTE));
    }

    private static void checkMany(ComputeShader shader, int factor, int first, int runs) {
        for (int offset = first; offset < first + runs; offset++) {
            check(shader, factor, offset, 1 + offset % MAX_GROUPS);
        }
    }

    private static void check(ComputeShader shader, int factor, int offset, int groups) {
        int[] values = new int[groups * GROUP_SIZE];
        shader.with("offset", offset).withBuffer(0, values).dispatch(groups);
        for (int i = 0; i < values.length; i++) {
            int expected = (i ^ (GROUP_SIZE - 1)) * factor + offset;
            if (values[i] != expected) {
                throw new AssertionError("value " + i + " is " + values[i] + ", not " + expected);
            }
        }
    }

    private static long residentKib() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmRSS:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        throw new IOException("the system does not report resident memory");
    }
}
