package inga.lang.builtin;

import static org.junit.jupiter.api.Assertions.assertFalse;

import inga.ir.Program.Stage;
import inga.lang.Compiled;
import inga.lang.FrontEnd;
import inga.lang.dialect.Dialect;
import inga.lang.dialect.Extensions;
import inga.lang.dialect.TypeNames;
import inga.lang.tree.Callee;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Calls every overload of every built-in function, and validates the IR that results. */
class BuiltinFunctionsTest {
    private static final String DERIVED =
            """
            texture textureProj textureLod textureOffset textureProjOffset textureLodOffset \
            textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad \
            textureProjGradOffset textureSize textureQueryLod textureQueryLevels textureSamples \
            texelFetch texelFetchOffset textureGather textureGatherOffset textureGatherOffsets \
            texture1DProj texture2DLod texture3D textureCubeGradARB texture2DRect shadow2DProj \
            imageLoad imageStore imageSize imageSamples imageAtomicAdd imageAtomicCompSwap \
            imageAtomicLoad imageAtomicStore atomicAdd atomicMin atomicMax atomicAnd atomicOr \
            atomicXor atomicExchange atomicCompSwap atomicLoad atomicStore\
            """;

    private final Dialect dialect =
            new Dialect(
                    Dialect.Family.DESKTOP,
                    460,
                    EnumSet.of(Dialect.Allowance.OPENGL, Dialect.Allowance.VULKAN));

    /** The name of a global for each declaration, in which {@code @} stands for that name. */
    private final Map<String, String> globals = new LinkedHashMap<>();

    @ParameterizedTest
    @EnumSource(names = {"FRAGMENT", "COMPUTE"})
    void everyOverloadCompiles(Stage stage) {
        dialect.setExtension("all", true);
        BuiltinFunctions functions = new BuiltinFunctions(dialect, stage);
        List<Callee> overloads = new ArrayList<>();
        for (String name : new LinkedHashSet<>(functions.names())) {
            overloads.addAll(functions.overloads(name, null));
        }
        for (String name : DERIVED.split(" ", 0)) {
            List<Callee> derived = new ArrayList<>();
            firstArguments().forEach(first -> derived.addAll(functions.overloads(name, first)));
            assertFalse(derived.isEmpty() && stage == Stage.FRAGMENT, name);
            overloads.addAll(derived);
        }
        StringBuilder body = new StringBuilder();
        for (Callee overload : overloads) {
            StringJoiner call = new StringJoiner(", ", overload.name() + "(", ");\n");
            overload.parameters().forEach(parameter -> call.add(argument(parameter)));
            Type result = overload.result();
            body.append(result == SpecialType.VOID ? "" : global(result, "%s @;") + " = ")
                    .append(call);
        }
        StringBuilder text = new StringBuilder("#version 460\n");
        Extensions.names(dialect.family())
                .forEach(name -> text.append("#extension " + name + " : require\n"));
        globals.forEach(
                (declaration, name) -> text.append(declaration.replace("@", name)).append('\n'));
        Compiled.of(
                        text + "void main() {\n" + body + "}",
                        FrontEnd.Options.of(FrontEnd.Language.GLSL, stage))
                .valid();
    }

    private List<Type> firstArguments() {
        List<Type> types = new ArrayList<>(List.of(ScalarType.I32, ScalarType.U64, ScalarType.F32));
        for (String stem : List.of("sampler", "isampler", "texture", "image", "uimage")) {
            for (String shape : List.of("1D", "2D", "3D", "Cube", "2DRect", "Buffer", "2DMS")) {
                for (String suffix : List.of("", "Array", "Shadow", "ArrayShadow")) {
                    if (dialect.word(stem + shape + suffix).type() instanceof OpaqueType type) {
                        types.add(type);
                    }
                }
            }
        }
        return types;
    }

    private String argument(Callee.Parameter parameter) {
        Type type = parameter.type();
        if (type instanceof OpaqueType opaque) {
            return global(
                    type,
                    opaque.equals(OpaqueType.ATOMIC_COUNTER)
                            ? "layout(binding = 0) uniform %s @;"
                            : "uniform %s @;");
        }
        return switch (parameter.mode()) {
            case ATOMIC -> global(type, "buffer B@ { %s @; };");
            case INTERPOLANT -> global(type, "in %s @;");
            case CONSTANT, TEXEL_OFFSET, COMPONENT, CLUSTER ->
                    TypeNames.of(type, dialect)
                            + (type instanceof ArrayType
                                    ? "(ivec2(0), ivec2(1), ivec2(2), ivec2(3))"
                                    : "(2)");
            default -> global(type, "%s @;");
        };
    }

    private String global(Type type, String form) {
        return globals.computeIfAbsent(
                form.replace("%s", TypeNames.of(type, dialect)), _ -> "g" + globals.size());
    }
}
