package inga.emit;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Program;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.Layouts;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Names and declares a program's variables, and those that bridge GLSL and SkSL. */
final class Globals {
    private static final String RESOLUTION = "iResolution";
    private static final Type PAIR = VectorType.of(ScalarType.F32, 2);
    private static final Type COLOR = VectorType.of(ScalarType.F32, 4);
    private static final OpaqueType SAMPLER =
            new OpaqueType(
                    OpaqueType.Kind.SAMPLED_TEXTURE,
                    OpaqueType.Shape.D2,
                    ScalarType.F32,
                    false,
                    false,
                    false);

    private final Output out;
    private final Types types;
    private final Program program;
    private final Qualifiers qualifiers;
    private final Map<Global, String> names = new IdentityHashMap<>();
    private final Map<Global, List<String>> looseMembers = new IdentityHashMap<>();
    private final Map<String, String> sizes = new HashMap<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable String resolution;

    Globals(Output out, Types types, Program program) {
        this.out = out;
        this.types = types;
        this.program = program;
        qualifiers = new Qualifiers(out, program.stage());
    }

    boolean isEffect() {
        return switch (program.stage()) {
            case VERTEX, FRAGMENT, COMPUTE -> false;
            case SHADER, COLOR_FILTER, BLENDER -> true;
        };
    }

    /** Whether the source and the target count rows from opposite edges. */
    boolean flipsRows() {
        return out.isSksl() ? !isEffect() && !program.originUpperLeft() : isEffect();
    }

    /** Empty for a block whose members stand alone. */
    String name(Global global) {
        return Objects.requireNonNull(names.get(global));
    }

    String member(Global block, int index) {
        Global member = block.members.isEmpty() ? block : block.members.get(index);
        return member.builtin != null
                ? builtin(member, member.builtin)
                : Objects.requireNonNull(looseMembers.get(block)).get(index);
    }

    String declarations() {
        return text.isEmpty() ? "" : text + "\n";
    }

    /** The uniform that holds the size in pixels of a child, or of the sampler that it becomes. */
    Code size(Code handle) {
        String size = sizes.get(handle.text());
        if (size == null) {
            size = add("uniform ", PAIR, handle + "Size");
            sizes.put(handle.text(), size);
        }
        return Code.of(size);
    }

    /** The uniform that holds the size of the picture. */
    String resolution() {
        if (resolution == null) {
            resolution = add("uniform ", PAIR, RESOLUTION);
        }
        return resolution;
    }

    Code addSampler(String wanted) {
        return Code.of(add("uniform ", SAMPLER, wanted));
    }

    String addColorOutput() {
        return out.has(Since.ES3)
                ? add("layout(location = 0) out ", COLOR, "fragColor")
                : "gl_FragColor";
    }

    private String add(String qualifiers, Type type, String wanted) {
        String name = out.names.global(wanted);
        text.append(qualifiers).append(types.declare(type, name)).append(";\n");
        return name;
    }

    void declareAll() {
        // The host knows the interface by name, so that has the first choice.
        for (boolean own : new boolean[] {false, true}) {
            for (Global global : program.globals()) {
                if ((global.space == Global.Space.PRIVATE) == own) {
                    out.at(global.span);
                    names.put(global, declare(global));
                }
            }
        }
    }

    private String declare(Global global) {
        if (global.space == Global.Space.PRIVATE) {
            return variable(global.name, global.type);
        }
        String name = out.isSksl() ? inSksl(global) : inGlsl(global);
        if (global.name.equals(RESOLUTION)
                && global.space == Global.Space.UNIFORM
                && global.type instanceof VectorType vector
                && vector.scalar().isFloat()) {
            resolution = name;
        }
        return name;
    }

    private String variable(String wanted, Type type) {
        String name = out.names.global(wanted);
        String start = types.hasArray(type) ? "" : " = " + types.literal(Constant.zero(type));
        text.append(types.declare(type, name)).append(start).append(";\n");
        return name;
    }

    private String inSksl(Global global) {
        if (global.builtin == Builtin.FRAG_COORD) {
            return variable("fragPosition", COLOR);
        }
        if (global.space == Global.Space.OUTPUT && global.type == COLOR && global.location <= 0) {
            return variable(global.name, COLOR);
        }
        if (global.space != Global.Space.UNIFORM) {
            String kind = global.space.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw out.refuse(
                    "the "
                            + kind
                            + " '"
                            + (global.name.isEmpty() ? global.type : global.name)
                            + "'");
        }
        if (global.type instanceof OpaqueType handle
                && (handle.isChild() || handle.equals(SAMPLER))) {
            String name = out.names.global(global.name);
            String kind =
                    switch (handle.kind()) {
                        case COLOR_FILTER -> "colorFilter";
                        case BLENDER -> "blender";
                        default -> "shader";
                    };
            text.append("uniform " + kind + " " + name + ";\n");
            return name;
        }
        Type element = global.type instanceof ArrayType array ? array.element() : global.type;
        if (!element.isPrimitive()
                || !(element.scalar().isFloat() || element.scalar().isSigned())
                || (element instanceof MatrixType matrix && matrix.rows() != matrix.columns())) {
            throw out.refuse("the type of the uniform '" + global.name + "'");
        }
        return plain(
                global,
                global.flags.contains(Global.Flag.COLOR) ? "layout(color) uniform " : "uniform ");
    }

