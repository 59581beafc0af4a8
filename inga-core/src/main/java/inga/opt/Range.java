package inga.opt;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.types.ScalarType;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/**
 * Signed bounds of an {@code i32}, both included, found by looking a few instructions back. They
 * hold wherever the value is computed, so code may move after they are used.
 */
record Range(long low, long high) {
    static final Range ALL = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);

    private static final int MAX_LANES = 256;

    /** With room to spare for the lanes that pad a workgroup. */
    private static final int MAX_LOCAL_ID = 0xFFFF;

    private static final int LOOK_BACK = 7;

    static Range of(Value value) {
        return of(value, Map.of());
    }

    /** The bounds of a value, given those of some loop parameters. */
    static Range of(Value value, Map<Param, Range> known) {
        return of(value, known, LOOK_BACK);
    }

    /** Whether a comparison of integers always or never holds; null if that is not known. */
    static @Nullable Constant compare(Op op, Value left, Value right, Map<Param, Range> known) {
        if (left.type() != ScalarType.I32) {
            return null;
        }
        boolean unsigned = op == Op.ULT || op == Op.ULE;
        Range x = unsigned ? of(left, known).unsigned() : of(left, known);
        Range y = unsigned ? of(right, known).unsigned() : of(right, known);
        if (op == Op.IEQ || op == Op.INE) {
            return x.high < y.low || y.high < x.low ? Constant.bool(op == Op.INE) : null;
        }
        int slack = op == Op.SLE || op == Op.ULE ? 1 : 0;
        if (x.high < y.low + slack) {
            return Constant.TRUE;
        }
        return x.low >= y.high + slack ? Constant.FALSE : null;
    }

    static boolean proves(Op op, Value left, Value right, Map<Param, Range> known) {
        Constant outcome = compare(op, left, right, known);
        return outcome != null && !outcome.isZero();
    }

    boolean isNatural() {
        return low >= 0;
    }

    /** The bits of an {@code i32} that may be set. */
    static long bits(Value value) {
        long bits = of(value).bits();
        if (value instanceof Inst inst
                && inst.op() == Op.SHL
                && inst.arg(1) instanceof Constant count) {
            return bits & -1 << count.bits();
        }
        return bits;
    }

    private long bits() {
        return isNatural() ? Math.max(2 * Long.highestOneBit(high) - 1, 0) : ScalarType.I32.mask();
    }

    /** The bounds of the same bits taken as unsigned. */
    private Range unsigned() {
        long mask = ScalarType.I32.mask();
        return low >= 0 || high < 0 ? new Range(low & mask, high & mask) : new Range(0, mask);
    }

    private static Range of(Value value, Map<Param, Range> known, int depth) {
        if (value.type() != ScalarType.I32) {
            return ALL;
        }
        if (value instanceof Constant constant) {
            return new Range(constant.signed(), constant.signed());
        }
        if (!(value instanceof Inst inst)) {
            return known.getOrDefault((Param) value, ALL);
        }
        if (depth == 0) {
            return ALL;
        }
        return switch (inst.op()) {
            case LANE_INDEX -> new Range(0, MAX_LANES - 1);
            case INPUT ->
                    isWithinWorkgroup(inst.attribute(Builtin.class))
                            ? new Range(0, MAX_LOCAL_ID)
                            : ALL;
            case BALLOT -> new Range(0, (1 << Subgroup.SIZE) - 1);
            case BIT_COUNT -> new Range(0, Long.SIZE);
            case FIND_LSB, FIND_UMSB, FIND_SMSB -> new Range(-1, Long.SIZE - 1);
            case LOAD -> inst.imm() < 4 ? new Range(0, (1 << 8 * inst.imm()) - 1) : ALL;
            case U_RESIZE -> checked(0, inst.arg(0).type().scalar().mask() & Long.MAX_VALUE);
            case SELECT -> {
                Range x = of(inst.arg(1), known, depth - 1);
                Range y = of(inst.arg(2), known, depth - 1);
                yield new Range(Math.min(x.low, y.low), Math.max(x.high, y.high));
            }
            case IADD, ISUB, IMUL, SHL, OR, XOR, UMAX -> {
                // Most values of a hash are unbounded, and this ends the search early.
                Range x = of(inst.arg(0), known, depth - 1);
                yield x.high - x.low == ALL.high - ALL.low
                        ? ALL
                        : combine(inst.op(), x, of(inst.arg(1), known, depth - 1));
            }
            case SSHR, USHR, SMIN, SMAX, UMIN, AND, UDIV, SDIV, UREM, SREM, SMOD, UMUL_HIGH ->
                    combine(
                            inst.op(),
                            of(inst.arg(0), known, depth - 1),
                            of(inst.arg(1), known, depth - 1));
            default -> ALL;
        };
    }

    private static boolean isWithinWorkgroup(Builtin input) {
        return input == Builtin.LOCAL_INVOCATION_ID
                || input == Builtin.LOCAL_INVOCATION_INDEX
                || input == Builtin.SUBGROUP_INVOCATION_ID
                || input == Builtin.SUBGROUP_ID;
    }

    private static Range combine(Op op, Range x, Range y) {
        boolean naturals = x.isNatural() && y.isNatural();
        boolean isCount = y.low >= 0 && y.high < Integer.SIZE;
        Range unsigned = x.unsigned();
        return switch (op) {
            case IADD -> checked(x.low + y.low, x.high + y.high);
            case ISUB -> checked(x.low - y.high, x.high - y.low);
            case IMUL -> product(x, y.low, y.high);
            case SHL -> isCount ? product(x, 1L << y.low, 1L << y.high) : ALL;
            case SSHR ->
                    isCount ? shifted(x, y) : new Range(Math.min(x.low, 0), Math.max(x.high, 0));
            case USHR -> isCount ? shifted(unsigned, y) : checked(0, unsigned.high);
            case SMIN -> new Range(Math.min(x.low, y.low), Math.min(x.high, y.high));
            case SMAX -> new Range(Math.max(x.low, y.low), Math.max(x.high, y.high));
            case UMIN, AND -> checked(0, Math.min(unsigned.high, y.unsigned().high));
            case UMAX -> naturals ? combine(Op.SMAX, x, y) : ALL;
            case OR, XOR -> naturals ? new Range(0, x.bits() | y.bits()) : ALL;
            case UDIV -> y.low > 0 ? checked(0, unsigned.high / y.low) : ALL;
            case SDIV ->
                    y.low > 0
                            ? new Range(Math.min(x.low / y.low, 0), Math.max(x.high / y.low, 0))
                            : ALL;
            case UREM, SMOD -> y.low > 0 ? new Range(0, y.high - 1) : ALL;
            case SREM -> y.low > 0 ? new Range(x.isNatural() ? 0 : 1 - y.high, y.high - 1) : ALL;
            case UMUL_HIGH -> checked(0, unsigned.high * y.unsigned().high >>> Integer.SIZE);
            default -> ALL;
        };
    }

    private static Range product(Range x, long low, long high) {
        return checked(
                Math.min(
                        Math.min(x.low * low, x.low * high), Math.min(x.high * low, x.high * high)),
                Math.max(
                        Math.max(x.low * low, x.low * high),
                        Math.max(x.high * low, x.high * high)));
    }

    private static Range shifted(Range x, Range count) {
        return checked(
                Math.min(x.low >> count.low, x.low >> count.high),
                Math.max(x.high >> count.low, x.high >> count.high));
    }

    /** Nothing is known of a result that may have wrapped around. */
    private static Range checked(long low, long high) {
        return low < ALL.low || high > ALL.high ? ALL : new Range(low, high);
    }
}
