package inga;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Binding and dispatching, on each back end that can run here. */
@ParameterizedClass
@MethodSource("backends")
class ComputeShaderTest {
    private static final String COPY =
            """
            layout(local_size_x = 4) in;
            layout(binding = 0) readonly buffer Source { int header; int source[]; };
            layout(binding = 1) buffer Target { int values[]; } target;
            layout(set = 1, binding = 2) buffer Spare { vec4 spare; };
            void main() {
                target.values[gl_GlobalInvocationID.x] = header + source[gl_GlobalInvocationID.x];
            }
            """;

    private final Options options;

    ComputeShaderTest(Backend backend) {
        options = Options.DEFAULT.withBackend(backend);
    }

    static List<Backend> backends() {
        return Arrays.stream(Backend.values())
                .filter(backend -> backend != Backend.AUTO && backend.isAvailable())
                .toList();
    }

    @Test
    void readsBeyondABufferGiveZeroAndWritesAreDropped() {
        int[] all = new int[8];
        compile(COPY)
                .withBuffer("Source", new int[] {100, 1, 2, 3})
                .withBuffer("target", MemorySegment.ofArray(all).asSlice(0, 22))
                .dispatch(3);
        assertArrayEquals(new int[] {101, 102, 103, 100, 100, 0, 0, 0}, all);
    }

    @Test
    void aMissingOrShortBufferIsAnErrorBeforeAnythingRuns() {
        int[] target = {7};
        ComputeShader shader = compile(COPY).withBuffer(1, target);
        assertFails(
                ShaderException.class,
                "the storage block 'Source' (binding 0) is used, but no buffer is bound to it",
                () -> shader.dispatch(0));
        assertFails(
                ShaderException.class,
                "'Source' (binding 0) needs 4 bytes, but its buffer has 3",
                () -> shader.withBuffer(0, new byte[3]).dispatch(1));
        assertEquals(7, target[0]);
    }

    @Test
    void namesAndBindingsThatFitNothingAreRefused() {
        ComputeShader shader = compile(COPY);
        assertEquals(List.of("Source", "Target", "Spare"), shader.blocks());
        assertRefused("'Source'", () -> shader.withBuffer("Suorce", new int[1]));
        assertRefused("no buffer at binding 2", () -> shader.withBuffer(2, new int[1]));
        assertRefused("no push constants", () -> shader.withPushConstants(MemorySegment.NULL));
        assertRefused("no uniform 'scale'", () -> shader.with("scale", 1));
        assertRefused("lies in the buffer", () -> shader.with("header", 1));
        assertRefused("no buffer is bound", () -> shader.write("header", 1));
        assertRefused("'header'", () -> shader.read("heder"));
    }

    @Test
    void groupCountsAreChecked() {
        int[] target = new int[4];
        ComputeShader shader = compile(COPY).withBuffer(0, new int[] {5}).withBuffer(1, target);
        shader.dispatch(0);
        shader.dispatch(1 << 30, Integer.MAX_VALUE, 0);
        assertArrayEquals(new int[4], target);
        assertRefused("not -1", () -> shader.dispatch(1, -1));
        assertRefused("from 0 to 1073741824", () -> shader.dispatch((1 << 30) + 1));
        assertRefused("fewer than", () -> shader.dispatch(1 << 30, 1 << 30, 1 << 30));
    }

    @Test
    void aHugeDispatchAndAnEndlessBarrierLoopStopAtTheTimeLimit() {
        Options limited = options.withTimeLimit(Duration.ofMillis(30));
        ComputeShader copy =
                compile(COPY, limited).withBuffer(0, new int[1]).withBuffer(1, new int[0]);
        assertThrows(ShaderStoppedException.class, () -> copy.dispatch(1 << 30, 1 << 30, 3));
        ComputeShader endless =
                compile(
                        """
                        layout(local_size_x = 100) in;
                        shared uint turns;
                        void main() {
                            for (;;) { atomicAdd(turns, 1u); barrier(); }
                        }
                        """,
                        limited);
        assertFails(ShaderStoppedException.class, "test.comp:5:", () -> endless.dispatch(4));
    }

    @Test
    void everyWorkgroupRunsOnceOnManyThreads() {
        int[] cells = new int[37 * 11 * 5];
        compile(
                        """
                        layout(local_size_x = 1) in;
                        layout(binding = 0) buffer Cells { uint cells[]; };
                        void main() {
                            uvec3 id = gl_WorkGroupID, count = gl_NumWorkGroups;
                            uint at = (id.z * count.y + id.y) * count.x + id.x;
                            for (uint i = 0u; i <= at; i++) cells[at]++;
                        }
                        """,
                        options.withThreads(5))
                .withBuffer(0, cells)
                .dispatch(37, 11, 5);
        assertArrayEquals(IntStream.rangeClosed(1, cells.length).toArray(), cells);
    }

