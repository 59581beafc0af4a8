package inga.lower;

import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.source.Refusal;
import inga.types.ScalarType;
import inga.types.Type;

/**
 * Removes the 8- and 16-bit types. An integer becomes an {@code i32} whose upper bits are zero, and
 * an {@code f16} an {@code f32} that is rounded after each op. Locals and shared memory hold those.
 */
final class Widen extends Rewriter {
    private final Halves halves = new Halves(b);
    private final Formulas f = halves;

    private Widen(Function source, Simplifier simplifier) {
        super(source, simplifier);
    }

    static Function run(Function function, Simplifier simplifier) {
        return new Widen(function, simplifier).run();
    }

    @Override
    protected Value get(Value old) {
        if (old instanceof Constant constant && isNarrow(old.type())) {
            return old.type() == F16
                    ? Constant.ofFloat(F32, constant.asDouble())
                    : Constant.of(I32, constant.bits());
        }
        return super.get(old);
    }

    @Override
    protected Value rewrite(Inst inst) {
        Type type = inst.type();
        Type from = inst.argCount() == 0 ? type : inst.arg(inst.op() == Op.STORE ? 3 : 0).type();
        if (!isNarrow(type) && !isNarrow(from)) {
            return super.rewrite(inst);
        }
        Value[] args = args(inst);
        return switch (inst.op()) {
            case LOAD -> {
                Value word = emit(inst, isEncoded(inst, type) ? I32 : wide(type), args);
                yield isEncoded(inst, type) ? halves.decode(word) : word;
            }
            case STORE -> {
                args[3] = isEncoded(inst, from) ? halves.encode(args[3]) : args[3];
                yield emit(inst, type, args);
            }
            case ATOMIC ->
                    throw new Refusal(b.span(), "atomics on 8- and 16-bit types are not supported");
            case SELECT, SHUFFLE, QUAD_SWIZZLE -> emit(inst, wide(type), args);
            case BITCAST -> type == F16 ? halves.decode(args[0]) : halves.encode(args[0]);
            default ->
                    from.scalar().isFloat()
                            ? ofFloats(inst.op(), type.scalar(), args)
                            : ofIntegers(inst.op(), type.scalar(), from.scalar(), args);
        };
    }

    private Value ofFloats(Op op, ScalarType type, Value[] args) {
        ScalarType wide = wide(type);
        return switch (op) {
            case FNEG, FABS, FMIN, FMAX, FLOOR, CEIL, TRUNC, ROUND_EVEN -> b.op(op, wide, args);
            case F_TO_F -> narrow(type, f.convert(op, wide, args[0]));
            case INVERSE_SQRT -> halves.round(f.reciprocal(halves.round(f.sqrt(args[0]))));
            case F_TO_U -> {
                Value whole = b.op(op, wide, args);
                yield wide == type ? whole : f.op(Op.UMIN, whole, Constant.of(I32, type.mask()));
            }
            case F_TO_S -> {
                Value whole = b.op(op, wide, args);
                Value fits = f.op(Op.IEQ, signed(type, whole), whole);
                Value lowest = Constant.of(wide, 1L << type.bits() - 1);
                yield wide == type ? whole : f.select(fits, narrow(type, whole), lowest);
            }
            default -> narrow(type, b.op(op, wide, args));
        };
    }

    private Value ofIntegers(Op op, ScalarType type, ScalarType from, Value[] args) {
        if (op == Op.SHL || op == Op.USHR || op == Op.SSHR) {
            args[1] = f.and(args[1], from.bits() - 1);
        }
        if (readsSign(op)) {
            for (int i = 0; i < (op == Op.SSHR ? 1 : args.length); i++) {
                args[i] = signed(from, args[i]);
            }
        }
        ScalarType wide = wide(type);
        return switch (op) {
            case AND, OR, XOR, USHR, UMIN, UMAX, UREM -> b.op(op, wide, args);
            case SMUL_HIGH, UMUL_HIGH -> narrow(type, f.ushr(f.mul(args[0], args[1]), type.bits()));
            case BIT_REVERSE -> f.ushr(f.op(op, args[0]), 32 - type.bits());
            case S_RESIZE, U_RESIZE -> narrow(type, f.convert(op, wide, args[0]));
            default -> narrow(type, b.op(op, wide, args));
        };
    }

    private static boolean readsSign(Op op) {
        return switch (op) {
            case SMUL_HIGH, IABS, SMIN, SMAX, SSHR, SLT, SLE, SDIV, SREM, SMOD -> true;
            case S_TO_F, S_RESIZE, FIND_SMSB -> true;
            default -> false;
        };
    }

    private Value signed(ScalarType type, Value x) {
        int unused = Math.max(32 - type.bits(), 0);
        return f.sshr(f.shl(x, unused), unused);
    }

    /** Brings a result back into its type's range. */
    private Value narrow(ScalarType type, Value x) {
        if (!isNarrow(type)) {
            return x;
        }
        return type == F16 ? halves.round(x) : f.and(x, type.mask());
    }

    private Value emit(Inst inst, Type type, Value[] args) {
        return b.emit(inst.op(), type, inst.imm(), null, args);
    }

    /** Whether an access is to an {@code f16} that lies in memory as its own 16 bits. */
    private static boolean isEncoded(Inst access, Type type) {
        Memory.Kind kind = access.memory().kind();
        return type == F16 && (kind == Memory.Kind.BUFFER || kind == Memory.Kind.TABLE);
    }

    private static boolean isNarrow(Type type) {
        return type instanceof ScalarType scalar && (scalar.bits() == 8 || scalar.bits() == 16);
    }

    private static ScalarType wide(Type type) {
        return !isNarrow(type) ? type.scalar() : type == F16 ? F32 : I32;
    }
}
