package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Lowers one component of each op that works component by component. */
final class Components extends Formulas {
    private static final int COARSE = 1;

    // The operands of a quad swizzle: for lanes 3, 2, 1 and 0, the lane to read.
    private static final int LEFT = 0b10_10_00_00;
    private static final int RIGHT = 0b11_11_01_01;
    private static final int FIRST_ROW = 0b01_00_01_00;
    private static final int SECOND_ROW = 0b11_10_11_10;
    private static final int FIRST_LANE = 0;

    Components(Builder b) {
        super(b);
    }

    /**
     * Lowers an op on scalars.
     *
     * @param to the result's type in the high IR
     * @param from the first operand's type in the high IR
     */
    Value lower(Op op, ScalarType to, ScalarType from, int imm, Value[] args) {
        Value x = args[0];
        return switch (op) {
            case FRACT -> sub(x, op(Op.FLOOR, x));
            case FMOD -> sub(x, mul(args[1], op(Op.FLOOR, div(x, args[1]))));
            case FSIGN -> sign(x);
            case SSIGN -> clamp(x, -1, 1);
            case FCLAMP -> op(Op.FMIN, op(Op.FMAX, x, args[1]), args[2]);
            case SCLAMP -> op(Op.SMIN, op(Op.SMAX, x, args[1]), args[2]);
            case UCLAMP -> op(Op.UMIN, op(Op.UMAX, x, args[1]), args[2]);
            case MIX -> mix(x, args[1], args[2]);
            case STEP -> select(op(Op.FLT, args[1], x), like(x, 0), 1);
            case SMOOTHSTEP -> smoothstep(x, args[1], args[2]);
            case RADIANS -> mul(x, Math.PI / 180);
            case DEGREES -> mul(x, 180 / Math.PI);
            case IS_NAN -> op(Op.FNE, x, x);
            case IS_INF -> op(Op.FEQ, abs(x), Double.POSITIVE_INFINITY);
            case FREXP_SIGNIFICAND, FREXP_EXPONENT -> frexp(op, to.lowered(), x);
            case CONVERT -> convert(to, from, x);
            case BITFIELD_EXTRACT -> extractField(from, x, count(args[1]), count(args[2]));
            case BITFIELD_INSERT -> insertField(x, args[1], count(args[2]), count(args[3]));
            case DFDX -> derivative(x, LEFT, RIGHT, imm);
            case DFDY -> derivative(x, FIRST_ROW, SECOND_ROW, imm);
            case SHL, USHR, SSHR -> op(op, x, count(args[1]));
            case LDEXP -> op(op, x, exponent(args[1]));
            case F_TO_F, S_RESIZE, U_RESIZE -> convert(op, to.lowered(), x);
            default -> b.emit(op, to.lowered(), imm, null, args);
        };
    }

    /** What a constructor does, given the types in the high IR. */
    Value convert(ScalarType to, ScalarType from, Value x) {
        ScalarType type = to.lowered();
        if (type == x.type()) {
            return x;
        }
        if (from == ScalarType.BOOL) {
            return select(x, 1, Constant.zero(type));
        }
        if (to == ScalarType.BOOL) {
            return op(from.isFloat() ? Op.FNE : Op.INE, x, 0);
        }
        if (from.isFloat()) {
            return b.op(to.isFloat() ? Op.F_TO_F : to.isSigned() ? Op.F_TO_S : Op.F_TO_U, type, x);
        }
        if (to.isFloat()) {
            return b.op(from.isSigned() ? Op.S_TO_F : Op.U_TO_F, type, x);
        }
        return b.op(from.isSigned() ? Op.S_RESIZE : Op.U_RESIZE, type, x);
    }

    /** An integer of any type as an {@code i32} that is out of range if the original is. */
    Value index(ScalarType type, Value x) {
        return convert(
                ScalarType.I32, type, type.bits() == 64 ? op(Op.UMIN, x, Integer.MAX_VALUE) : x);
    }