    @Test
    void overlappingBuffersSeeEachOthersWrites() {
        ComputeShader shader =
                compile(
                        """
                        layout(local_size_x = 1) in;
                        layout(binding = 0) readonly buffer Seen { int seen[]; };
                        layout(binding = 1) buffer Changed { int changed[]; };
                        void main() {
                            changed[1] = seen[1];
                            changed[0] = 9;
                            changed[2] = seen[1];
                        }
                        """);
        try (Arena arena = Arena.ofConfined()) {
            for (MemorySegment all :
                    List.of(MemorySegment.ofArray(new int[4]), arena.allocate(JAVA_INT, 4))) {
                all.setAtIndex(JAVA_INT, 1, 5);
                shader.withBuffer(0, all).withBuffer(1, all.asSlice(4)).dispatch(1);
                assertArrayEquals(new int[] {0, 9, 5, 9}, all.toArray(JAVA_INT));
                shader.withBuffer(0, all).withBuffer(1, all).dispatch(1);
                assertArrayEquals(new int[] {9, 9, 9, 9}, all.toArray(JAVA_INT));
            }
        }
    }

    @Test
    void blocksAtOneBindingShareABuffer() {
        int[] data = new int[2];
        compile(
                        """
                        layout(local_size_x = 1) in;
                        layout(binding = 3) readonly buffer Bits { int bits[]; };
                        layout(binding = 3) buffer Reals { float reals[]; };
                        void main() {
                            int before = bits[0];
                            reals[0] = 1.0;
                            reals[1] = intBitsToFloat(bits[0] + before);
                        }
                        """)
                .withBuffer(3, data)
                .dispatch(1);
        assertArrayEquals(new int[] {0x3F800000, 0x3F800000}, data);
    }

    @Test
    void anArrayOfBlocksIsBoundByElementByNameOrAtFollowingBindings() {
        int[][] layers = {{1}, {2}, {3}};
        compile(
                        """
                        layout(local_size_x = 3) in;
                        layout(binding = 4) buffer Layer { int value; } layers[3];
                        void main() { layers[gl_LocalInvocationIndex].value *= 10; }
                        """)
                .withBuffer("layers[0]", layers[0])
                .withBuffer(0, 4, 1, MemorySegment.ofArray(layers[1]))
                .withBuffer(6, layers[2])
                .dispatch(1);
        assertArrayEquals(new int[][] {{10}, {20}, {30}}, layers);
    }

    @Test
    void uniformsOfEveryKindAreSetByName() {
        float[] sums = new float[2];
        ComputeShader shader =
                compile(
                                """
                                layout(local_size_x_id = 1) in;
                                layout(constant_id = 2) const float BIAS = 0.0;
                                layout(binding = 0) buffer Sums { float sums[]; };
                                layout(binding = 1) uniform Scene { vec3 axis; mat2 turn; } scene;
                                layout(push_constant) uniform Push { int unset; float pushed; };
                                uniform float loose = 1000.0;
                                void main() {
                                    sums[gl_LocalInvocationIndex] = BIAS + scene.axis.z
                                        + scene.turn[1][0] + pushed + loose + unset;
                                }
                                """,
                                options.withSpecialization(1, 2).withSpecialization(2, 0.5))
                        .withBuffer(0, sums)
                        .with("scene.axis", 7, 8, 1)
                        .with("scene.turn", 0, 0, 20, 0);
        assertEquals(List.of(2, 1, 1), shader.workgroupSize());
        shader.with("pushed", 300).with("loose", 4000).with("scene.axis[2]", 2).dispatch(1);
        assertArrayEquals(new float[] {4322.5f, 4322.5f}, sums);
        for (int again = 0; again < 3; again++) {
            sums[0] = 0;
            shader.dispatch(1);
            assertEquals(1021.5f, sums[0]);
        }
        shader.withPushConstants(MemorySegment.ofArray(new float[] {0, 600, 9})).dispatch(1);
        assertEquals(1621.5f, sums[0]);
        assertRefused("'scene.axis'", () -> shader.with("scene.axes", 1, 2, 3));
    }

    @Test
    void membersAreWrittenAndReadThroughTheirLayout() {
        ComputeShader unbound =
                compile(
                        """
                        #extension GL_ARB_gpu_shader_int64 : require
                        layout(local_size_x = 2) in;
                        struct Body { vec3 place; };
                        layout(std430, binding = 0) buffer World { uint64_t id; Body bodies[]; };
                        void main() {
                            bodies[gl_LocalInvocationIndex].place *= float(bodies.length());
                            if (gl_LocalInvocationIndex == 0u) id++;
                        }
                        """);
        assertEquals(16 + 2 * 16, unbound.sizeOf("World", 2));
        float[] world = new float[12];
        ComputeShader shader = unbound.withBuffer(0, world);
        shader.write("id", new long[] {Long.MAX_VALUE});
        shader.write("bodies", 1, 2, 3, 4, 5, 0);
        shader.write("bodies[1].place[2]", 6);
        shader.dispatch(1);
        assertArrayEquals(new float[] {2, 4, 6, 0, 8, 10, 12, 0}, Arrays.copyOfRange(world, 4, 12));
        assertArrayEquals(new double[] {2, 4, 6, 8, 10, 12}, shader.read("bodies"));
        assertArrayEquals(new double[] {0x1p63}, shader.read("id"));
        assertArrayEquals(new long[] {Long.MIN_VALUE}, shader.readLongs("id"));
        assertRefused("its buffer has 48", () -> shader.read("bodies[2]"));
        assertRefused("takes 6 values, not 4", () -> shader.write("bodies", 1, 2, 3, 4));
    }

