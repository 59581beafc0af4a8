package inga.lang;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Program;
import inga.ir.Program.Stage;
import inga.lang.FrontEnd.Flavour;
import inga.lang.FrontEnd.Language;
import inga.lang.FrontEnd.Options;
import inga.source.Diagnostics;
import inga.source.Source;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a program says of its shader, and the faults that only the whole text shows. */
class FrontEndTest {
    private static final Options GLSL = Options.of(Language.GLSL, null);

    private static List<String> names(Program program) {
        return program.globals().stream().map(global -> global.name).toList();
    }

    private static void assertSays(String words, Compiled result) {
        assertTrue(result.firstError().contains(words), result.firstError());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"float2 p | SHADER", "half4 c | COLOR_FILTER", "vec4 s, half4 d | BLENDER"})
    void theKindOfAnEffectComesFromMain(String parameters, Stage kind) {
        String text = "half4 main(" + parameters + ") { return half4(1); }";
        assertEquals(kind, Compiled.sksl(text).valid().stage());
        Stage other = kind == Stage.SHADER ? Stage.BLENDER : Stage.SHADER;
        assertSays("signature of 'main'", Compiled.of(text, Options.of(Language.SKSL, other)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "layout(local_size_x = 8) in; void main() {} | COMPUTE",
                "void main() { gl_Position = vec4(0); } | VERTEX",
                "#pragma shader_stage(vertex) ~ void main() {} | VERTEX",
                "void main() {} | FRAGMENT"
            })
    void theStageOfGlslComesFromItsText(String text, Stage stage) {
        assertEquals(
                stage, Compiled.glsl("#version 450\n" + text.replace('~', '\n')).valid().stage());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "#version 450 ~ void main() { gl_Position = vec4(0); EmitVertex(); } | geometry shaders are not supported",
                "#version 450 ~ #pragma shader_stage(tesscontrol) | tesscontrol shaders are not supported",
                "#version 330 ~ layout(local_size_x = 1) in; | needs #version 430",
                "#version 450 ~ void f() {} | no function 'main'",
                "#version 450 ~ void f(); void main() { f(); } | never defined",
                "#version 450 ~ void f(); void g() { f(); } void f() { g(); } void main() {} | recursion",
                "#version 450 ~ layout(location = 1) uniform float a[2]; layout(location = 2) uniform int b; | overlaps",
                "#version 450 ~ layout(binding = 0) buffer B { vec4 a; layout(offset = 8) float b; }; | offset",
                "void main() { gl_FragColor = vec4(0); gl_FragData[0] = vec4(0); } | both",
                "void mainImage(out vec4 c, vec2 p) { ~ if (true) { ~ } | '{' on line 1 is never closed"
            })
    void aWholeTextCanBeWrong(String text, String words) {
        assertSays(words, Compiled.glsl(text.replace('~', '\n')));
    }

    @Test
    void aUnitNeedsNeitherMainNorDefinitions() {
        Source part = new Source("part", "#version 150\nfloat f(); float g() { return f(); }");
        assertTrue(FrontEnd.checkUnit(part, GLSL, new Diagnostics()));
        assertFalse(
                FrontEnd.checkUnit(
                        new Source("part", "float g() { return x; }"), GLSL, new Diagnostics()));
    }

    @Test
    void specializationSizesArraysAndWorkgroups() {
        String text =
                """
                #version 450
                layout(local_size_x_id = 0, local_size_y = 2) in;
                layout(constant_id = 1) const int N = 4;
                layout(constant_id = 2) const bool WIDE = false;
                shared float s[WIDE ? N * gl_WorkGroupSize.x : 1];
                void main() { if (WIDE) s[5] = 1; }
                """;
        assertEquals(List.of(1, 2, 1), Compiled.glsl(text).valid().workgroupSize());
        Map<Integer, Number> values = Map.of(0, 32, 1, 3, 2, 1);
        Compiled special =
                Compiled.of(
                        text,
                        new Options(Language.GLSL, null, Map.of(), null, values, Flavour.EITHER));
        assertEquals(List.of(32, 2, 1), special.valid().workgroupSize());
        assertEquals(96, special.global("s").type.length());
    }

    @Test
    void aFlavourCanBeDemanded() {
        String text =
                "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID, gl_VertexIndex, 0, 1); }";
        assertFalse(Compiled.glsl(text).valid().originUpperLeft());
        assertSays("gl_VertexIndex", Compiled.of(text, GLSL.withFlavour(Flavour.OPENGL)));
        assertSays("gl_VertexID", Compiled.of(text, GLSL.withFlavour(Flavour.VULKAN)));
    }

    @Test
    void shadertoyHasOnlyTheInputsThatAreUsed() {
        Program program =
                Compiled.glsl(
                                """
                                uniform float iTime;
                                #define mainImage(O, U) O = texture2D(iChannel1, U / iResolution.xy) * iTime * 2
                                #if HW_PERFORMANCE != 1
                                #error slow
                                #endif
                                """)
                        .valid();
        assertEquals(
                Set.of("iTime", "iChannel1", "iResolution", "gl_FragCoord", "shadertoyColor"),
                Set.copyOf(names(program)));
    }

    @Test
    void aShaderWithoutAVersionMayBeForWebGlOrTheDesktop() {
        String webGl =
                "precision mediump float; uniform float time; float t = time * 2.; void main() { gl_FragColor = vec4(t); }";
        assertEquals(0, Compiled.glsl(webGl).global("gl_FragColor").location);
        assertSays("constant expression", Compiled.of(webGl, GLSL.withFlavour(Flavour.OPENGL)));
        Compiled.glsl("void main() { gl_FragColor = gl_FragCoord / 640; }").valid();
    }

    @Test
    void decorationsReachTheGlobals() {
        Compiled result =
                Compiled.glsl(
                        """
                        #version 450
                        layout(std140, row_major) buffer;
                        layout(set = 1, binding = 2) readonly buffer B { float a; mat2 m; layout(offset = 64) vec3 v[]; } b;
                        layout(binding = 0, offset = 8) uniform atomic_uint counters[2];
                        layout(binding = 0) uniform atomic_uint next;
                        uniform float gain = 1.5 * 2;
                        in Data { flat int id; layout(location = 4, component = 2) vec2 uv; } data;
                        float sized[];
                        void main() { precise float x = sized[6]; }
                        """);
        Global buffer = result.global("b");
        assertEquals(List.of(1, 2), List.of(buffer.set, buffer.binding));
        assertEquals(Set.of(Global.Flag.READ_ONLY), buffer.flags);
        assertEquals(List.of(0L, 16L, 64L), Objects.requireNonNull(buffer.layout).offsets());
        assertEquals(16, result.global("next").offset);
        assertEquals(Constant.f32(3), result.global("gain").initializer);
        assertEquals(Set.of(Global.Flag.FLAT), result.global("data").members.get(0).flags);
        assertEquals(2, result.global("data").members.get(1).component);
        assertEquals(7, result.global("sized").type.length());
        assertTrue(result.valid().exact());
    }

    @Test
    void onlyReachableFunctionsAreKeptCalleesFirst() {
        Program program =
                Compiled.glsl(
                                "void b(); void unused() {} void a() { b(); } void main() { a(); } void b() {}")
                        .valid();
        assertEquals(
                List.of("b", "a", "main"),
                program.functions().stream().map(Function::name).toList());
    }
}
