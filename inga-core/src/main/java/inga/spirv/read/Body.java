package inga.spirv.read;

import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.source.Source;
import inga.source.Span;
import inga.spirv.Decoration;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.spirv.StorageClass;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the instructions inside the blocks of one function, all but the branches. */
final class Body {
    /** The instruction of NonSemantic.Shader.DebugInfo.100 that does what OpLine does. */
    private static final int DEBUG_LINE = 103;

    /** A value that a phi takes when control comes from some block. */
    private record Incoming(Instruction phi, int value) {}

    private final Frame frame;
    private final Context context;

    /** Each phi is a variable, which every block that leads to it writes at its end. */
    private final Map<Instruction, Value> phis = new HashMap<>();

    private final Map<Graph.Node, List<Incoming>> outgoing = new HashMap<>();
    private @Nullable Span line;

    Body(Frame frame, Graph graph) {
        this.frame = frame;
        context = frame.context;
        for (Instruction in : graph.variables) {
            declare(step(in));
        }
        for (Instruction phi : graph.phis) {
            phis.put(phi, frame.variable(phi.word(1), context.types.of(phi).data(phi)));
            for (int at = 2; at < phi.count(); at += 2) {
                Graph.Node from = graph.target(phi, at + 1);
                outgoing.putIfAbsent(from, new ArrayList<>());
                Objects.requireNonNull(outgoing.get(from)).add(new Incoming(phi, phi.word(at)));
            }
        }
    }

    /** Builds a block up to its branch. */
    void read(Graph.Node node) {
        for (Instruction in : node.body) {
            if (context.index.isNonSemantic(in)) {
                noteLine(in);
            } else {
                read(step(in));
            }
        }
        for (Incoming incoming : outgoing.getOrDefault(node, List.of())) {
            Step s = step(incoming.phi);
            s.op(
                    Op.WRITE,
                    SpecialType.VOID,
                    variableOf(s),
                    s.as(s.value(incoming.value), s.type()));
        }
    }

    /** Starts on an instruction, to whose place what is built next belongs. */
    Step step(Instruction in) {
        frame.b.at(in.place() != null ? in.place() : line);
        return frame.step(in);
    }

    private Value variableOf(Step phi) {
        return Objects.requireNonNull(phis.get(phi.in));
    }

    private void declare(Step s) {
        Declared type = context.types.pointerOf(s.in);
        s.require(type.storage() == StorageClass.Function, "the storage class must be Function");
        Pointer pointer = Pointer.to(frame.variable(s.result(), type.part(0).data(s.in)), type);
        frame.define(s.result(), pointer);
        if (s.count() > 1) {
            Pointers.store(s, pointer, s.arg(1));
        }
    }

    private void read(Step s) {
        switch (s.opcode) {
            case Opcode.OpAccessChain,
                    Opcode.OpInBoundsAccessChain,
                    Opcode.OpPtrAccessChain,
                    Opcode.OpInBoundsPtrAccessChain ->
                    frame.define(s.result(), Pointers.chain(s));
            case Opcode.OpStore -> Pointers.store(s, s.pointer(0), s.arg(1));
            case Opcode.OpCopyMemory ->
                    Pointers.store(s, s.pointer(0), Pointers.load(s, s.pointer(1)));
            case Opcode.OpSampledImage ->
                    frame.define(s.result(), handle(s, 0).with(handle(s, 1).with(null)));
            case Opcode.OpImage -> frame.define(s.result(), handle(s, 0).with(null));
            case Opcode.OpDemoteToHelperInvocation ->
                    fragmentOnly(s).op(Op.DEMOTE, SpecialType.VOID);
            // A texel pointer is read by the atomics that use it.
            case Opcode.OpImageTexelPointer, Opcode.OpAssumeTrueKHR -> {}
            case Opcode.OpLoad, Opcode.OpCopyObject, Opcode.OpUndef -> {
                Declared type = context.types.of(s.in);
                if (!type.opaque && !type.is(Opcode.OpTypePointer)) {
                    define(s);
                } else {
                    reference(s, type);
                }
            }
            default -> define(s);
        }
    }

