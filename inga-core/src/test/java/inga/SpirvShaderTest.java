package inga;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.spirv.Modules;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Runs modules: hand-written ones against their comments, and glslc's against their GLSL. */
class SpirvShaderTest {
    private static final Path WORKLOADS = Path.of("../bench/peers/workloads");
    private static final int WORDS = 1 << 18;
    private static final int SIDE = 32;

    /** Makes a Vulkan shader of one for Shadertoy, whose loose uniforms become constants. */
    private static final String TOY =
            """
            #version 450
            layout(push_constant) uniform Toy { vec3 iResolution; float iTime; };
            layout(binding = 0) uniform sampler2D iChannel0;
            layout(location = 0) out vec4 toyColor;
            %s
            void main() { mainImage(toyColor, gl_FragCoord.xy); }
            """;

    @ParameterizedTest
    @MethodSource("inga.spirv.Modules#handWritten")
    void computesWhatItsCommentSays(Path file) throws IOException {
        int[] expected = numbers(file, "; EXPECT ");
        for (Backend backend : Pictures.BACKENDS) {
            for (boolean optimized : List.of(false, true)) {
                Options options = Options.DEFAULT.withBackend(backend).withOptimization(optimized);
                int[] buffer = Arrays.copyOf(numbers(file, "; GIVEN "), expected.length);
                assertArrayEquals(expected, run(ShaderSource.read(file), options, buffer));
            }
        }
    }

    @Test
    void readsEitherByteOrderAndSpecializes() throws IOException {
        int[] words =
                Modules.assemble(Files.readString(Modules.FOLDER.resolve("constants.spvasm")))
                        .words();
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES).order(order);
            bytes.asIntBuffer().put(words);
            ShaderSource source = ShaderSource.spirv("a.spv", bytes.array());
            Options options = Options.DEFAULT.withSpecialization(4, 5).withEntryPoint("main");
            assertArrayEquals(new int[] {0, 15, 7, 15}, run(source, options, new int[4]));
            try (ComputeShader shader = ComputeShader.compile(source, options)) {
                assertEquals(List.of(2, 2, 2), shader.workgroupSize());
            }
        }
    }

    static List<Arguments> computeShaders() throws IOException {
        return atEachLevel(".comp");
    }

    static List<Arguments> fragmentShaders() throws IOException {
        return atEachLevel(".frag");
    }

    @ParameterizedTest
    @MethodSource("computeShaders")
    void computesAsItsGlslDoes(Path file, String level) throws IOException, InterruptedException {
        byte[] module = Modules.glslc(file, Files.readString(file), level);
        int[][] expected = dispatch(ShaderSource.read(file));
        int[][] found = dispatch(ShaderSource.spirv("a.spv", module));
        if (level.equals("-O0")) {
            assertArrayEquals(expected, found);
            return;
        }
        for (int binding = 0; binding < expected.length; binding++) {
            for (int i = 0; i < WORDS; i++) {
                if (!isClose(expected[binding][i], found[binding][i])) {
                    assertEquals(
                            expected[binding][i],
                            found[binding][i],
                            "binding " + binding + ", word " + i);
                }
            }
        }
    }

    /** Whether two words could be floats that are rounded differently; small integers cannot. */
    private static boolean isClose(int a, int b) {
        float x = Float.intBitsToFloat(a);
        float y = Float.intBitsToFloat(b);
        float size = Math.max(Math.abs(x), Math.abs(y));
        return size >= Float.MIN_NORMAL && Math.abs(x - y) <= 1e-4 * Math.max(1, size);
    }

    @ParameterizedTest
    @MethodSource("fragmentShaders")
    void drawsAsItsGlslDoes(Path file, String level) throws IOException, InterruptedException {
        String text = Files.readString(file);
        if (!text.startsWith("#version")) {
            text =
                    TOY.formatted(
                            text.replaceAll("uniform (\\w+) (\\w+);", "const $1 $2 = $1(0.5);"));
        }
        int[] found = draw(ShaderSource.spirv("a.spv", Modules.glslc(file, text, level)));
        // Vulkan counts rows from the top.
        String upright =
                text.replaceFirst("\n", "\nlayout(origin_upper_left) in vec4 gl_FragCoord;\n");
        int[] expected = draw(ShaderSource.of("a.frag", upright));
        int wrong = 0;
        for (int i = 0; i < expected.length; i++) {
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                wrong +=
                        Math.abs((expected[i] >> shift & 0xFF) - (found[i] >> shift & 0xFF)) > 2
                                ? 1
                                : 0;
            }
        }
        assertTrue(Arrays.stream(expected).distinct().count() > 8, "the picture is too plain");
        assertTrue(wrong <= 8, wrong + " channels differ");
    }

    private static List<Arguments> atEachLevel(String extension) throws IOException {
        List<Arguments> runs = new ArrayList<>();
        for (Path folder : List.of(Modules.FOLDER, WORKLOADS)) {
            for (Path file : Modules.files(folder, extension)) {
                runs.add(Arguments.of(file, "-O0"));
                runs.add(Arguments.of(file, "-O"));
            }
        }
        return runs;
    }

    private static int[] numbers(Path file, String prefix) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> line.startsWith(prefix))
                .flatMap(line -> Arrays.stream(line.substring(prefix.length()).split(" ")))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private static int[] run(ShaderSource source, Options options, int[] buffer) {
        try (ComputeShader shader = ComputeShader.compile(source, options)) {
            shader.withBuffer(0, buffer).dispatch(1);
        }
        return buffer;
    }

    /** Runs one workgroup on buffers of random floats from 0 to 1. */
    private static int[][] dispatch(ShaderSource source) {
        Random random = new Random(1);
        try (ComputeShader shader = ComputeShader.compile(source)) {
            int[][] buffers = new int[shader.blocks().size()][WORDS];
            ComputeShader bound = shader;
            for (int binding = 0; binding < buffers.length; binding++) {
                Arrays.setAll(buffers[binding], i -> Float.floatToRawIntBits(random.nextFloat()));
                bound = bound.withBuffer(binding, buffers[binding]);
            }
            bound.dispatch(1);
            return buffers;
        }
    }

    private static int[] draw(ShaderSource source) {
        Random random = new Random(1);
        int[] pixels = new int[SIDE * SIDE];
        try (Effect effect = Effect.compile(source)) {
            Effect bound = effect.withTime(1.5);
            for (String child : effect.children()) {
                BufferedImage noise = new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB);
                noise.setRGB(0, 0, 8, 8, random.ints(64).toArray(), 0, 8);
                bound = child.equals("filtering") ? bound : bound.with(child, noise);
            }
            bound.render(pixels, SIDE, SIDE);
        }
        return pixels;
    }
}
