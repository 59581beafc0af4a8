package inga.lang;

import inga.ir.Program.Stage;
import inga.lang.preprocess.Directive;
import inga.lang.preprocess.Preprocessor;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** Tells the stage of a GLSL text from its {@code #pragma shader_stage} or from its words. */
final class Stages {
    private Stages() {}

    /**
     * The stage to compile for: the given one, or else the one that the text shows.
     *
     * @throws Refusal if the text is for a stage that Inga lacks
     */
    static Stage settle(Preprocessor.Result text, @Nullable Stage given) {
        for (Directive directive : text.directives()) {
            if (directive instanceof Directive.Pragma pragma
                    && pragma.words().size() > 2
                    && pragma.words().getFirst().is("shader_stage")) {
                Stage named = named(pragma.words().get(2).text(), pragma.span());
                return given == null ? named : given;
            }
        }
        if (given != null) {
            return given;
        }
        Stage found = Stage.FRAGMENT;
        for (Token token : text.tokens()) {
            String stage = token.is(TokenKind.IDENTIFIER) ? stageOf(token.text()) : null;
            // Other stages share the words of vertex and compute shaders, so all are looked at.
            found = stage == null ? found : named(stage, token.span());
        }
        return found;
    }

    private static @Nullable String stageOf(String word) {
        return switch (word) {
            case "local_size_x",
                    "local_size_y",
                    "local_size_z",
                    "local_size_x_id",
                    "gl_GlobalInvocationID",
                    "gl_LocalInvocationID",
                    "gl_WorkGroupID" ->
                    "compute";
            case "gl_Position",
                    "gl_PointSize",
                    "gl_Vertex",
                    "gl_VertexID",
                    "gl_VertexIndex",
                    "attribute" ->
                    "vertex";
            case "EmitVertex", "EmitStreamVertex", "gl_PrimitiveIDIn" -> "geometry";
            case "gl_TessCoord", "gl_TessLevelOuter", "gl_TessLevelInner", "gl_out" ->
                    "tessellation";
            case "SetMeshOutputsEXT", "EmitMeshTasksEXT", "gl_MeshVerticesEXT" -> "mesh";
            case "traceRayEXT", "rayPayloadEXT", "rayPayloadInEXT", "hitAttributeEXT" ->
                    "ray-tracing";
            default -> null;
        };
    }

    private static Stage named(String name, Span span) {
        for (Stage stage : List.of(Stage.VERTEX, Stage.FRAGMENT, Stage.COMPUTE)) {
            if (stage.name().equalsIgnoreCase(name)) {
                return stage;
            }
        }
        throw new Refusal(
                span,
                name + " shaders are not supported, only vertex, fragment and compute shaders");
    }
}
