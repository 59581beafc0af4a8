package inga.lower;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import inga.interp.Interpreter;
import inga.interp.Worker;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Validator;
import inga.ir.Value;
import inga.opt.Algebra;
import inga.opt.RemoveDead;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** One scalar op between loads and a store, expanded and ready to run on the interpreter. */
final class Probe {
    private static final Set<Type> REMAINING =
            Set.of(BOOL, I32, F32, F64, SpecialType.VOID, SpecialType.MEMORY);

    private final Function expanded;
    private final ScalarType result;
    private final Worker plain;
    private final Worker simplified;
    private final long[] slots = new long[4];
    private final MemorySegment[] buffers = {MemorySegment.ofArray(slots)};

    /** Each operand is a {@link ScalarType}, to be given later, or a {@link Constant}. */
    Probe(Op op, ScalarType result, Object... operands) {
        Builder b = kernel();
        Value memory = b.memory(Memory.buffer("slots", 0, false));
        List<Value> args = new ArrayList<>();
        for (Object operand : operands) {
            args.add(
                    operand instanceof ScalarType type
                            ? access(b, Op.LOAD, type, memory, args.size() + 1)
                            : (Value) operand);
        }
        access(b, Op.STORE, result, memory, 0, b.op(op, result, args.toArray(new Value[0])));
        this.result = result;
        expanded = expand(b.finish(), Algebra.EXACT);
        simplified = new Interpreter(expanded, 1).newWorker();
        plain = new Interpreter(expand(b.function()), 1).newWorker();
    }

    static Builder kernel() {
        return new Builder(new Function("kernel", SpecialType.VOID, List.of()));
    }

    static Function expand(Function low) {
        return expand(low, Simplifier.NONE);
    }

    /** Expands a function, and checks that only what back ends have is left. */
    private static Function expand(Function low, Simplifier simplifier) {
        Function core = RemoveDead.run(Expand.run(low, simplifier), simplifier);
        Validator.check(core, Op.Level.CORE);
        for (Inst inst : core.instructions()) {
            boolean packed = inst.is(Op.PACK_64) || inst.is(Op.ATOMIC);
            assertTrue(packed || REMAINING.contains(inst.type()), inst.op() + " " + inst.type());
            boolean moves = inst.is(Op.LOAD) || inst.is(Op.SHUFFLE) || inst.is(Op.QUAD_SWIZZLE);
            assertTrue(!moves || inst.type() == I32 || inst.type() == F32, inst.op().toString());
        }
        return core;
    }

    /** From raw bits to raw bits, which the exact rules must not change. */
    long run(long... operands) {
        long bits = run(plain, operands);
        if (!Samples.same(result, bits, run(simplified, operands))) {
            fail("the rules change the result for " + Arrays.toString(operands));
        }
        return bits;
    }

    private long run(Worker worker, long[] operands) {
        slots[0] = 0;
        System.arraycopy(operands, 0, slots, 1, operands.length);
        worker.run(new int[0], buffers);
        return slots[0];
    }

    float apply(float x) {
        return apply(x, 0);
    }

    float apply(float x, float y) {
        return Float.intBitsToFloat(
                (int) run(Float.floatToRawIntBits(x), Float.floatToRawIntBits(y)));
    }

    /** The instructions that compute something. */
    long size() {
        return expanded.instructions().stream()
                .filter(inst -> inst.op().isComponentWise() && !inst.is(Op.BITCAST))
                .count();
    }

    private static Value access(
            Builder b, Op op, ScalarType type, Value memory, int slot, Value... stored) {
        int bytes = type == BOOL ? 4 : type.bits() / 8;
        List<Value> args =
                new ArrayList<>(
                        List.of(
                                memory,
                                Constant.i32(slot * 8 / Math.min(bytes, 4)),
                                Constant.TRUE));
        args.addAll(List.of(stored));
        Type result = op == Op.LOAD ? type : SpecialType.VOID;
        return b.emit(op, result, bytes, null, args.toArray(new Value[0]));
    }
}