    /** Reads a load, a copy or an undefined value whose result is a handle or a pointer. */
    private void reference(Step s, Declared type) {
        if (s.opcode == Opcode.OpCopyObject && type.opaque) {
            frame.define(s.result(), handle(s, 0));
        } else if (s.opcode == Opcode.OpCopyObject) {
            frame.define(s.result(), s.pointer(0));
        } else if (s.opcode == Opcode.OpLoad && type.opaque) {
            frame.define(s.result(), new Handle(s.pointer(0), null, null));
        } else if (s.opcode == Opcode.OpLoad || type.type == Routes.ENCODED) {
            define(s);
        }
    }

    private void define(Step s) {
        Value result = compute(s);
        if (Index.entry(s.in).hasType()) {
            context.exact |=
                    context.index.has(s.result(), Index.WHOLE, Decoration.NoContraction)
                            || context.index.has(
                                    s.result(), Index.WHOLE, Decoration.FPFastMathMode);
            if (result.type() != SpecialType.VOID) {
                frame.define(s.result(), s.as(result, s.type()));
            }
        }
    }

    private Value compute(Step s) {
        return switch (s.opcode) {
            case Opcode.OpLoad -> Pointers.load(s, s.pointer(0));
            case Opcode.OpPhi -> s.op(Op.READ, s.type(), variableOf(s));
            case Opcode.OpExtInst -> Extended.read(frame, s.in);
            case Opcode.OpFunctionCall -> context.functions.call(s);
            case Opcode.OpArrayLength -> Pointers.arrayLength(s);
            case Opcode.OpPtrEqual, Opcode.OpPtrNotEqual, Opcode.OpPtrDiff -> Pointers.compare(s);
            case Opcode.OpDPdx, Opcode.OpDPdy, Opcode.OpFwidth ->
                    derivative(s, s.opcode - Opcode.OpDPdx, 0);
            case Opcode.OpDPdxCoarse, Opcode.OpDPdyCoarse, Opcode.OpFwidthCoarse ->
                    derivative(s, s.opcode - Opcode.OpDPdxCoarse, 1);
            case Opcode.OpDPdxFine, Opcode.OpDPdyFine, Opcode.OpFwidthFine ->
                    derivative(s, s.opcode - Opcode.OpDPdxFine, 2);
            case Opcode.OpIsHelperInvocationEXT ->
                    s.op(
                            Op.READ,
                            ScalarType.BOOL,
                            context.globals.use(context.globals.helper(s.in), s.in, frame.b));
            default -> {
                Value result = Atomics.read(s);
                result = result != null ? result : Images.read(s);
                result = result != null ? result : Subgroups.read(s);
                yield result != null ? result : s.compute();
            }
        };
    }

    /** The derivative along axis 0 or 1, or for 2 the sum of their magnitudes. */
    private Value derivative(Step s, int axis, int grain) {
        if (axis == 2) {
            return s.op(
                    Op.FADD,
                    s.op(Op.FABS, derivative(s, 0, grain)),
                    s.op(Op.FABS, derivative(s, 1, grain)));
        }
        Value value = fragmentOnly(s).components(0);
        return s.emit(axis == 0 ? Op.DFDX : Op.DFDY, value.type(), grain, null, value);
    }

    Step fragmentOnly(Step s) {
        context.entry.require(Program.Stage.FRAGMENT, s.in);
        return s;
    }

    private Handle handle(Step s, int operand) {
        return frame.handle(s.word(operand), s);
    }

    private void noteLine(Instruction in) {
        Index index = context.index;
        if (in.opcode() == Opcode.OpNoLine) {
            line = null;
        } else if (in.opcode() == Opcode.OpLine) {
            line = place(index.definition(in.word(0), in), in.word(1));
        } else if (in.opcode() == Opcode.OpExtInst
                && in.word(3) == DEBUG_LINE
                && index.setOf(in).startsWith("NonSemantic.Shader.DebugInfo")) {
            Instruction source = index.definition(in.word(4), in);
            line =
                    place(
                            index.definition(source.word(4), source),
                            (int) context.constants.integer(in.word(5), in));
        }
    }

    /** A line of a file whose text is not at hand. */
    private static Span place(Instruction file, int number) {
        Source source = new Source(file.string(1), "");
        source.renumber(1, number, null);
        return new Span(source, 0, 0);
    }
}
