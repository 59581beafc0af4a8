package inga;

import inga.kernel.Member;
import inga.kernel.Unit;
import inga.kernel.compute.ComputeKernel;
import inga.kernel.compute.Port;
import inga.kernel.compute.Ports;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Which buffer each port of a compute shader has. Every change gives a new copy. */
final class BoundBuffers {
    /**
     * What is bound to a port.
     *
     * @param own whether it holds values that were set by name, and so must never change
     */
    private record Bound(MemorySegment memory, boolean own) {}

    private final Ports ports;

    /** By slot. */
    private final @Nullable Bound[] bound;

    /** With nothing bound. */
    BoundBuffers(Ports ports) {
        this(ports, new Bound[ports.all().size() + 1]);
    }

    private BoundBuffers(Ports ports, @Nullable Bound[] bound) {
        this.ports = ports;
        this.bound = bound;
    }

    /** A port's buffer. Push constants always have one. */
    @Nullable MemorySegment get(Port port) {
        Bound entry = bound[port.slot];
        if (entry == null) {
            return port.kind == Port.Kind.PUSH_CONSTANTS ? zeros(port) : null;
        }
        return entry.memory;
    }

    /** Whether a port has a buffer that the caller gave, and so can change. */
    boolean isCallers(Port port) {
        Bound entry = bound[port.slot];
        return entry != null && !entry.own;
    }

    BoundBuffers bind(int set, int binding, int element, MemorySegment data) {
        List<Port> found = ports.at(set, binding, element);
        if (found.isEmpty()) {
            StringJoiner declared = new StringJoiner(", ", "; it has ", "").setEmptyValue("");
            for (Port port : ports.all()) {
                declared.add(port.toString());
            }
            throw new IllegalArgumentException(
                    "the shader has no buffer at " + Port.place(set, binding, element) + declared);
        }
        if (found.size() > 1) {
            throw new IllegalArgumentException(
                    found.get(0) + " and " + found.get(1) + " must be bound by name");
        }
        return with(found.getFirst(), data, false);
    }

    BoundBuffers bind(String name, MemorySegment data) {
        return with(ports.named(name), data, false);
    }

    BoundBuffers push(MemorySegment bytes) {
        for (Port port : ports.all()) {
            if (port.kind == Port.Kind.PUSH_CONSTANTS) {
                MemorySegment copy = zeros(port);
                copy.copyFrom(bytes.asSlice(0, Math.min(bytes.byteSize(), copy.byteSize())));
                return with(port, copy, true);
            }
        }
        throw new IllegalArgumentException("the shader has no push constants");
    }

    /** Sets a member of a uniform block or a push constant; null if the unit has that name. */
    @Nullable BoundBuffers set(String name, List<Number> values, Unit unit) {
        Port port = ports.holding(name);
        if (port == null) {
            if (!Uniforms.handleNames(unit).contains(name)) {
                List<Member> all = new ArrayList<>(unit.uniforms());
                all.addAll(ports.members(true));
                Member.find(all, name, "uniform");
            }
            return null;
        }
        Bound old = bound[port.slot];
        if (!port.isUniform() || isCallers(port)) {
            throw new IllegalArgumentException(
                    "'" + name + "' lies in the buffer of " + port + ", and is written there");
        }
        MemorySegment copy = old == null ? zeros(port) : zeros(port).copyFrom(old.memory);
        BlockMember.find(port, name, copy).write(values);
        return with(port, copy, true);
    }

    void write(String name, List<Number> values) {
        member(name, true).write(values);
    }

    List<Number> read(String name) {
        return member(name, false).read();
    }

    List<String> uniformNames() {
        List<String> names = new ArrayList<>();
        for (Member member : ports.members(true)) {
            names.add(member.name());
        }
        return names;
    }

    /** Whether any two buffers share a byte. */
    boolean overlap() {
        for (int i = 0; i < bound.length; i++) {
            Bound one = bound[i];
            for (int k = 0; k < i && one != null; k++) {
                Bound other = bound[k];
                if (other != null && one.memory.asOverlappingSlice(other.memory).isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    private BlockMember member(String name, boolean writes) {
        Port port = ports.holding(name);
        if (port == null) {
            // This fails, with the nearest name.
            Member.find(ports.members(false), name, "block member");
        }
        Bound entry = bound[Objects.requireNonNull(port).slot];
        if (entry == null || writes && entry.own) {
            throw new IllegalArgumentException(
                    "'" + name + "' is in " + port + ", but no buffer is bound to that");
        }
        return BlockMember.find(port, name, entry.memory);
    }

    private BoundBuffers with(Port port, MemorySegment data, boolean own) {
        checkSize(port, data.byteSize(), ComputeKernel.MAX_BUFFER_BYTES);
        @Nullable Bound[] changed = bound.clone();
        changed[port.slot] = new Bound(data, own);
        return new BoundBuffers(ports, changed);
    }

    private static MemorySegment zeros(Port port) {
        checkSize(port, port.fixedBytes(), Unit.MAX_UNIFORM_BYTES);
        return MemorySegment.ofArray(new byte[(int) port.fixedBytes()]);
    }

    private static void checkSize(Port port, long bytes, long limit) {
        if (bytes > limit) {
            throw new IllegalArgumentException(
                    port + " cannot take " + bytes + " bytes; the limit is " + limit);
        }
    }
}
