package inga.conformance.deqp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

import java.util.List;

class TestFileTest {
    private static final String FILE =
            """
            group outer "A # in quotes"  # and a comment
              case end
                version 310 es
                require extension { "GL_A" | "GL_B" } in { fragment }
                values { input ivec2 a = [ ivec2(1, -2) | ivec2(3, 4) ]; uniform float "u.x" = 1e-3; }
                both ""  dropped
            \t#version 310 es
                  ${DECLARATIONS:single-line}
                a\\tb\\\\ ${SETUP}
                ""
              end
              case left_out require only_glsl_es_100_support both ""
                ""
              end
            end
            """;

    @Test
    void bothGivesACaseForEachStage() {
        List<ShaderCase> cases = TestFile.parse(FILE);
        assertEquals(
                List.of("outer.end_vertex", "outer.end_fragment"),
                cases.stream().map(ShaderCase::name).toList());
        assertEquals(
                List.of(
                        new Value(
                                Value.Role.INPUT,
                                "ivec2",
                                "a",
                                List.of(List.of("1", "-2"), List.of("3", "4"))),
                        new Value(Value.Role.UNIFORM, "float", "u.x", List.of(List.of("1e-3")))),
                cases.getFirst().values());
    }

    @Test
    void placeholdersAreFilledForTheStage() {
        CaseSources sources = new CaseSources(TestFile.parse(FILE).getLast(), false);
        assertEquals(
                """
                #version 310 es
                #extension GL_A : require
                  layout(location = 0) out mediump vec4 dEQP_FragColor; in vec2 v_a;\s
                a\tb\\ ivec2 a = ivec2(v_a * 1.0025);

                """,
                sources.fragment());
        assertTrue(sources.vertex().contains("v_a = a_a;"), sources.vertex());
    }

    @Test
    void aMalformedFileIsRefusedWithItsLine() {
        Exception fault =
                assertThrows(
                        IllegalArgumentException.class,
                        () -> TestFile.parse("case a\nboth \"\"\nvoid"));
        assertEquals("line 2: this source has no end", fault.getMessage());
    }
}