    @Test
    void atomicCountersLieAtTheirOffsets() {
        int[] counters = {0, 0, 50, 0};
        int[] seen = new int[1];
        ComputeShader shader =
                compile(
                                """
                                layout(local_size_x = 10) in;
                                layout(binding = 0, offset = 4) uniform atomic_uint up;
                                layout(binding = 0) uniform atomic_uint down[2];
                                layout(binding = 0) buffer Seen { uint least; };
                                void main() {
                                    atomicCounterIncrement(up);
                                    atomicMax(least, 100u - atomicCounterDecrement(down[0]));
                                }
                                """)
                        .withBuffer("up", counters)
                        .withBuffer(0, seen);
        shader.dispatch(3);
        assertArrayEquals(new int[] {0, 30, 20, 0}, counters);
        assertEquals(80, seen[0]);
        assertArrayEquals(new long[] {20, 0}, shader.readLongs("down"));
    }

    @Test
    void aTextureIsSampled() {
        float[] reds = new float[3];
        compile(
                        """
                        layout(local_size_x = 1) in;
                        layout(binding = 0) buffer Reds { vec3 reds; };
                        layout(binding = 1) uniform sampler2D picture;
                        void main() {
                            reds = vec3(texelFetch(picture, ivec2(0, 1), 0).r,
                                texture(picture, vec2(0.5)).r, textureSize(picture, 0).y);
                        }
                        """)
                .withBuffer(0, reds)
                .with("picture", Texture.of(new int[] {0xFF000000, 0xFFFF0000}, 1, 2))
                .dispatch(1);
        assertArrayEquals(new float[] {1, 0.5f, 2}, reds, 1e-2f);
    }

    @Test
    void aBufferMayPassFourGibibytes(@TempDir Path folder) throws IOException {
        long bytes = 5L << 30;
        try (Arena arena = Arena.ofShared();
                FileChannel file =
                        FileChannel.open(
                                folder.resolve("sparse"),
                                StandardOpenOption.CREATE_NEW,
                                StandardOpenOption.SPARSE,
                                StandardOpenOption.READ,
                                StandardOpenOption.WRITE)) {
            MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
            memory.set(JAVA_BYTE, bytes - 4, (byte) 40);
            ComputeShader shader =
                    compile(
                                    """
                                    layout(local_size_x = 32) in;
                                    layout(binding = 0) buffer Big { uint words[]; };
                                    void main() {
                                        uint i = gl_LocalInvocationIndex, last = words.length() - 1;
                                        words[last - 15u + i] += i;
                                        atomicAdd(words[last - 100u - i * i], 1u);
                                    }
                                    """)
                            .withBuffer(0, memory);
            shader.dispatch(1);
            assertEquals(55, memory.get(JAVA_INT, bytes - 4));
            assertArrayEquals(new long[] {1}, shader.readLongs("words[" + (bytes / 4 - 110) + "]"));
        }
    }

    @Test
    void memoryBeyondTheLimitsIsRefused() {
        String shared =
                """
                layout(local_size_x = 1) in;
                shared float big[300000];
                void main() { big[gl_WorkGroupID.x] = 1.0; }
                """;
        assertFails(
                ShaderException.class,
                "the shared variables take 1200000 bytes",
                () -> compile(shared).prepare());
        String kept =
                """
                layout(local_size_x = 1024) in;
                shared float sum;
                void main() {
                    float big[20000];
                    big[gl_WorkGroupID.x] = 1.0;
                    barrier();
                    sum = big[gl_LocalInvocationIndex];
                }
                """;
        assertFails(ShaderException.class, "keeps across barriers", () -> compile(kept).prepare());
    }

    private ComputeShader compile(String text) {
        return compile(text, options);
    }

    private static ComputeShader compile(String text, Options options) {
        return ComputeShader.compile(
                ShaderSource.of("test.comp", "#version 450\n" + text), options);
    }

    private static void assertRefused(String part, Executable action) {
        assertFails(IllegalArgumentException.class, part, action);
    }

    private static void assertFails(
            Class<? extends Exception> type, String part, Executable action) {
        String message = String.valueOf(assertThrows(type, action).getMessage());
        assertTrue(message.contains(part), message);
    }
}
