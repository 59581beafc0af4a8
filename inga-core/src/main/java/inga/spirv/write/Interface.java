package inga.spirv.write;

import static inga.ir.Global.UNSET;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.U32;

import inga.ir.Builtin;
import inga.ir.Global;
import inga.ir.Program;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.Layouts;
import inga.types.OpaqueType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a program shows to a Vulkan pipeline. This alone gathers loose uniforms and counters into
 * blocks and assigns missing numbers, so the writer and reflection cannot disagree.
 */
public final class Interface {
    /** The name of the block of loose uniforms. */
    public static final String DEFAULT_BLOCK = "DefaultUniforms";

    /** A block or a handle. A push constant's numbers are {@link Global#UNSET}. */
    public record Resource(Global global, int set, int binding) {}

    /**
     * An input or an output. A built-in has no location.
     *
     * @param members the location of each member of a block
     */
    public record Varying(Global global, int location, List<Integer> members) {}

    private final List<Resource> resources = new ArrayList<>();
    private final List<Varying> varyings = new ArrayList<>();

    /** What stands for the parameters of an SkSL effect, and then for its result. */
    final List<Global> effect = new ArrayList<>();

    /** The blocks made here, whose members are globals of the program. */
    final Set<Global> gathered = new HashSet<>();

    public Interface(Program program) {
        List<Global> loose = new ArrayList<>();
        Map<Integer, List<Global>> counters = new TreeMap<>();
        List<Global> bound = new ArrayList<>();
        List<Global> passed = new ArrayList<>();
        for (Global global : program.globals()) {
            switch (global.space) {
                case PRIVATE, SHARED -> {}
                case INPUT, OUTPUT -> passed.add(global);
                case UNIFORM_BLOCK, STORAGE_BLOCK, PUSH_CONSTANT -> bound.add(global);
                case UNIFORM -> {
                    if (!(element(global.type) instanceof OpaqueType handle)) {
                        loose.add(global);
                    } else if (handle.kind() == OpaqueType.Kind.ATOMIC_COUNTER) {
                        int binding = Math.max(global.binding, 0);
                        counters.putIfAbsent(binding, new ArrayList<>());
                        Objects.requireNonNull(counters.get(binding)).add(global);
                    } else if (handle.isChild() && handle.kind() != OpaqueType.Kind.SHADER) {
                        throw Writer.unsupported("a child colour filter or blender")
                                .orAt(global.span);
                    } else if (global.type.length() > 0
                            && global.type.element(0) instanceof ArrayType) {
                        throw Writer.unsupported("an array of arrays of handles").orAt(global.span);
                    } else {
                        bound.add(global);
                    }
                }
            }
        }
        if (!loose.isEmpty()) {
            bound.addFirst(gather(DEFAULT_BLOCK, loose, Global.Space.UNIFORM_BLOCK));
        }
        for (Map.Entry<Integer, List<Global>> group : counters.entrySet()) {
            String name = "AtomicCounters" + group.getKey();
            bound.add(gather(name, group.getValue(), Global.Space.STORAGE_BLOCK));
        }
        if (program.stage().compareTo(Program.Stage.SHADER) >= 0) {
            declareEffect(program.stage());
            passed.addAll(effect);
        }
        bind(bound);
        varyings.addAll(Locations.assign(passed, Global.Space.INPUT));
        varyings.addAll(Locations.assign(passed, Global.Space.OUTPUT));
    }

    public List<Resource> resources() {
        return resources;
    }

    public List<Varying> varyings() {
        return varyings;
    }

    /** A type without the arrays around it. */
    public static Type element(Type type) {
        return type instanceof ArrayType array ? element(array.element()) : type;
    }

    private void declareEffect(Program.Stage stage) {
        Type colour = VectorType.of(F32, 4);
        if (stage == Program.Stage.SHADER) {
            effect.add(new Global("sk_FragCoord", colour, Global.Space.INPUT, null));
            effect.getLast().builtin = Builtin.FRAG_COORD;
        } else {
            effect.add(new Global("sourceColor", colour, Global.Space.INPUT, null));
        }
        if (stage == Program.Stage.BLENDER) {
            effect.add(new Global("destinationColor", colour, Global.Space.INPUT, null));
        }
        effect.add(new Global("sk_FragColor", colour, Global.Space.OUTPUT, null));
    }

    private Global gather(String name, List<Global> globals, Global.Space space) {
        boolean counts = space == Global.Space.STORAGE_BLOCK;
        List<StructType.Member> members = new ArrayList<>();
        List<Layouts.Placement> placements = new ArrayList<>();
        for (Global global : globals) {
            if (!counts && holdsHandle(global.type, new HashSet<>())) {
                throw Writer.unsupported("a struct that holds a sampler or an image")
                        .orAt(global.span);
            }
            members.add(
                    new StructType.Member(global.name, counts ? words(global.type) : global.type));
            placements.add(new Layouts.Placement(false, global.offset, 1));
        }
        StructType type = new StructType(name, members);
        Global block = new Global("", type, space, null);
        Layouts.Standard standard = counts ? Layouts.Standard.STD430 : Layouts.Standard.STD140;
        try {
            block.layout = Layouts.block(type, standard, placements, true);
        } catch (Layouts.Misplaced overlap) {
            throw new Refusal(globals.get(overlap.member()).span, overlap.getMessage());
        }
        block.members = List.copyOf(globals);
        gathered.add(block);
        return block;
    }

    static boolean holdsHandle(Type type, Set<Type> seen) {
        if (element(type) instanceof StructType struct && seen.add(struct)) {
            for (StructType.Member member : struct.members()) {
                if (holdsHandle(member.type(), seen)) {
                    return true;
                }
            }
        }
        return element(type) instanceof OpaqueType;
    }

    private static Type words(Type counters) {
        return counters instanceof ArrayType array
                ? new ArrayType(words(array.element()), array.length())
                : U32;
    }

    /** OpenGL numbers each kind of resource on its own, so stated bindings may collide. */
    private void bind(List<Global> globals) {
        Map<Long, Global> taken = new HashMap<>();
        Set<Global> kept = new HashSet<>();
        for (Global global : globals) {
            if (global.binding != UNSET) {
                Global other = taken.putIfAbsent(slot(global, global.binding), global);
                if (other == null || global.set != UNSET || isSameKind(global, other)) {
                    kept.add(global);
                }
            }
        }
        for (Global global : globals) {
            if (global.space == Global.Space.PUSH_CONSTANT) {
                resources.add(new Resource(global, UNSET, UNSET));
                continue;
            }
            int binding = kept.contains(global) ? global.binding : 0;
            while (!kept.contains(global)
                    && taken.putIfAbsent(slot(global, binding), global) != null) {
                binding++;
            }
            resources.add(new Resource(global, Math.max(global.set, 0), binding));
        }
    }

    private static long slot(Global global, int binding) {
        return (long) Math.max(global.set, 0) << 32 | binding;
    }

    private static boolean isSameKind(Global a, Global b) {
        return a.space == b.space && isImage(a) == isImage(b);
    }

    private static boolean isImage(Global global) {
        return element(global.type) instanceof OpaqueType handle
                && handle.kind() == OpaqueType.Kind.IMAGE;
    }
}
