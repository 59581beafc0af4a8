package inga.lower;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.source.Refusal;
import inga.types.ScalarType;

/**
 * Leaves only what back ends have: core ops, inputs and barriers, on {@code bool}, {@code i32},
 * {@code f32} and {@code f64}. Memory holds words, and lanes exchange words. An {@code i64} remains
 * only as the operands and result of a compare-exchange.
 */
public final class Expand extends Rewriter {
    private final Integers integers = new Integers(b);
    private final Exponentials exponentials = new Exponentials(b);
    private final Trigonometry trigonometry = new Trigonometry(b);

    private Expand(Function source, Simplifier simplifier) {
        super(source, simplifier);
    }

    /**
     * The simplifier must keep every value exactly, and build nothing but core ops from core ops.
     * The function's parameters and result must have the types that remain.
     */
    public static Function run(Function function, Simplifier simplifier) {
        int widths = widths(function);
        Function words = (widths & (8 | 16)) != 0 ? Widen.run(function, simplifier) : function;
        Function split = (widths & 64) != 0 ? Split.run(words, simplifier) : words;
        return new Expand(split, simplifier).run();
    }

    /** The widths of all scalars, which are powers of two, ored together. */
    private static int widths(Function function) {
        int widths = 0;
        for (Inst inst : function.instructions()) {
            widths |= width(inst);
            for (int i = 0; i < inst.argCount(); i++) {
                widths |= width(inst.arg(i));
            }
        }
        return widths;
    }

    private static int width(Value value) {
        return value.type() instanceof ScalarType scalar ? scalar.bits() : 0;
    }

    @Override
    protected Value rewrite(Inst inst) {
        Op op = inst.op();
        if (op.level() == Op.Level.MACRO && op.isComponentWise()) {
            return expand(op, (ScalarType) inst.type(), args(inst));
        }
        boolean moves = op == Op.LOAD || op == Op.SHUFFLE || op == Op.QUAD_SWIZZLE;
        if ((moves && inst.type() == BOOL) || (op == Op.STORE && inst.arg(3).type() == BOOL)) {
            return moveAsWord(inst);
        }
        return super.rewrite(inst);
    }

    private Value moveAsWord(Inst inst) {
        Value[] args = args(inst);
        if (inst.op() != Op.LOAD) {
            int moved = inst.op() == Op.STORE ? 3 : 0;
            args[moved] = integers.select(args[moved], Constant.i32(1), 0);
        }
        if (inst.op() == Op.STORE) {
            return b.emit(Op.STORE, inst.type(), inst.imm(), null, args);
        }
        return integers.op(Op.INE, b.emit(inst.op(), I32, inst.imm(), null, args), 0);
    }

    private Value expand(Op op, ScalarType type, Value[] args) {
        Value x = args[0];
        Value y = args[args.length - 1];
        return switch (op) {
            case INEG -> integers.neg(x);
            case SDIV -> integers.signedQuotient(x, y);
            case UDIV -> integers.unsignedQuotient(x, y);
            case SREM -> integers.signedRemainder(x, y);
            case UREM -> integers.unsignedRemainder(x, y);
            case SMOD -> integers.modulo(x, y);
            case BIT_REVERSE -> integers.reverse(x);
            case BIT_COUNT -> integers.bitCount(x);
            case FIND_LSB -> integers.lowestBit(x);
            case FIND_UMSB -> integers.highestBit(x);
            case FIND_SMSB -> integers.highestSignedBit(x);
            case S_RESIZE, U_RESIZE -> x;
            case U_TO_F -> integers.unsignedToFloat(type, x);
            case F_TO_U -> integers.floatToUnsigned(x);
            case INVERSE_SQRT -> exponentials.reciprocal(exponentials.sqrt(x));
            case LDEXP -> exponentials.ldexp(x, y);
            default -> transcendental(op, x, y);
        };
    }

    private Value transcendental(Op op, Value x, Value y) {
        if (x.type() != F32) {
            throw new Refusal(b.span(), "'" + op + "' is not supported for 64-bit floats");
        }
        return switch (op) {
            case SIN -> trigonometry.sin(x);
            case COS -> trigonometry.cos(x);
            case TAN -> trigonometry.tan(x);
            case ASIN -> trigonometry.asin(x);
            case ACOS -> trigonometry.acos(x);
            case ATAN -> trigonometry.atan(x);
            case ATAN2 -> trigonometry.atan2(x, y);
            case SINH -> exponentials.sinh(x);
            case COSH -> exponentials.cosh(x);
            case TANH -> exponentials.tanh(x);
            case ASINH -> exponentials.asinh(x);
            case ACOSH -> exponentials.acosh(x);
            case ATANH -> exponentials.atanh(x);
            case EXP -> exponentials.exp(x);
            case EXP2 -> exponentials.exp2(x);
            case LOG -> exponentials.log(x);
            case LOG2 -> exponentials.log2(x);
            case POW -> exponentials.pow(x, y);
            default -> throw new IllegalArgumentException("no expansion of " + op);
        };
    }
}
