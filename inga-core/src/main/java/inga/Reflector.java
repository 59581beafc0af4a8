package inga;

import inga.Reflection.Kind;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Program;
import inga.lang.dialect.TypeNames;
import inga.source.Refusal;
import inga.spirv.write.Interface;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Describes a program's interface in the API's terms. */
final class Reflector implements Callable<Reflection> {
    /** Structs that each hold the one before twice would otherwise fill the memory. */
    private static final int MAX_PARTS = 1_000_000;

    private final Program program;
    private int parts;

    Reflector(Program program) {
        this.program = program;
    }

    @Override
    public Reflection call() {
        Interface face = new Interface(program);
        List<Reflection.Resource> resources = new ArrayList<>();
        for (Interface.Resource resource : face.resources()) {
            resources.add(resource(resource));
        }
        Stage stage = Stage.of(program);
        return new Reflection(
                stage,
                stage == Stage.COMPUTE ? program.workgroupSize() : null,
                variables(face, Global.Space.INPUT),
                variables(face, Global.Space.OUTPUT),
                List.copyOf(resources));
    }

    private static List<Reflection.Variable> variables(Interface face, Global.Space space) {
        List<Reflection.Variable> all = new ArrayList<>();
        for (Interface.Varying varying : face.varyings()) {
            Global global = varying.global();
            if (global.space == space && global.members.isEmpty()) {
                all.add(variable("", global, varying.location()));
            }
            for (int i = 0; global.space == space && i < global.members.size(); i++) {
                String block = TypeNames.of(global.type, false) + ".";
                all.add(variable(block, global.members.get(i), varying.members().get(i)));
            }
        }
        return List.copyOf(all);
    }

    private static Reflection.Variable variable(String prefix, Global global, int location) {
        return new Reflection.Variable(
                prefix + global.name,
                TypeNames.of(global.type, false),
                stated(location),
                stated(global.component),
                global.builtin == null ? null : global.builtin.name().toLowerCase(Locale.ROOT));
    }

    private Reflection.Resource resource(Interface.Resource resource) {
        Global global = resource.global();
        Layout layout = global.layout;
        return new Reflection.Resource(
                global.name,
                TypeNames.of(Interface.element(global.type), false),
                kind(global),
                stated(resource.set()),
                stated(resource.binding()),
                global.type instanceof ArrayType array ? array.length() : 1,
                layout == null ? null : layout.size(),
                layout == null ? List.of() : members(layout, global.members));
    }

    private static Kind kind(Global global) {
        if (!(Interface.element(global.type) instanceof OpaqueType handle)) {
            return switch (global.space) {
                case STORAGE_BLOCK -> Kind.STORAGE_BUFFER;
                case PUSH_CONSTANT -> Kind.PUSH_CONSTANT;
                default -> Kind.UNIFORM_BUFFER;
            };
        }
        boolean stores = handle.kind() == OpaqueType.Kind.IMAGE;
        return switch (handle.shape()) {
            case BUFFER -> stores ? Kind.STORAGE_TEXEL_BUFFER : Kind.UNIFORM_TEXEL_BUFFER;
            case SUBPASS -> Kind.INPUT_ATTACHMENT;
            default ->
                    switch (handle.kind()) {
                        case IMAGE -> Kind.STORAGE_IMAGE;
                        case TEXTURE -> Kind.SAMPLED_IMAGE;
                        case SAMPLER -> Kind.SAMPLER;
                        default -> Kind.COMBINED_IMAGE_SAMPLER;
                    };
        };
    }

    private List<Reflection.Member> members(Layout layout, List<Global> declared) {
        List<Reflection.Member> members = new ArrayList<>();
        for (int i = 0; i < layout.type().length(); i++) {
            count();
            Layout part = layout.part(i);
            Layout inner = part.withoutArrays();
            boolean matrix = inner.type() instanceof MatrixType;
            Constant initial = declared.isEmpty() ? null : declared.get(i).initializer;
            members.add(
                    new Reflection.Member(
                            ((StructType) layout.type()).members().get(i).name(),
                            TypeNames.of(part.type(), false),
                            layout.offset(i),
                            part.size(),
                            part.type() instanceof ArrayType ? part.stride() : null,
                            matrix ? inner.matrixStride() : null,
                            matrix ? inner.isRowMajor() : null,
                            initial == null
                                    ? null
                                    : List.copyOf(scalars(initial, new ArrayList<>())),
                            inner.type() instanceof StructType ? members(inner, List.of()) : null));
        }
        return List.copyOf(members);
    }

    private List<Number> scalars(Constant value, List<Number> all) {
        count();
        if (value.type() instanceof ScalarType scalar) {
            all.add(BlockMember.number(scalar, value.bits()));
        }
        for (int i = 0; i < value.type().length(); i++) {
            scalars(value.element(i), all);
        }
        return all;
    }

    private void count() {
        if (++parts > MAX_PARTS) {
            throw new Refusal(null, "the interface has more than " + MAX_PARTS + " parts");
        }
    }

    private static @Nullable Integer stated(int number) {
        return number == Global.UNSET ? null : number;
    }
}
