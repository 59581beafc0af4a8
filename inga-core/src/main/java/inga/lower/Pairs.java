package inga.lower;

import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Arithmetic on 64-bit integers that are held as two words. */
final class Pairs extends Formulas {
    /** The two {@code i32} words of 64 bits. */
    record Pair(Value low, Value high) {
        static Pair of(long bits) {
            return new Pair(Constant.of(I32, bits), Constant.of(I32, bits >>> 32));
        }

        static Pair unsigned(Value word) {
            return new Pair(word, Constant.i32(0));
        }
    }

    Pairs(Builder b) {
        super(b);
    }

    /** An op from pairs to a pair. One with a single operand gets it twice. */
    Pair arithmetic(Op op, Pair x, Pair y) {
        return switch (op) {
            case IADD -> add(x, y);
            case ISUB -> sub(x, y);
            case IMUL -> mul(x, y);
            case UMUL_HIGH -> upperProduct(x, y);
            case SMUL_HIGH -> sub(sub(upperProduct(x, y), ifNegative(x, y)), ifNegative(y, x));
            case INEG -> sub(Pair.of(0), x);
            case IABS -> abs(x);
            case SMIN -> select(compare(Op.SLT, x, y), x, y);
            case SMAX -> select(compare(Op.SLT, x, y), y, x);
            case UMIN -> select(compare(Op.ULT, x, y), x, y);
            case UMAX -> select(compare(Op.ULT, x, y), y, x);
            case AND, OR, XOR -> each(op, x, y);
            case NOT -> new Pair(op(op, x.low), op(op, x.high));
            case BIT_REVERSE -> new Pair(op(op, x.high), op(op, x.low));
            case UDIV -> select(equalsZero(y), Pair.of(-1), quotient(x, y));
            case SDIV -> select(equalsZero(y), Pair.of(-1), signedQuotient(x, y));
            case UREM -> sub(x, mul(quotient(x, y), y));
            case SREM -> sub(x, mul(signedQuotient(x, y), y));
            case SMOD -> modulo(x, y);
            default -> throw new IllegalArgumentException(op + " gives no 64-bit integer");
        };
    }

    Value compare(Op op, Pair x, Pair y) {
        if (op == Op.IEQ || op == Op.INE) {
            return op(op, or(xor(x.low, y.low), xor(x.high, y.high)), 0);
        }
        Value low = op(op == Op.SLT || op == Op.ULT ? Op.ULT : Op.ULE, x.low, y.low);
        return or(
                both(op(Op.IEQ, x.high, y.high), low),
                op(op == Op.SLT || op == Op.SLE ? Op.SLT : Op.ULT, x.high, y.high));
    }

    /** Counts bits, or finds one. */
    Value count(Op op, Pair x) {
        if (op == Op.FIND_SMSB) {
            return count(Op.FIND_UMSB, each(Op.XOR, x, sign(x)));
        }
        Value low = op(op, x.low);
        Value high = op(op, x.high);
        if (op == Op.BIT_COUNT) {
            return add(low, high);
        }
        // Setting a bit adds 32 to a position, and leaves the -1 that stands for none.
        return op(op == Op.FIND_LSB ? Op.UMIN : Op.SMAX, low, op(Op.OR, high, 32));
    }

    /** Shifts of words take their counts modulo 32, so the bits that cross move in two steps. */
    Pair shift(Op op, Pair x, Value count) {
        Value near = op(Op.IEQ, and(count, 32), 0);
        Value rest = op(Op.NOT, count);
        if (op == Op.SHL) {
            Value low = op(op, x.low, count);
            Value high = or(op(op, x.high, count), op(Op.USHR, ushr(x.low, 1), rest));
            return new Pair(select(near, low, 0), select(near, high, low));
        }
        Value high = op(op, x.high, count);
        Value low = or(op(Op.USHR, x.low, count), op(Op.SHL, shl(x.high, 1), rest));
        Value fill = op == Op.SSHR ? sshr(x.high, 31) : Constant.i32(0);
        return new Pair(select(near, low, high), select(near, high, fill));
    }

    Pair select(Value condition, Pair x, Pair y) {
        return new Pair(select(condition, x.low, y.low), select(condition, x.high, y.high));
    }

    Pair signExtend(Value word) {
        return new Pair(word, sshr(word, 31));
    }

    /** The words of an {@code f64} or of a packed {@code i64}. */
    Pair unpack(Value x) {
        return new Pair(b.op(Op.LOW_WORD, I32, x), b.op(Op.HIGH_WORD, I32, x));
    }

    Value pack(ScalarType type, Pair x) {
        return b.op(Op.PACK_64, type, x.low, x.high);
    }

