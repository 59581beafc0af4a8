package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Moves bits between the components of a vector and the fields of wider numbers. */
final class Packing extends Formulas {
    Packing(Builder b) {
        super(b);
    }

    /** The same bits as {@code count} numbers of another type. */
    Value[] repack(Value[] parts, ScalarType type, int count) {
        Value[] result = new Value[count];
        for (int i = 0; i < count; i++) {
            result[i] =
                    count <= parts.length
                            ? join(parts, i * parts.length / count, parts.length / count, type)
                            : field(parts[i * parts.length / count], i, type);
        }
        return result;
    }

    Value packNormalized(Value[] parts, ScalarType type, boolean signed) {
        int width = type.bits() / parts.length;
        Value packed = Constant.zero(type);
        for (int i = 0; i < parts.length; i++) {
            Value scaled = mul(clamp(parts[i], signed ? -1 : 0, 1), largest(width, signed));
            Value field = convert(Op.F_TO_S, ScalarType.I32, op(Op.ROUND_EVEN, scaled));
            Value masked = signed ? and(field, largest(width, false)) : field;
            packed = or(packed, shl(convert(Op.U_RESIZE, type, masked), i * width));
        }
        return packed;
    }

    Value[] unpackNormalized(Value packed, ScalarType type, int count, boolean signed) {
        int bits = typeOf(packed).bits();
        int width = bits / count;
        Value[] result = new Value[count];
        for (int i = 0; i < count; i++) {
            Value top = shl(packed, bits - (i + 1) * width);
            Value field = signed ? sshr(top, bits - width) : ushr(top, bits - width);
            Value number = convert(Op.S_TO_F, type, field);
            Value scaled = op(Op.FDIV, number, largest(width, signed));
            result[i] = signed ? op(Op.FMAX, scaled, -1) : scaled;
        }
        return result;
    }

    private static int largest(int width, boolean signed) {
        return (1 << width - (signed ? 1 : 0)) - 1;
    }

    private Value join(Value[] parts, int start, int count, ScalarType type) {
        if (count == 1) {
            return convert(Op.BITCAST, type, parts[start]);
        }
        int half = type.bits() / 2;
        Value low = join(parts, start, count / 2, ScalarType.integer(half));
        Value high = join(parts, start + count / 2, count / 2, ScalarType.integer(half));
        if (half == 32) {
            return b.op(Op.PACK_64, type, low, high);
        }
        ScalarType whole = ScalarType.integer(type.bits());
        Value upper = shl(convert(Op.U_RESIZE, whole, high), half);
        return convert(Op.BITCAST, type, or(convert(Op.U_RESIZE, whole, low), upper));
    }

    /** The field at a position that wraps around at the end of the number. */
    private Value field(Value whole, int position, ScalarType type) {
        int bits = typeOf(whole).bits();
        int shift = position * type.bits() % bits;
        Value word =
                bits == 64
                        ? convert(shift < 32 ? Op.LOW_WORD : Op.HIGH_WORD, ScalarType.I32, whole)
                        : bits(whole);
        Value field = convert(Op.U_RESIZE, ScalarType.integer(type.bits()), ushr(word, shift % 32));
        return convert(Op.BITCAST, type, field);
    }
}