    private String inGlsl(Global global) {
        if (global.builtin != null) {
            String name = builtin(global, global.builtin);
            if (global.flags.contains(Global.Flag.INVARIANT)) {
                text.append("invariant " + name + ";\n");
            }
            if (global.builtin == Builtin.FRAG_COORD && program.originUpperLeft()) {
                out.require(Since.desktop(0), "an origin at the upper left");
                text.append("layout(origin_upper_left) in vec4 gl_FragCoord;\n");
            }
            return name;
        }
        if (global.name.equals("gl_DepthRange")) {
            return global.name;
        }
        if (global.type.equals(OpaqueType.SHADER)) {
            return addSampler(global.name).text();
        }
        if (global.layout != null && global.space != Global.Space.UNIFORM
                || !global.members.isEmpty()) {
            return block(global);
        }
        boolean fragment = program.stage() == Program.Stage.FRAGMENT;
        if (global.space == Global.Space.OUTPUT && fragment && !out.has(Since.ES3)) {
            if (global.type != COLOR || global.location > 0) {
                out.require(Since.ES3, "an output other than one 'vec4'");
            }
            return "gl_FragColor";
        }
        return plain(global, qualifiers.of(global, new ArrayList<>()));
    }

    private String plain(Global global, String before) {
        String name = out.names.global(global.name);
        text.append(before).append(types.declare(global.type, name));
        if (global.initializer != null) {
            out.require(Since.desktop(0), "a uniform's initial value");
            text.append(" = ").append(types.literal(global.initializer));
        }
        text.append(";\n");
        return name;
    }

    private String block(Global global) {
        Type type = global.type instanceof ArrayType array ? array.element() : global.type;
        if (!(type instanceof StructType struct)) {
            throw out.refuse("an array of arrays of blocks");
        }
        if (!global.members.isEmpty() && global.members.getFirst().builtin != null) {
            return "";
        }
        Layout layout = global.layout;
        List<String> words = new ArrayList<>();
        boolean offsets = false;
        if (layout == null) {
            out.require(new Since(0, 320, Since.NEVER), "a block of inputs or outputs");
        } else {
            Layouts.Standard standard = qualifiers.standard(global, layout);
            words.add(standard.name().toLowerCase(Locale.ROOT));
            offsets = !Qualifiers.isPacked(layout, standard);
        }
        text.append(qualifiers.of(global, words))
                .append(out.names.global(struct.name()))
                .append(" {\n");
        boolean loose = global.name.isEmpty() && type == global.type;
        List<String> members = new ArrayList<>();
        for (int i = 0; i < struct.length(); i++) {
            members.add(
                    loose
                            ? out.names.global(struct.members().get(i).name())
                            : types.members(struct).get(i));
            words.clear();
            if (layout != null && Qualifiers.isRowMajor(layout.part(i))) {
                words.add("row_major");
            }
            if (layout != null && offsets) {
                out.require(Since.desktop(440), "a member's offset");
                words.add("offset = " + layout.offset(i));
            }
            Global own =
                    global.members.isEmpty()
                            ? new Global("", type, global.space, null)
                            : global.members.get(i);
            text.append("    ").append(qualifiers.ofMember(own, words));
            text.append(types.declare(struct.element(i), members.getLast())).append(";\n");
        }
        looseMembers.put(global, members);
        String name = loose ? "" : out.names.global(global.name);
        text.append(loose ? "}" : "} " + name);
        text.append(type == global.type ? ";\n" : "[" + global.type.length() + "];\n");
        return name;
    }

    private String builtin(Global global, Builtin builtin) {
        String name =
                switch (builtin) {
                    case VERTEX_INDEX -> "gl_VertexID";
                    case INSTANCE_INDEX -> "gl_InstanceID";
                    case DRAW_INDEX -> "gl_DrawID";
                    case SAMPLE_MASK ->
                            global.space == Global.Space.INPUT
                                    ? "gl_SampleMaskIn"
                                    : "gl_SampleMask";
                    default -> "gl_" + Output.camel(builtin).replace("Workgroup", "WorkGroup");
                };
        if (name.contains("Subgroup")) {
            out.extensions.add(
                    "GL_KHR_shader_subgroup_" + (name.endsWith("Mask") ? "ballot" : "basic"));
        }
        Since since =
                switch (builtin) {
                    case POSITION, POINT_SIZE, FRAG_COORD, FRONT_FACING, POINT_COORD ->
                            Since.ALWAYS;
                    case VERTEX_INDEX, INSTANCE_INDEX, FRAG_DEPTH -> Since.ES3;
                    case BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX -> Since.desktop(460);
                    case HELPER_INVOCATION -> new Since(450, 310, Since.NEVER);
                    case SAMPLE_ID, SAMPLE_POSITION, SAMPLE_MASK, PRIMITIVE_ID -> Since.PER_SAMPLE;
                    case CLIP_DISTANCE,
                            CULL_DISTANCE,
                            VIEW_INDEX,
                            DEVICE_INDEX,
                            LAYER,
                            VIEWPORT_INDEX ->
                            Since.NOWHERE;
                    default -> Since.GL430;
                };
        out.require(since, "'" + name + "'");
        return name;
    }
}