    /** For {@code S_TO_F} and {@code U_TO_F}. */
    Value toFloat(Op op, ScalarType type, Pair x) {
        Value low = x.low;
        if (type == F32) {
            // Bits that a double would round away join in one, so that only the last step rounds.
            Value sticky = and(or(low, add(and(low, 0x7FF), 0x7FF)), ~0x7FF);
            Value size = op == Op.S_TO_F ? abs(x.high) : x.high;
            low = select(op(Op.ULT, size, 1 << 16), low, sticky);
        }
        Value wide = fma(b.op(op, F64, x.high), 0x1p32, b.op(Op.U_TO_F, F64, low));
        return convert(Op.F_TO_F, type, wide);
    }

    /** For {@code F_TO_S} and {@code F_TO_U}. */
    Pair fromFloat(Op op, Value number) {
        Value x = convert(Op.F_TO_F, F64, number);
        if (op == Op.F_TO_S) {
            Pair size = fromFloat(Op.F_TO_U, abs(x));
            Pair whole = select(less(x, 0), sub(Pair.of(0), size), size);
            return select(less(abs(x), 0x1p63), whole, Pair.of(Long.MIN_VALUE));
        }
        Value high = b.op(op, I32, mul(x, 0x1p-32));
        return new Pair(b.op(op, I32, fma(b.op(Op.U_TO_F, F64, high), -0x1p32, x)), high);
    }

    private Pair add(Pair x, Pair y) {
        Value low = add(x.low, y.low);
        Value high = add(x.high, y.high);
        return new Pair(low, select(op(Op.ULT, low, y.low), add(high, 1), high));
    }

    private Pair sub(Pair x, Pair y) {
        Value high = sub(x.high, y.high);
        return new Pair(sub(x.low, y.low), select(op(Op.ULT, x.low, y.low), add(high, -1), high));
    }

    private Pair mul(Pair x, Pair y) {
        Pair low = product(x.low, y.low);
        return new Pair(low.low, add(low.high, add(mul(x.low, y.high), mul(x.high, y.low))));
    }

    private Pair product(Value x, Value y) {
        return new Pair(mul(x, y), op(Op.UMUL_HIGH, x, y));
    }

    private Pair upperProduct(Pair x, Pair y) {
        Pair first = add(product(x.high, y.low), Pair.unsigned(op(Op.UMUL_HIGH, x.low, y.low)));
        Pair second = add(product(x.low, y.high), Pair.unsigned(first.low));
        Pair carries = add(Pair.unsigned(first.high), Pair.unsigned(second.high));
        return add(product(x.high, y.high), carries);
    }

    /**
     * Divides in doubles, erring low. That leaves a quotient of at most 16 bits to find; doing it
     * again leaves one of 0 or 1.
     */
    private Pair quotient(Pair x, Pair y) {
        Value inverse = div(Constant.ofFloat(F64, 1 - 0x1p-50), toFloat(Op.U_TO_F, F64, y));
        Pair quotient = fromFloat(Op.F_TO_U, mul(toFloat(Op.U_TO_F, F64, x), inverse));
        Pair rest = sub(x, mul(quotient, y));
        Pair more =
                Pair.unsigned(b.op(Op.F_TO_S, I32, mul(toFloat(Op.U_TO_F, F64, rest), inverse)));
        Value exact = compare(Op.ULT, sub(rest, mul(more, y)), y);
        return add(quotient, Pair.unsigned(select(exact, more.low, add(more.low, 1))));
    }

    private Pair signedQuotient(Pair x, Pair y) {
        return negateIf(each(Op.XOR, sign(x), sign(y)), quotient(abs(x), abs(y)));
    }

    private Pair modulo(Pair x, Pair y) {
        Pair rest = arithmetic(Op.SREM, x, y);
        Pair moved = add(rest, ifNegative(each(Op.XOR, rest, y), y));
        return select(equalsZero(rest), rest, moved);
    }

    private Pair abs(Pair x) {
        return negateIf(sign(x), x);
    }

    private Pair negateIf(Pair mask, Pair x) {
        return sub(each(Op.XOR, x, mask), mask);
    }

    /** The second if the first is negative, and otherwise zero. */
    private Pair ifNegative(Pair x, Pair y) {
        return each(Op.AND, sign(x), y);
    }

    private Pair sign(Pair x) {
        return new Pair(sshr(x.high, 31), sshr(x.high, 31));
    }

    private Value equalsZero(Pair x) {
        return op(Op.IEQ, or(x.low, x.high), 0);
    }

    private Pair each(Op op, Pair x, Pair y) {
        return new Pair(op(op, x.low, y.low), op(op, x.high, y.high));
    }
}
