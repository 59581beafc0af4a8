package inga;

import inga.ir.Program;
import inga.kernel.Binding;
import inga.kernel.Member;
import inga.kernel.Unit;
import inga.kernel.texture.Lookups;
import inga.source.Refusal;
import inga.source.Spelling;
import inga.types.OpaqueType;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Sets the uniforms, textures and children of a shader by name, each time in a new copy. */
final class Uniforms {
    private Uniforms() {}

    /** A shader with nothing set, or a {@link ShaderException}. */
    static Binding.Shader initial(Parsed parsed) {
        try {
            return Binding.Shader.of(new Unit(parsed.program()));
        } catch (Refusal refusal) {
            throw parsed.failure(refusal);
        }
    }

    static Binding.Shader set(Binding.Shader shader, String name, List<? extends Number> values) {
        for (Unit.Handle handle : shader.unit().handles()) {
            if (handle.name().equals(name)) {
                throw new IllegalArgumentException(
                        "'" + name + "' takes " + wanted(handle.type()) + ", not numbers");
            }
        }
        byte[] uniforms = shader.uniforms().clone();
        Member.find(shader.unit().uniforms(), name, "uniform")
                .write(ByteBuffer.wrap(uniforms), values);
        return new Binding.Shader(shader.unit(), uniforms, shader.handles(), shader.inputs());
    }

    static Binding.Shader bind(Binding.Shader shader, String name, Child child) {
        Unit unit = shader.unit();
        int handle = handle(unit, name);
        OpaqueType type = unit.handles().get(handle).type();
        Binding binding;
        if (type.isChild()) {
            binding = child(child, type, "'" + name + "'");
        } else if (!Lookups.canRead(type)) {
            throw new IllegalArgumentException(
                    "'"
                            + name
                            + "' is a "
                            + Lookups.nameOf(type)
                            + "; only a sampler2D can be bound");
        } else if (child instanceof Texture texture) {
            binding = texture.binding(view(unit.program()));
        } else {
            throw new IllegalArgumentException("'" + name + "' takes " + wanted(type));
        }
        @Nullable Binding[] handles = shader.handles().clone();
        handles[handle] = binding;
        return new Binding.Shader(unit, shader.uniforms(), handles, shader.inputs());
    }

    /** A child in the role of a type; {@code what} names that role in a message. */
    static Binding child(Child child, OpaqueType type, String what) {
        boolean isShader = type.kind() == OpaqueType.Kind.SHADER;
        if (child instanceof Effect effect && effect.canBe(type)) {
            return effect.binding();
        }
        if (isShader && child instanceof Texture texture) {
            return texture.binding(Texture.View.SKSL);
        }
        if (isShader && child instanceof Child.Color(float r, float g, float b, float a)) {
            return new Binding.Solid(new float[] {r * a, g * a, b * a, a});
        }
        throw new IllegalArgumentException(what + " takes " + wanted(type));
    }

    static Texture.View view(Program program) {
        if (Stage.of(program).language() == Language.SKSL) {
            return Texture.View.SKSL;
        }
        return program.stage() == Program.Stage.FRAGMENT && !program.originUpperLeft()
                ? Texture.View.BOTTOM_FIRST
                : Texture.View.TOP_FIRST;
    }

    /** The uniform of exactly this name, or null. */
    static @Nullable Member declared(Unit unit, String name) {
        for (Member member : unit.uniforms()) {
            if (member.name().equals(name)) {
                return member;
            }
        }
        return null;
    }

    static List<String> names(Unit unit) {
        List<String> names = new ArrayList<>();
        for (Member member : unit.uniforms()) {
            names.add(member.name());
        }
        return List.copyOf(names);
    }

    static List<String> handleNames(Unit unit) {
        List<String> names = new ArrayList<>();
        for (Unit.Handle handle : unit.handles()) {
            names.add(handle.name());
        }
        return List.copyOf(names);
    }

    static List<Number> numbers(double[] values) {
        List<Number> numbers = new ArrayList<>(values.length);
        for (double value : values) {
            numbers.add(value);
        }
        return numbers;
    }

    static List<Number> numbers(float[] values) {
        List<Number> numbers = new ArrayList<>(values.length);
        for (float value : values) {
            numbers.add(value);
        }
        return numbers;
    }

    static List<Number> numbers(int[] values) {
        List<Number> numbers = new ArrayList<>(values.length);
        for (int value : values) {
            numbers.add(value);
        }
        return numbers;
    }

    static List<Number> numbers(long[] values) {
        List<Number> numbers = new ArrayList<>(values.length);
        for (long value : values) {
            numbers.add(value);
        }
        return numbers;
    }

    private static int handle(Unit unit, String name) {
        List<String> names = handleNames(unit);
        int handle = names.indexOf(name);
        if (handle >= 0) {
            return handle;
        }
        if (declared(unit, name) != null) {
            throw new IllegalArgumentException("'" + name + "' takes numbers");
        }
        String what = view(unit.program()) == Texture.View.SKSL ? "child" : "texture";
        throw new IllegalArgumentException(
                "the shader has no " + what + " '" + name + "'" + Spelling.hint(name, names));
    }

    private static String wanted(OpaqueType type) {
        return switch (type.kind()) {
            case SHADER -> "a texture, a colour, or an SkSL effect that has all its inputs";
            case COLOR_FILTER -> "an SkSL colour filter";
            case BLENDER -> "an SkSL blender";
            default -> "a texture";
        };
    }
}
