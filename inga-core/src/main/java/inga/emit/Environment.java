package inga.emit;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.VectorType;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes what reaches outside an invocation: textures, children, atomics and other lanes. */
final class Environment {
    private static final String REPEATING =
            """
            float4 %1$s(float2 %4$s) {
                %4$s = fract(%4$s) * %3$s;
                float2 %5$s = clamp(%4$s, float2(0.5), %3$s - 0.5);
                float2 %6$s = %3$s - %5$s;
                float2 %7$s = abs(%4$s - %5$s);
                if (%7$s == float2(0.0)) return %2$s.eval(%5$s);
                return mix(
                    mix(%2$s.eval(%5$s), %2$s.eval(float2(%6$s.x, %5$s.y)), %7$s.x),
                    mix(%2$s.eval(float2(%5$s.x, %6$s.y)), %2$s.eval(%6$s), %7$s.x),
                    %7$s.y);
            }

            """;

    private final Map<String, String> repeaters = new HashMap<>();
    private final Output out;
    private final Types types;
    private final Globals globals;
    private final Program program;

    Environment(Output out, Types types, Globals globals, Program program) {
        this.out = out;
        this.types = types;
        this.globals = globals;
        this.program = program;
    }

    Code call(Inst inst, List<Code> args) {
        return switch (inst.op()) {
            case EVAL_CHILD -> child(args);
            case TEXTURE -> out.isSksl() ? textureAsChild(inst, args) : texture(inst, args);
            case IMAGE_STORE -> call("imageStore", Since.GL420, args);
            case IMAGE_UPDATE ->
                    call("imageAtomic" + atomic(inst), new Since(420, 320, Since.NEVER), args);
            case UPDATE -> call("atomic" + atomic(inst), Since.GL430, args);
            case INTERPOLATE -> {
                String where =
                        args.size() == 1
                                ? "Centroid"
                                : inst.arg(1).type() instanceof ScalarType ? "Sample" : "Offset";
                yield call("interpolateAt" + where, Since.PER_SAMPLE, args);
            }
            case SUBGROUP -> subgroup(inst.attribute(Subgroup.class), args);
            case BARRIER -> call("barrier", Since.GL430, List.of());
            case FENCE -> fence(inst.imm());
            default -> derivative(inst, args);
        };
    }

    private Code call(String name, Since since, List<Code> args) {
        out.require(since, "'" + name + "'");
        return Code.call(name, args);
    }

    private Code derivative(Inst inst, List<Code> args) {
        String name =
                (inst.op() == Op.DFDX ? "dFdx" : "dFdy")
                        + List.of("", "Coarse", "Fine").get(inst.imm());
        if (out.family == Family.ESSL && !out.has(Since.ES3)) {
            out.extensions.add("GL_OES_standard_derivatives");
        }
        Code code = call(name, inst.imm() == 0 ? new Since(0, 0, 300) : Since.desktop(450), args);
        return inst.op() == Op.DFDY && globals.flipsRows() ? code.prefix("-") : code;
    }

    private String atomic(Inst inst) {
        Atomic atomic = inst.attribute(Atomic.class);
        if (inst.type().scalar().isFloat()) {
            throw out.refuse("an atomic operation on floats");
        }
        return switch (atomic) {
            case SMIN, UMIN -> "Min";
            case SMAX, UMAX -> "Max";
            case COMPARE_EXCHANGE -> "CompSwap";
            default -> Output.camel(atomic);
        };
    }

    private Code fence(int kind) {
        if (kind == 2) {
            out.extensions.add("GL_KHR_shader_subgroup_basic");
            return call("subgroupBarrier", Since.GL430, List.of());
        }
        return call(kind == 1 ? "groupMemoryBarrier" : "memoryBarrier", Since.GL420, List.of());
    }

    private Code subgroup(Subgroup operation, List<Code> args) {
        Op combine = operation.combine();
        String name = Output.camel(operation.kind());
        String group =
                switch (operation.kind()) {
                    case ELECT -> "basic";
                    case ALL, ANY, ALL_EQUAL -> "vote";
                    case SHUFFLE, SHUFFLE_XOR -> "shuffle";
                    case SHUFFLE_UP, SHUFFLE_DOWN -> "shuffle_relative";
                    case ROTATE -> "rotate";
                    case REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN ->
                            operation.cluster() > 0 ? "clustered" : "arithmetic";
                    default -> name.startsWith("Quad") ? "quad" : "ballot";
                };
        out.extensions.add("GL_KHR_shader_subgroup_" + group);
        if (combine != null) {
            String how = Output.camel(combine);
            boolean typed = combine != Op.AND && combine != Op.OR && combine != Op.XOR;
            name =
                    name.replace("Reduce", "").replace("Scan", "")
                            + (typed
                                    ? Character.toUpperCase(how.charAt(1)) + how.substring(2)
                                    : how);
        }
        if (operation.cluster() > 0) {
            name = "Clustered" + name;
            args.add(Code.of(operation.cluster() + "u"));
        }
        return call("subgroup" + name, Since.GL430, args);
    }

