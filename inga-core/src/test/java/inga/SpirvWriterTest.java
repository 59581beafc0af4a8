package inga;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.Spirv.Environment;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

class SpirvWriterTest {
    @TempDir Path folder;

    private static ShaderSource source(String name) throws IOException {
        try (InputStream in = SpirvWriterTest.class.getResourceAsStream("/spirv/write/" + name)) {
            byte[] bytes = Objects.requireNonNull(in).readAllBytes();
            return ShaderSource.of(name, new String(bytes, StandardCharsets.UTF_8));
        }
    }

    private static String assembly(ShaderSource source, boolean optimized, boolean lines) {
        Options options = Options.DEFAULT.withOptimization(optimized);
        return Spirv.compile(source, options, Environment.VULKAN_1_0, lines).assembly();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exits.comp",
                "layouts.comp",
                "subgroups.comp",
                "opengl.frag",
                "textures.frag",
                "points.vert",
                "child.sksl",
                "lighten.rtb"
            })
    void theValidatorAcceptsIt(String name) throws Exception {
        OutsideTool validator = OutsideTool.require("spirv-val");
        for (Environment vulkan : Environment.values()) {
            if (name.startsWith("subgroups") && vulkan == Environment.VULKAN_1_0) {
                continue;
            }
            for (boolean optimized : List.of(false, true)) {
                Options options = Options.DEFAULT.withOptimization(optimized);
                byte[] module = Spirv.compile(source(name), options, vulkan, optimized).bytes();
                Path file = Files.write(folder.resolve("module.spv"), module);
                assertEquals(
                        "", validator.run("", "--target-env", vulkan.toString(), file.toString()));
            }
        }
    }

    @Test
    void keepsFunctionsAndLinesOnRequest() throws IOException {
        String plain = assembly(source("exits.comp"), false, true);
        assertTrue(plain.contains("OpFunctionCall") && plain.contains("OpLine"), plain);
        String optimized = assembly(source("exits.comp"), true, false);
        assertFalse(optimized.contains("OpFunctionCall") || optimized.contains("OpLine"));
    }

    @Test
    void keepsWhatTheSourceAsksFor() throws IOException {
        String text = assembly(source("layouts.comp"), true, false);
        assertTrue(text.contains("NoContraction") && text.contains("LocalSize 2 3 1"), text);
        assertFalse(text.contains("Float16"), text);
        assertTrue(assembly(source("opengl.frag"), true, false).contains("EarlyFragmentTests"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uniform sampler2DRect r; | a rectangle texture",
                "struct S { sampler2D s; }; uniform S u; | a struct that holds a sampler",
                "uniform sampler2D grid[2][2]; | an array of arrays",
                "in float many[5000]; | locations must be below 4096",
                "layout(location=0) in mat2 a; layout(location=1) in float b; | overlap"
            })
    void refusesAtTheLine(String declaration, String message) {
        ShaderSource source =
                ShaderSource.of("a.frag", "#version 450\n" + declaration + "\nvoid main() {}");
        Diagnostic error =
                assertThrows(ShaderException.class, () -> assembly(source, true, false))
                        .diagnostics()
                        .getFirst();
        assertTrue(error.message().contains(message), error::text);
        assertEquals(2, error.line());
    }

    @Test
    void definesVulkanAndKeepsTheWaitOfASubgroupBarrier() {
        String text =
                """
                #version 450
                #extension GL_KHR_shader_subgroup_basic : require
                layout(local_size_x = 32) in;
                void main() {
                #ifdef VULKAN
                    subgroupBarrier();
                #endif
                }
                """;
        ShaderSource source = ShaderSource.of("wait", text, Stage.COMPUTE);
        Spirv module = Spirv.compile(source, Options.DEFAULT, Environment.VULKAN_1_1, false);
        assertTrue(module.assembly().contains("OpControlBarrier"), module::assembly);
    }

    @Test
    void keepsLargeClusters() throws IOException {
        Spirv module =
                Spirv.compile(
                        source("subgroups.comp"), Options.DEFAULT, Environment.VULKAN_1_1, false);
        assertTrue(module.assembly().contains("ClusteredReduce"));
    }

    @Test
    void reflectsLayoutsByTheRulesOfStd140AndStd430() throws IOException {
        Reflection reflection = Reflection.of(source("layouts.comp"), Options.DEFAULT);
        assertEquals(List.of(2, 3, 1), reflection.workgroupSize());
        assertEquals(List.of("In 1 2", "Out 0 0", "Push null null"), bindings(reflection));
        Reflection.Member item = reflection.resources().get(0).members().get(1);
        assertEquals(16, item.offset());
        assertEquals(
                new Reflection.Member("turn", "mat2x3[2]", 32, 96, 48L, 16L, true, null, null),
                Objects.requireNonNull(item.members()).get(2));
        assertEquals(96L, reflection.resources().get(1).members().get(1).arrayStride());
        assertEquals(16, reflection.resources().get(2).members().getFirst().offset());
    }

    @Test
    void assignsWhatOpenGlLeavesOut() throws IOException {
        Reflection reflection = Reflection.of(source("opengl.frag"), Options.DEFAULT);
        assertEquals(
                List.of(
                        "DefaultUniforms 0 1",
                        "sampler2D 0 2",
                        "Lights 0 0",
                        "Log 0 3",
                        "AtomicCounters3 0 4"),
                bindings(reflection));
        List<Reflection.Member> loose = reflection.resources().getFirst().members();
        assertEquals(List.of(2.0), loose.getFirst().initial());
        assertEquals(16, loose.getLast().offset());
        assertEquals(4, reflection.resources().getLast().members().getFirst().offset());
        assertEquals(
                List.of("turn 2", "uv 1", "layer 0"),
                reflection.inputs().stream().map(in -> in.name() + " " + in.location()).toList());
    }

    private static List<String> bindings(Reflection reflection) {
        return reflection.resources().stream()
                .map(each -> each.type() + " " + each.set() + " " + each.binding())
                .toList();
    }
}