    Value sign(Value x) {
        return select(greater(x, 0), 1, select(less(x, 0), like(x, -1), 0));
    }

    private Value count(Value x) {
        return convert(Op.U_RESIZE, ScalarType.I32, x);
    }

    private Value exponent(Value x) {
        Value small = x.type() == ScalarType.I64 ? clamp(x, Short.MIN_VALUE, Short.MAX_VALUE) : x;
        return convert(Op.S_RESIZE, ScalarType.I32, small);
    }

    /** Gives exactly x at 0 and y at 1, in two fused instructions or fewer. */
    private Value mix(Value x, Value y, Value t) {
        if (x.equals(y)) {
            return x;
        }
        if (isZero(x)) {
            return mul(t, y);
        }
        if (t instanceof Constant) {
            return add(mul(x, sub(1, t)), mul(y, t));
        }
        if (x instanceof Constant && y instanceof Constant && add(x, sub(y, x)).equals(y)) {
            return add(x, mul(t, sub(y, x)));
        }
        Value rest = sub(x, mul(t, x));
        return isZero(y) ? rest : add(rest, mul(t, y));
    }

    private Value smoothstep(Value low, Value high, Value x) {
        Value width = sub(high, low);
        Value distance = isZero(low) ? x : sub(x, low);
        // The curve is flat at its ends, so the error of a reciprocal does not show there.
        boolean scales = width instanceof Constant && !(x instanceof Constant);
        Value t = clamp(scales ? mul(distance, reciprocal(width)) : div(distance, width), 0, 1);
        return mul(mul(t, t), add(mul(t, -2), 3));
    }

    /** Zero, an infinity and a NaN are their own significand, with an exponent of zero. */
    private Value frexp(Op op, ScalarType result, Value x) {
        ScalarType type = typeOf(x);
        int fraction = type.bits() == 16 ? 10 : type.bits() == 32 ? 23 : 52;
        long field = type.mask() >>> fraction + 1;
        int half = (int) (field / 2 - 1);
        Value size = abs(x);
        Value ordinary = both(greater(size, 0), less(size, Double.POSITIVE_INFINITY));
        Value denormal = less(size, Math.scalb(1.0, -half));
        Value bits = bits(select(denormal, mul(x, Math.scalb(1.0, fraction)), x));
        if (op == Op.FREXP_SIGNIFICAND) {
            Value halved = Constant.of(bits.type(), (long) half << fraction);
            Value significand = or(and(bits, ~(field << fraction)), halved);
            return select(ordinary, convert(Op.BITCAST, type, significand), x);
        }
        Value biased = convert(Op.U_RESIZE, result, and(ushr(bits, fraction), field));
        Value bias = select(denormal, like(biased, half + fraction), half);
        return select(ordinary, sub(biased, bias), 0);
    }

    private Value extractField(ScalarType type, Value x, Value offset, Value size) {
        Value unused = sub(type.bits(), size);
        Value top = op(Op.SHL, x, sub(unused, offset));
        return select(op(Op.IEQ, size, 0), 0, op(type.isSigned() ? Op.SSHR : Op.USHR, top, unused));
    }

    private Value insertField(Value base, Value field, Value offset, Value size) {
        Value ones = op(Op.USHR, like(base, -1), sub(typeOf(base).bits(), size));
        Value mask = select(op(Op.IEQ, size, 0), 0, op(Op.SHL, ones, offset));
        return or(op(Op.AND, base, op(Op.NOT, mask)), op(Op.AND, op(Op.SHL, field, offset), mask));
    }

    /** A lane reads its own value in place of an absent neighbour's, which gives zero. */
    private Value derivative(Value x, int from, int to, int precision) {
        if (x instanceof Constant) {
            return like(x, 0);
        }
        Value fine = sub(swizzle(x, to), swizzle(x, from));
        return precision == COARSE ? swizzle(fine, FIRST_LANE) : fine;
    }

    private Value swizzle(Value x, int lanes) {
        return b.emit(Op.QUAD_SWIZZLE, x.type(), lanes, null, x);
    }
}