    private Code child(List<Code> args) {
        if (out.isSksl()) {
            return args.getFirst().suffix(Code.call(".eval", args.subList(1, args.size())).text());
        }
        Code at = args.get(1).infix("/", globals.size(args.getFirst()));
        return sample(args.getFirst(), flipped(at));
    }

    /** A plain lookup in a two-dimensional texture. */
    Code sample(Code sampler, Code at) {
        return Code.call(out.has(Since.ES3) ? "texture" : "texture2D", sampler, at);
    }

    /** Turns coordinates from 0 to 1 upside down, if the two languages count rows differently. */
    private Code flipped(Code at) {
        String pair = types.name(VectorType.of(ScalarType.F32, 2));
        return globals.flipsRows()
                ? at.infix("*", Code.of(pair + "(1.0, -1.0)"))
                        .infix("+", Code.of(pair + "(0.0, 1.0)"))
                : at;
    }

    private Code textureAsChild(Inst inst, List<Code> args) {
        Lookup lookup = inst.attribute(Lookup.class);
        Code size = globals.size(args.getFirst());
        boolean topLevel = inst.args().getLast() instanceof Constant level && level.isZero();
        boolean plain = !lookup.projective() && !lookup.offset();
        if (lookup.kind() == Lookup.Kind.SIZE && topLevel) {
            return Code.call("int2", size);
        }
        Code at;
        if (plain
                && (lookup.kind() == Lookup.Kind.SAMPLE
                        || (lookup.kind() == Lookup.Kind.SAMPLE_LOD && topLevel))) {
            at = args.get(1);
        } else if (plain && lookup.kind() == Lookup.Kind.FETCH && topLevel) {
            at = Code.call("float2", args.get(1)).infix("+", Code.of("0.5")).infix("/", size);
        } else {
            throw out.refuse("'" + textureFunction(lookup, false) + "' with these arguments");
        }
        return Code.call(repeating(args.getFirst(), size), flipped(at));
    }

    /**
     * A function that reads a child as a sampler does by default: it repeats, and filters across
     * the seam. It stays inside the picture, so the child's tile mode does not matter.
     */
    private String repeating(Code child, Code size) {
        String name = repeaters.get(child.text());
        if (name == null) {
            name = out.names.global(child + "Repeated");
            repeaters.put(child.text(), name);
            int scope = out.names.enter();
            String text =
                    REPEATING.formatted(
                            name,
                            child,
                            size,
                            out.names.local("at"),
                            out.names.local("near"),
                            out.names.local("far"),
                            out.names.local("seam"));
            out.names.leave(scope);
            out.helpers.append(text);
        }
        return name;
    }

    private Code texture(Inst inst, List<Code> args) {
        Lookup lookup = inst.attribute(Lookup.class);
        OpaqueType type = (OpaqueType) inst.arg(0).type();
        String name = textureFunction(lookup, type.kind() == OpaqueType.Kind.IMAGE);
        boolean old =
                switch (lookup.kind()) {
                    case SAMPLE, SAMPLE_BIAS -> true;
                    case SAMPLE_LOD -> program.stage() == Program.Stage.VERTEX;
                    default -> false;
                };
        if (old && !lookup.offset() && !out.has(Since.ES3)) {
            String shape = type.shape() == OpaqueType.Shape.CUBE ? "textureCube" : "texture2D";
            return Code.call(name.replace("texture", shape), args);
        }
        if (lookup.kind() == Lookup.Kind.GATHER && lookup.offset()) {
            for (Value arg : inst.args()) {
                if (arg.type() instanceof ArrayType) {
                    return call(name + "s", Since.PER_SAMPLE, args);
                }
            }
        }
        Since since =
                switch (lookup.kind()) {
                    case GATHER -> lookup.offset() ? Since.PER_SAMPLE : Since.GL400;
                    case QUERY_LOD -> Since.desktop(400);
                    case QUERY_LEVELS -> Since.desktop(430);
                    case QUERY_SAMPLES -> Since.desktop(450);
                    default -> name.equals("imageSize") ? Since.GL430 : Since.ES3;
                };
        return call(name, since, args);
    }

    private static String textureFunction(Lookup lookup, boolean image) {
        String stem = (image ? "image" : "texture") + (lookup.projective() ? "Proj" : "");
        String name =
                switch (lookup.kind()) {
                    case SAMPLE, SAMPLE_BIAS -> stem;
                    case SAMPLE_LOD -> stem + "Lod";
                    case SAMPLE_GRAD -> stem + "Grad";
                    case FETCH -> "texelFetch";
                    case QUERY_SAMPLES -> stem + "Samples";
                    case IMAGE_LOAD, SUBPASS_LOAD -> stem + "Load";
                    default -> stem + Output.camel(lookup.kind());
                };
        return name + (lookup.offset() ? "Offset" : "");
    }
}
