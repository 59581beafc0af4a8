package inga.kernel;

import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Program;
import inga.ir.Simplifier;
import inga.opt.Inline;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.Layouts;
import inga.types.OpaqueType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A program, with its uniforms laid out and its handles numbered. The uniform blocks and push
 * constants of all but compute shaders lie among the loose uniforms.
 */
public final class Unit {
    public static final int MAX_UNIFORM_BYTES = 16 << 20;
    public static final int MAX_HANDLES = 4096;

    /** One sampler, image or child, named as in {@code maps[1]} or {@code wall.albedo}. */
    public record Handle(String name, OpaqueType type, Global global) {}

    private final Program program;
    private final List<Member> uniforms = new ArrayList<>();
    private final List<Handle> handles = new ArrayList<>();

    /** The first binding of each global; any others follow it. */
    private final Map<Global, Member> placed = new IdentityHashMap<>();

    private final Map<Global, Integer> firstHandles = new IdentityHashMap<>();
    private int bytes;
    private @Nullable Function inlined;

    /** Refuses a program whose uniforms pass a limit. */
    public Unit(Program program) {
        this.program = program;
        for (Global global : program.globals()) {
            if (global.space == Global.Space.UNIFORM) {
                addLoose(global);
            } else if (program.stage() != Program.Stage.COMPUTE
                    && (global.space == Global.Space.UNIFORM_BLOCK
                            || global.space == Global.Space.PUSH_CONSTANT)) {
                addBlocks(global, global.name, global.type);
            }
        }
    }

    public Program program() {
        return program;
    }

    /** The uniforms that hold numbers. Their offsets are into {@link #initialValues}. */
    public List<Member> uniforms() {
        return uniforms;
    }

    public List<Handle> handles() {
        return handles;
    }

    /** A new copy of what the uniforms hold until they are set. Its length is a multiple of 8. */
    public byte[] initialValues() {
        byte[] values = new byte[bytes];
        for (Map.Entry<Global, Member> entry : placed.entrySet()) {
            if (entry.getKey().initializer != null) {
                entry.getValue().write(ByteBuffer.wrap(values), entry.getKey().initializer);
            }
        }
        return values;
    }

    /** Where a global lies among the uniforms, or null if it does not. */
    @Nullable Member placement(Global global, int element) {
        Member first = placed.get(global);
        return first == null
                ? null
                : new Member(
                        first.name(),
                        first.layout(),
                        first.offset() + element * padded(first.layout().size()));
    }

    /** The number of a global's first handle; its others follow in the order of their parts. */
    int firstHandle(Global global) {
        return Objects.requireNonNull(firstHandles.get(global));
    }

    /** The entry without calls. */
    synchronized Function inlined() {
        if (inlined == null) {
            inlined = Inline.run(program.entry(), Simplifier.NONE);
        }
        return inlined;
    }

    /** How many handles a value holds, up to just past the limit. */
    static int handleCount(Type type) {
        long count = 0;
        if (type instanceof OpaqueType opaque) {
            count = opaque.kind() == OpaqueType.Kind.ATOMIC_COUNTER ? 0 : 1;
        } else if (type instanceof ArrayType array) {
            count = (long) array.length() * handleCount(array.element());
        } else if (type instanceof StructType struct) {
            for (int i = 0; i < struct.length() && count <= MAX_HANDLES; i++) {
                count += handleCount(struct.element(i));
            }
        }
        return Math.clamp(count, 0, MAX_HANDLES + 1);
    }

    private void addLoose(Global global) {
        if (global.type.scalarCount() > 0) {
            Layout layout = Layouts.of(global.type, Layouts.Standard.SCALAR, false);
            uniforms.add(place(global, global.name, layout));
        }
        if (handles.size() + handleCount(global.type) > MAX_HANDLES) {
            throw new Refusal(
                    global.span,
                    "a shader can have at most " + MAX_HANDLES + " samplers or children");
        }
        firstHandles.put(global, handles.size());
        addHandles(global, global.name, global.type);
    }

    private void addBlocks(Global global, String name, Type type) {
        if (type instanceof ArrayType array) {
            for (int i = 0; i < array.length(); i++) {
                addBlocks(global, name + "[" + i + "]", array.element());
            }
            return;
        }
        Member block = place(global, name, Objects.requireNonNull(global.layout));
        uniforms.addAll(
                Member.of(name.isEmpty() ? "" : name + ".", block.layout(), block.offset()));
    }

    private Member place(Global global, String name, Layout layout) {
        if (layout.size() > MAX_UNIFORM_BYTES - bytes) {
            throw new Refusal(
                    global.span,
                    "the uniforms take more than " + (MAX_UNIFORM_BYTES >> 20) + " MiB");
        }
        Member member = new Member(name, layout, bytes);
        placed.putIfAbsent(global, member);
        bytes += (int) padded(layout.size());
        return member;
    }

    private void addHandles(Global global, String name, Type type) {
        if (handleCount(type) == 0) {
            return;
        }
        if (type instanceof OpaqueType opaque) {
            handles.add(new Handle(name, opaque, global));
        }
        for (int i = 0; i < type.length(); i++) {
            String part =
                    type instanceof StructType struct
                            ? "." + struct.members().get(i).name()
                            : "[" + i + "]";
            addHandles(global, name + part, type.element(i));
        }
    }

    private static long padded(long size) {
        return size + Long.BYTES - 1 & -Long.BYTES;
    }
}
