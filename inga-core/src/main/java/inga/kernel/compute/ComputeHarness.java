package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.kernel.Harness;
import inga.kernel.Linker;
import inga.kernel.Member;
import inga.kernel.Plan;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes the invocation of a compute shader, with its built-ins, subgroups and buffers. */
final class ComputeHarness implements Harness {
    /** The slots of the ports that may change while it runs. */
    private final BitSet changing = new BitSet();

    private final Ports ports;
    private final Extent size;
    private final @Nullable Memory[] memories;
    private @Nullable Linker linker;
    private boolean coherent;

    /** With {@code overlapping}, a write to one buffer may change any other. */
    ComputeHarness(Ports ports, Extent size, boolean overlapping) {
        this.ports = ports;
        this.size = size;
        memories = new Memory[ports.all().size() + 1];
        changing.set(0, memories.length, overlapping);
    }

    /** The word of the parameter block with a buffer's size in words; its spare bytes follow. */
    static int sizeWord(Port port) {
        return 2 * (port.slot - 1);
    }

    /** Whether the shader uses a buffer through which workgroups may signal to each other. */
    boolean usesCoherent() {
        return coherent;
    }

    /** The ports that have been placed. */
    List<Port> touched() {
        List<Port> touched = new ArrayList<>();
        for (Port port : ports.all()) {
            if (memories[port.slot] != null) {
                touched.add(port);
            }
        }
        return touched;
    }

    @Override
    public Function link(Linker tree, Plan.Node root) {
        linker = tree;
        Builder b = new Builder(new Function("main", SpecialType.VOID, List.of()));
        Map<Global, Value> pointers = new IdentityHashMap<>();
        for (Global global : root.unit().program().globals()) {
            if (global.builtin != null) {
                b.at(global.span);
                Value variable = Linker.variable(b, global.type, global.name);
                b.op(Op.WRITE, SpecialType.VOID, variable, input(b, global.builtin, global.type));
                pointers.put(global, variable);
            }
        }
        tree.call(b, root, List.of(), pointers);
        return b.finish();
    }

    @Override
    public Function expand(Function linked) {
        for (Inst inst : linked.instructions()) {
            if (inst.op() == Op.WRITE || inst.op() == Op.UPDATE) {
                noteWrite(inst.arg(0));
            } else if (inst.op() == Op.GLOBAL) {
                noteUse(inst);
            }
        }
        return ExpandSubgroups.run(linked, Simplifier.NONE);
    }

    @Override
    public Placement place(Global global, int element, Builder b) {
        Port port = ports.of(global).get(element);
        Memory memory = memories[port.slot];
        if (memory == null) {
            memory = Memory.buffer("buffer" + port.slot, port.slot, !changing.get(port.slot));
            memories[port.slot] = memory;
        }
        Member place = Ports.placement(global);
        Value parameters = Objects.requireNonNull(linker).parameters(b);
        return new Placement(
                b.memory(memory),
                place.offset(),
                place.layout(),
                b.load(I32, parameters, i32(sizeWord(port)), Constant.TRUE),
                b.load(I32, parameters, i32(sizeWord(port) + 1), Constant.TRUE));
    }

    private Value input(Builder b, Builtin builtin, Type type) {
        Value[] parts = new Value[type.scalarCount()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = b.op(Op.CONVERT, type.scalar(), Inputs.component(b, builtin, i, size));
        }
        return type instanceof ScalarType ? parts[0] : b.op(Op.CONSTRUCT, type, parts);
    }

    private void noteWrite(Value pointer) {
        Value root = pointer;
        while (root.is(Op.ACCESS)) {
            root = ((Inst) root).arg(0);
        }
        if (root.is(Op.GLOBAL)) {
            markChanging(((Inst) root).attribute(Global.class));
        }
    }

    private void noteUse(Inst pointer) {
        Global global = pointer.attribute(Global.class);
        if (global.layout != null && global.type instanceof ArrayType array && array.isUnsized()) {
            throw new Refusal(
                    pointer.span(), "the array of blocks '" + global.name + "' needs a size");
        }
        if (global.flags.contains(Global.Flag.COHERENT)) {
            coherent = true;
            markChanging(global);
        }
    }

    private void markChanging(Global global) {
        for (Port port : ports.of(global)) {
            changing.set(port.slot);
        }
    }
}
