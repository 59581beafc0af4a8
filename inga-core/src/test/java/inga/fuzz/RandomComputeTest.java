package inga.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import inga.Backend;
import inga.ComputeShader;
import inga.Options;
import inga.ShaderSource;
import inga.Spirv;
import inga.TargetOptions;
import inga.fuzz.RandomCompute.Kind;
import inga.machine.CpuTarget.Option;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;

/** Random compute shaders leave the same buffers however they are run, and touch nothing else. */
class RandomComputeTest {
    private static final Options INTERPRETED =
            Options.DEFAULT.withBackend(Backend.INTERPRETER).withThreads(1);

    @ParameterizedTest
    @EnumSource(
            names = {"AUTO", "INTERPRETER"},
            mode = EnumSource.Mode.EXCLUDE)
    void aJitGivesTheInterpretersBits(Backend backend) {
        assumeTrue(backend.isAvailable(), Backend::limit);
        Options jit = INTERPRETED.withBackend(backend);
        // Proving the allocation takes longer than all the rest.
        Options spilling = TargetOptions.with(jit, Option.FORCE_SPILLS);
        List<Options> ways =
                List.of(
                        jit,
                        spilling,
                        jit.withThreads(3),
                        spilling,
                        jit,
                        spilling,
                        TargetOptions.with(jit, Option.CHECK));
        check(
                Kind.WILD,
                28,
                (source, seed) -> run(source, seed, ways.get((int) (seed % ways.size()))));
    }

    @Test
    void optimizingAPreciseShaderChangesNothing() {
        check(
                Kind.EXACT,
                30,
                (source, seed) -> run(source, seed, INTERPRETED.withOptimization(false)));
    }

    @Test
    void writingAndReadingSpirvChangesNothing() {
        check(
                Kind.PORTABLE,
                20,
                (source, seed) ->
                        run(
                                ShaderSource.spirv("random.spv", spirv(source, seed)),
                                seed,
                                INTERPRETED));
    }

    @EnabledIfSystemProperty(
            named = "inga.rounds",
            matches = ".+",
            disabledReason = "a long run only")
    @ParameterizedTest(name = "from our SPIR-V: {0}")
    @ValueSource(booleans = {false, true})
    void lavapipeAgrees(boolean viaSpirv, @TempDir Path folder) {
        Path peers =
                Path.of(
                        Objects.requireNonNullElse(
                                System.getenv("INGA_PEERS"),
                                System.getProperty("user.home") + "/.cache/inga-peers"));
        assumeTrue(Files.isDirectory(peers.resolve("conda")), "bench/peers/setup has not been run");
        check(
                Kind.PORTABLE,
                3,
                (source, seed) -> {
                    try {
                        Path shader =
                                viaSpirv
                                        ? Files.write(
                                                folder.resolve("random.spv"), spirv(source, seed))
                                        : Files.writeString(
                                                folder.resolve(source.name()), source.text());
                        return onLavapipe(shader, inputs(seed), folder);
                    } catch (IOException | InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                });
    }

    private static void check(
            Kind kind, int rounds, BiFunction<ShaderSource, Long, int[][]> other) {
        for (long seed : Seeds.of(rounds)) {
            RandomText.check(
                    seed,
                    omitted -> new RandomCompute(seed, kind, omitted),
                    source ->
                            assertArrayEquals(
                                    run(source, seed, INTERPRETED), other.apply(source, seed)));
        }
    }

    private static byte[] spirv(ShaderSource source, long seed) {
        Options options = Options.DEFAULT.withOptimization(seed % 2 == 0);
        return Spirv.compile(source, options, Spirv.Environment.VULKAN_1_1, false).bytes();
    }

    private static int[][] inputs(long seed) {
        return RandomCompute.WORDS.stream().map(new Choices(~seed)::words).toArray(int[][]::new);
    }

    private static int[][] run(ShaderSource source, long seed, Options options) {
        try (ComputeShader shader = ComputeShader.compile(source, options)) {
            return GuardedBuffer.after(
                    inputs(seed),
                    seed,
                    buffers -> {
                        ComputeShader bound = shader;
                        for (int binding = 0; binding < buffers.length; binding++) {
                            bound = bound.withBuffer(binding, buffers[binding]);
                        }
                        bound.dispatch(RandomCompute.GROUPS);
                    });
        }
    }

    private static int[][] onLavapipe(Path shader, int[][] data, Path folder)
            throws IOException, InterruptedException {
        List<String> words =
                new ArrayList<>(
                        List.of(
                                "lavapipe",
                                "run",
                                shader.toString(),
                                "--groups",
                                "" + RandomCompute.GROUPS));
        for (int binding = 0; binding < data.length; binding++) {
            Path file =
                    Files.write(
                            folder.resolve(binding + ".bin"),
                            MemorySegment.ofArray(data[binding]).toArray(JAVA_BYTE));
            words.addAll(List.of("--buffer", binding + "=" + file, "--save", binding + "=" + file));
        }
        new OutsideTool(Path.of("../bench/peers/peer")).run("", words.toArray(new String[0]));
        for (int binding = 0; binding < data.length; binding++) {
            data[binding] =
                    MemorySegment.ofArray(Files.readAllBytes(folder.resolve(binding + ".bin")))
                            .toArray(JAVA_INT_UNALIGNED);
        }
        return data;
    }
}
