package inga.spirv.read;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.spirv.Instruction;
import inga.spirv.MemorySemantics;
import inga.spirv.Opcode;
import inga.spirv.Scope;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

/**
 * Reads atomic operations and barriers. Each atomic is as strong as any scope or semantics asks.
 */
final class Atomics {
    /** The operand with the value, after the pointer, the scope and the semantics. */
    private static final int VALUE = 3;

    private Atomics() {}

    /** The result, which may be of no type; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        Atomic atomic = direct(s.opcode);
        if (atomic != null) {
            return update(s, atomic, s.arg(VALUE));
        }
        return switch (s.opcode) {
            case Opcode.OpAtomicLoad ->
                    update(
                            s,
                            Atomic.COMPARE_EXCHANGE,
                            Constant.zero(s.type()),
                            Constant.zero(s.type()));
            case Opcode.OpAtomicCompareExchange ->
                    update(s, Atomic.COMPARE_EXCHANGE, s.arg(VALUE + 2), s.arg(VALUE + 1));
            case Opcode.OpAtomicIIncrement ->
                    update(s, Atomic.ADD, Constant.of(s.integers(s.type()), 1));
            case Opcode.OpAtomicIDecrement ->
                    update(s, Atomic.ADD, Constant.of(s.integers(s.type()), -1));
            case Opcode.OpAtomicISub -> update(s, Atomic.ADD, s.op(Op.INEG, s.arg(VALUE)));
            case Opcode.OpMemoryBarrier -> fence(s, s.integer(0));
            case Opcode.OpControlBarrier -> controlBarrier(s, s.integer(0), s.integer(1));
            default -> null;
        };
    }

    private static @Nullable Atomic direct(int opcode) {
        return switch (opcode) {
            case Opcode.OpAtomicStore, Opcode.OpAtomicExchange -> Atomic.EXCHANGE;
            case Opcode.OpAtomicIAdd -> Atomic.ADD;
            case Opcode.OpAtomicSMin -> Atomic.SMIN;
            case Opcode.OpAtomicUMin -> Atomic.UMIN;
            case Opcode.OpAtomicSMax -> Atomic.SMAX;
            case Opcode.OpAtomicUMax -> Atomic.UMAX;
            case Opcode.OpAtomicAnd -> Atomic.AND;
            case Opcode.OpAtomicOr -> Atomic.OR;
            case Opcode.OpAtomicXor -> Atomic.XOR;
            case Opcode.OpAtomicFAddEXT -> Atomic.FADD;
            case Opcode.OpAtomicFMinEXT -> Atomic.FMIN;
            case Opcode.OpAtomicFMaxEXT -> Atomic.FMAX;
            default -> null;
        };
    }

    private static Value update(Step s, Atomic atomic, Value... values) {
        Type given = values[0].type();
        Op combine = atomic.combine();
        s.expect(
                given instanceof ScalarType scalar
                        && scalar.bits() >= 32
                        && (combine == null || combine.signature().accepts(scalar)),
                "a number of 32 or 64 bits that suits the operation",
                given);
        Instruction definition = s.context.index.definition(s.word(0), s.in);
        if (definition.opcode() == Opcode.OpImageTexelPointer) {
            return Images.update(s, definition, atomic, values);
        }
        Pointer pointer = s.pointer(0);
        Type type = pointer.pointee().type;
        for (int i = 0; i < values.length; i++) {
            values[i] = s.as(values[i], type);
        }
        return Pointers.access(s, pointer, Op.UPDATE, type, atomic, values);
    }

    private static Value controlBarrier(Step s, long execution, long memory) {
        if (execution == Scope.Subgroup || execution == Scope.Invocation) {
            Value fence = fence(s, memory);
            return execution == Scope.Subgroup
                    ? s.emit(Op.FENCE, SpecialType.VOID, 2, null)
                    : fence;
        }
        s.require(execution == Scope.Workgroup, "a barrier cannot be wider than the workgroup");
        s.context.entry.require(Program.Stage.COMPUTE, s.in);
        if (!isWithinWorkgroup(memory) && s.integer(2) != MemorySemantics.Relaxed) {
            fence(s, memory);
        }
        return s.op(Op.BARRIER, SpecialType.VOID);
    }

    private static Value fence(Step s, long scope) {
        return s.emit(Op.FENCE, SpecialType.VOID, isWithinWorkgroup(scope) ? 1 : 0, null);
    }

    private static boolean isWithinWorkgroup(long scope) {
        return scope == Scope.Workgroup || scope == Scope.Subgroup || scope == Scope.Invocation;
    }
}
