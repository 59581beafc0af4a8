package inga.kernel;

import static inga.ir.Constant.TRUE;
import static inga.ir.Constant.i32;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a vertex or fragment shader over buffers, one element to a lane; four fragments in a row are
 * a quad. Each scalar of the inputs and outputs, built-ins too, has a plane of {@link #COUNT} words
 * in the order of declaration, or two if it has 64 bits. The last output plane is 1 for a discard.
 */
public final class StageKernel implements Harness {
    public static final int INPUTS = 1;
    public static final int OUTPUTS = 2;

    /** The argument with the number of elements, a positive multiple of the lane count. */
    public static final int COUNT = 0;

    private static final VectorType PAIR = VectorType.of(I32, 2);

    private final Builder b = new Builder(new Function("element", SpecialType.VOID, List.of()));
    private final Value element = b.emit(Op.INPUT, I32, 0, Builtin.GLOBAL_INVOCATION_ID);
    private final Value inputs = b.memory(Memory.buffer("inputs", INPUTS, true));
    private final Value outputs = b.memory(Memory.buffer("outputs", OUTPUTS, false));
    private int loaded;
    private int stored;

    /** Supplies the element's number. */
    private static final class Invocation extends Splice {
        private final Value number;

        Invocation(Function source, Builder builder, Value number) {
            super(source, builder);
            this.number = number;
        }

        @Override
        protected Value rewrite(Inst inst) {
            return inst.op() == Op.INPUT ? number : super.rewrite(inst);
        }
    }

    private StageKernel() {}

    public static Plan plan(Binding.Shader shader) {
        return new Plan(shader, 0, OUTPUTS);
    }

    /** The code of one element. */
    public static Function invocation(Plan plan, Pipeline pipeline) {
        return pipeline.invocation(plan, new StageKernel());
    }

    public static Function kernel(Function invocation, int lanes, Pipeline pipeline) {
        Builder b =
                new Builder(new Function("stage", SpecialType.VOID, List.of()), pipeline.exact());
        Construct loop = b.beginLoop(List.of(i32(0)));
        Value first = loop.params().getFirst();
        Value number = b.op(Op.IADD, first, b.op(Op.LANE_INDEX, I32));
        new Invocation(invocation, b, number).call(List.of());
        b.at(null);
        Value next = b.op(Op.IADD, first, i32(lanes));
        b.exitIf(b.op(Op.SLE, b.argument(COUNT), next), loop, List.of());
        b.repeat(List.of(next));
        b.end();
        return pipeline.kernel(b.finish());
    }

    @Override
    public Function link(Linker linker, Plan.Node root) {
        List<Global> globals = root.unit().program().globals();
        Value dropped = Linker.variable(b, BOOL, "discarded");
        Map<Global, Value> pointers = new IdentityHashMap<>();
        for (Global global : globals) {
            if (global.builtin == Builtin.HELPER_INVOCATION) {
                pointers.put(global, dropped);
            } else if (global.space == Global.Space.INPUT || global.space == Global.Space.OUTPUT) {
                Value variable = Linker.variable(b, global.type, global.name);
                if (global.space == Global.Space.INPUT) {
                    b.op(Op.WRITE, SpecialType.VOID, variable, load(global.type));
                }
                pointers.put(global, variable);
            }
        }
        linker.setDiscard(dropped, b.beginScope());
        linker.call(b, root, List.of(), pointers);
        b.end();
        b.at(null);
        for (Global global : globals) {
            Value variable = pointers.get(global);
            if (variable != null && global.space == Global.Space.OUTPUT) {
                store(b.op(Op.READ, global.type, variable));
            }
        }
        store(b.op(Op.READ, BOOL, dropped));
        return b.finish();
    }

    private Value load(Type type) {
        if (!(type instanceof ScalarType scalar)) {
            Value[] parts = new Value[type.length()];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = load(type.element(i));
            }
            return b.op(Op.CONSTRUCT, type, parts);
        }
        return scalar.bits() == Long.SIZE
                ? b.op(Op.REPACK, type, load(PAIR))
                : b.op(Op.CONVERT, type, b.load(word(scalar), inputs, index(loaded++), TRUE));
    }

    private void store(Value value) {
        if (!(value.type() instanceof ScalarType scalar)) {
            for (int i = 0; i < value.type().length(); i++) {
                store(b.extract(value, i));
            }
        } else if (scalar.bits() == Long.SIZE) {
            store(b.op(Op.REPACK, PAIR, value));
        } else {
            b.store(outputs, index(stored++), TRUE, b.op(Op.CONVERT, word(scalar), value));
        }
    }

    private Value index(int plane) {
        return b.op(Op.IADD, b.op(Op.IMUL, b.argument(COUNT), i32(plane)), element);
    }

    private static ScalarType word(ScalarType type) {
        return type.isFloat() ? F32 : I32;
    }
}
