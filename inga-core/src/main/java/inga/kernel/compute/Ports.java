package inga.kernel.compute;

import inga.ir.Global;
import inga.ir.Program;
import inga.kernel.Member;
import inga.source.Refusal;
import inga.source.Spelling;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.Layouts;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * All places for buffers that a compute shader has. A name or a number that fits none is thrown as
 * an {@link IllegalArgumentException} whose message is meant for the user.
 */
public final class Ports {
    static final int MAX_PORTS = 1024;

    private final List<Port> all = new ArrayList<>();
    private final Map<Global, List<Port>> byGlobal = new IdentityHashMap<>();
    private final Map<List<Object>, Port> byBinding = new HashMap<>();

    /** Refuses a program with too many. */
    public Ports(Program program) {
        for (Global global : program.globals()) {
            switch (global.space) {
                case STORAGE_BLOCK -> addBlocks(Port.Kind.STORAGE, global, global.type, "");
                case UNIFORM_BLOCK -> addBlocks(Port.Kind.UNIFORM, global, global.type, "");
                case PUSH_CONSTANT -> addBlocks(Port.Kind.PUSH_CONSTANTS, global, global.type, "");
                case UNIFORM -> addCounters(global);
                default -> {}
            }
        }
    }

    /** In the order of their slots, which start at 1. */
    public List<Port> all() {
        return all;
    }

    /**
     * The ports at a binding. Of those of different kinds, only the first {@link Port.Kind} counts.
     * Elements of an array of blocks are also found at the following bindings, as in OpenGL.
     */
    public List<Port> at(int set, int binding, int element) {
        List<Port> found = new ArrayList<>(1);
        int best = Integer.MAX_VALUE;
        for (Port port : all) {
            boolean exact = port.binding == binding && port.element == element;
            boolean follows = element == 0 && port.binding + port.element == binding;
            if (port.set != set || port.kind == Port.Kind.PUSH_CONSTANTS || !(exact || follows)) {
                continue;
            }
            int rank = port.kind.ordinal() + (exact ? 0 : Port.Kind.values().length);
            if (rank < best) {
                best = rank;
                found.clear();
            }
            if (rank == best) {
                found.add(port);
            }
        }
        return found;
    }

    /** The port of a block, by its own name or its instance's, or that of a counter. */
    public Port named(String name) {
        List<String> names = new ArrayList<>();
        for (Port port : all) {
            if (port.names().contains(name)) {
                return port;
            }
            names.addAll(port.names());
        }
        throw new IllegalArgumentException(
                "the shader has no block '" + name + "'" + Spelling.hint(name, names));
    }

    /** The main name of each port. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Port port : all) {
            names.add(port.names().getFirst());
        }
        return List.copyOf(names);
    }

    /** The members of all ports, or only of those that hold uniforms. */
    public List<Member> members(boolean onlyUniforms) {
        List<Member> members = new ArrayList<>();
        for (Port port : all) {
            if (port.isUniform() || !onlyUniforms) {
                members.addAll(port.members());
            }
        }
        return members;
    }

    /** The port with the member that a path starts at, or null. */
    public @Nullable Port holding(String path) {
        for (Port port : all) {
            for (Member member : port.members()) {
                if (member.starts(path)) {
                    return port;
                }
            }
        }
        return null;
    }

    /** The ports of a global, by element; none unless it is a block or a counter. */
    List<Port> of(Global global) {
        return byGlobal.getOrDefault(global, List.of());
    }

    /** Where a block or a counter lies in its buffer. */
    static Member placement(Global global) {
        Type words = global.space == Global.Space.UNIFORM ? asWords(global.type) : null;
        return words == null
                ? new Member(global.name, Objects.requireNonNull(global.layout), 0)
                : new Member(
                        global.name,
                        Layouts.of(words, Layouts.Standard.SCALAR, false),
                        Math.max(global.offset, 0));
    }

    private void addBlocks(Port.Kind kind, Global global, Type type, String subscripts) {
        if (type instanceof ArrayType array) {
            for (int i = 0; i < array.length(); i++) {
                addBlocks(kind, global, array.element(), subscripts + "[" + i + "]");
            }
            return;
        }
        Layout layout = placement(global).layout();
        String instance = global.name.isEmpty() ? "" : global.name + subscripts;
        next(kind, global).addBlock(((StructType) type).name() + subscripts, instance, layout);
    }

    private void addCounters(Global global) {
        if (asWords(global.type) != null) {
            next(Port.Kind.COUNTERS, global).addCounters(placement(global));
        }
    }

    /** The port of a global's next element. A block without a binding has one of its own. */
    private Port next(Port.Kind kind, Global global) {
        byGlobal.putIfAbsent(global, new ArrayList<>());
        List<Port> own = of(global);
        Port fresh = new Port(kind, global, own.size(), all.size() + 1);
        boolean shares = global.binding != Global.UNSET || kind == Port.Kind.COUNTERS;
        List<Object> key = List.of(kind, fresh.set, fresh.binding, fresh.element);
        Port port = shares ? byBinding.putIfAbsent(key, fresh) : null;
        if (port == null) {
            port = fresh;
            all.add(port);
        }
        if (all.size() > MAX_PORTS) {
            throw new Refusal(global.span, "a shader can have at most " + MAX_PORTS + " buffers");
        }
        own.add(port);
        return port;
    }

    /** The type of a counter or an array of them with {@code uint} in its place; else null. */
    private static @Nullable Type asWords(Type type) {
        if (type instanceof ArrayType array) {
            Type element = asWords(array.element());
            return element == null ? null : new ArrayType(element, array.length());
        }
        return type.equals(OpaqueType.ATOMIC_COUNTER) ? ScalarType.U32 : null;
    }
}
