package inga.spirv.read;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Opcode;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** Reads the core instructions on numbers and truth values. */
final class Arithmetic {
    private static final double LEAST_NORMAL_HALF = 0x1p-14;

    private Arithmetic() {}

    /** The result, perhaps with the wrong sign; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        Op op = direct(s.opcode);
        if (op != null) {
            return s.each(op, 0);
        }
        return switch (s.opcode) {
            case Opcode.OpFOrdGreaterThan -> swapped(s, Op.FLT);
            case Opcode.OpFOrdGreaterThanEqual -> swapped(s, Op.FLE);
            case Opcode.OpSGreaterThan -> swapped(s, Op.SLT);
            case Opcode.OpSGreaterThanEqual -> swapped(s, Op.SLE);
            case Opcode.OpUGreaterThan -> swapped(s, Op.ULT);
            case Opcode.OpUGreaterThanEqual -> swapped(s, Op.ULE);
            case Opcode.OpFOrdNotEqual -> differ(s);
            case Opcode.OpFUnordEqual -> s.op(Op.NOT, differ(s));
            case Opcode.OpFUnordLessThan -> s.op(Op.NOT, swapped(s, Op.FLE));
            case Opcode.OpFUnordLessThanEqual -> s.op(Op.NOT, swapped(s, Op.FLT));
            case Opcode.OpFUnordGreaterThan -> s.op(Op.NOT, s.each(Op.FLE, 0));
            case Opcode.OpFUnordGreaterThanEqual -> s.op(Op.NOT, s.each(Op.FLT, 0));
            case Opcode.OpLogicalEqual -> s.op(Op.NOT, s.each(Op.XOR, 0));
            case Opcode.OpAny -> s.op(Op.ANY, ScalarType.BOOL, s.components(0));
            case Opcode.OpAll -> s.op(Op.ALL, ScalarType.BOOL, s.components(0));
            case Opcode.OpFRem -> {
                Value quotient = s.op(Op.TRUNC, s.each(Op.FDIV, 0));
                yield s.op(Op.FSUB, s.arg(0), s.op(Op.FMUL, s.arg(1), quotient));
            }
            case Opcode.OpIAddCarry -> {
                Value sum = s.each(Op.IADD, 0);
                yield s.pair(sum, s.convert(s.op(Op.ULT, sum, s.arg(0)), sum.type()));
            }
            case Opcode.OpISubBorrow -> {
                Value difference = s.each(Op.ISUB, 0);
                yield s.pair(difference, s.convert(s.each(Op.ULT, 0), difference.type()));
            }
            case Opcode.OpUMulExtended -> s.pair(s.each(Op.IMUL, 0), s.each(Op.UMUL_HIGH, 0));
            case Opcode.OpSMulExtended -> s.pair(s.each(Op.IMUL, 0), s.each(Op.SMUL_HIGH, 0));
            case Opcode.OpBitCount -> s.convert(s.each(Op.BIT_COUNT, 0), s.integers(s.type()));
            case Opcode.OpBitFieldInsert -> {
                Type type = s.integers(s.type());
                yield s.op(
                        Op.BITFIELD_INSERT,
                        type,
                        s.arg(0, type),
                        s.arg(1, type),
                        count(s, 2),
                        count(s, 3));
            }
            case Opcode.OpBitFieldSExtract, Opcode.OpBitFieldUExtract -> {
                Type type = s.signed(s.type(), s.opcode == Opcode.OpBitFieldSExtract);
                yield s.op(Op.BITFIELD_EXTRACT, type, s.arg(0, type), count(s, 1), count(s, 2));
            }
            case Opcode.OpSDot, Opcode.OpUDot, Opcode.OpSUDot -> integerDot(s, 2);
            case Opcode.OpSDotAccSat, Opcode.OpUDotAccSat, Opcode.OpSUDotAccSat ->
                    accumulate(s, integerDot(s, 3));
            default -> conversion(s);
        };
    }

    private static @Nullable Op direct(int opcode) {
        return switch (opcode) {
            case Opcode.OpFAdd -> Op.FADD;
            case Opcode.OpFSub -> Op.FSUB;
            case Opcode.OpFMul -> Op.FMUL;
            case Opcode.OpFDiv -> Op.FDIV;
            case Opcode.OpFMod -> Op.FMOD;
            case Opcode.OpFNegate -> Op.FNEG;
            case Opcode.OpIAdd -> Op.IADD;
            case Opcode.OpISub -> Op.ISUB;
            case Opcode.OpIMul -> Op.IMUL;
            case Opcode.OpSDiv -> Op.SDIV;
            case Opcode.OpUDiv -> Op.UDIV;
            case Opcode.OpSRem -> Op.SREM;
            case Opcode.OpSMod -> Op.SMOD;
            case Opcode.OpUMod -> Op.UREM;
            case Opcode.OpSNegate -> Op.INEG;
            case Opcode.OpShiftLeftLogical -> Op.SHL;
            case Opcode.OpShiftRightLogical -> Op.USHR;
            case Opcode.OpShiftRightArithmetic -> Op.SSHR;
            case Opcode.OpBitwiseAnd, Opcode.OpLogicalAnd -> Op.AND;
            case Opcode.OpBitwiseOr, Opcode.OpLogicalOr -> Op.OR;
            case Opcode.OpBitwiseXor, Opcode.OpLogicalNotEqual -> Op.XOR;
            case Opcode.OpNot, Opcode.OpLogicalNot -> Op.NOT;
            case Opcode.OpBitReverse -> Op.BIT_REVERSE;
            case Opcode.OpIEqual -> Op.IEQ;
            case Opcode.OpINotEqual -> Op.INE;
            case Opcode.OpSLessThan -> Op.SLT;
            case Opcode.OpSLessThanEqual -> Op.SLE;
            case Opcode.OpULessThan -> Op.ULT;
            case Opcode.OpULessThanEqual -> Op.ULE;
            case Opcode.OpFOrdEqual -> Op.FEQ;
            case Opcode.OpFUnordNotEqual -> Op.FNE;
            case Opcode.OpFOrdLessThan -> Op.FLT;
            case Opcode.OpFOrdLessThanEqual -> Op.FLE;
            case Opcode.OpIsNan -> Op.IS_NAN;
            case Opcode.OpIsInf -> Op.IS_INF;
            default -> null;
        };
    }

    private static @Nullable Value conversion(Step s) {
        return switch (s.opcode) {
            case Opcode.OpConvertFToS, Opcode.OpConvertFToU ->
                    s.convert(real(s), s.signed(s.type(), s.opcode == Opcode.OpConvertFToS));
            case Opcode.OpConvertSToF, Opcode.OpConvertUToF ->
                    s.convert(
                            s.signed(s.arg(0), s.opcode == Opcode.OpConvertSToF),
                            s.floats(s.type()));
            case Opcode.OpSConvert, Opcode.OpUConvert ->
                    s.convert(
                            s.signed(s.arg(0), s.opcode == Opcode.OpSConvert),
                            s.integers(s.type()));
            case Opcode.OpFConvert -> s.convert(real(s), s.floats(s.type()));
            case Opcode.OpQuantizeToF16 -> quantize(s, real(s));
            case Opcode.OpBitcast -> bitcast(s, s.components(0), s.components(s.type()));
            default -> LinearAlgebra.read(s);
        };
    }

    static Value bitcast(Step s, Value value, Type type) {
        ScalarType from = value.type().scalar();
        s.require(
                from != ScalarType.BOOL
                        && from.bits() * value.type().scalarCount()
                                == type.scalar().bits() * type.scalarCount()
                        && type.scalar() != ScalarType.BOOL,
                "the operand and the result must be numbers with as many bits as each other");
        return s.op(from.bits() == type.scalar().bits() ? Op.BITCAST : Op.REPACK, type, value);
    }

    private static Value real(Step s) {
        Value value = s.arg(0);
        s.floats(value.type());
        return value;
    }

    private static Value count(Step s, int operand) {
        return s.convert(s.signed(s.index(operand), false), ScalarType.I32);
    }

    private static Value swapped(Step s, Op op) {
        return s.op(op, s.components(1), s.components(0));
    }

    /** Whether neither operand is a NaN, and they are not equal. */
    private static Value differ(Step s) {
        return s.op(Op.OR, s.each(Op.FLT, 0), swapped(s, Op.FLT));
    }

    /** What would be a denormal becomes a zero of its sign. */
    private static Value quantize(Step s, Value value) {
        Type type = value.type();
        Type bits = type.withScalar(ScalarType.integer(type.scalar().bits()));
        Value rounded = s.convert(s.convert(value, type.withScalar(ScalarType.F16)), type);
        Value tiny =
                s.op(Op.FLT, s.op(Op.FABS, rounded), Constant.ofFloat(type, LEAST_NORMAL_HALF));
        Constant signBit = Constant.of(bits, 1L << (type.scalar().bits() - 1));
        Value sign = s.op(Op.AND, s.op(Op.BITCAST, bits, value), signBit);
        return s.op(Op.SELECT, tiny, s.op(Op.BITCAST, type, sign), rounded);
    }

    /** An operand at {@code format} says that the vectors are four bytes in one word. */
    private static Value integerDot(Step s, int format) {
        boolean unsigned = s.opcode == Opcode.OpUDot || s.opcode == Opcode.OpUDotAccSat;
        boolean mixed = s.opcode == Opcode.OpSUDot || s.opcode == Opcode.OpSUDotAccSat;
        Value[] vectors = new Value[2];
        for (int i = 0; i < vectors.length; i++) {
            Value given = s.components(i);
            Value vector =
                    s.count() > format ? bitcast(s, given, VectorType.of(ScalarType.U8, 4)) : given;
            vectors[i] = s.signed(vector, !unsigned && !(mixed && i == 1));
        }
        s.require(
                alike(vectors) && s.type() instanceof ScalarType,
                "two like vectors must give a scalar");
        return s.op(Op.DOT, s.signed(s.type(), !unsigned), vectors);
    }

    private static boolean alike(Value[] vectors) {
        return vectors[0].type() instanceof VectorType
                && Step.alike(vectors[0].type(), vectors[1].type());
    }

    /** Adds as much of the third operand as there is room for. */
    private static Value accumulate(Step s, Value sum) {
        ScalarType type = sum.type().scalar();
        Value more = s.arg(2, type);
        if (type.isUnsigned()) {
            return s.op(Op.IADD, sum, s.op(Op.UMIN, more, s.op(Op.NOT, sum)));
        }
        long largest = type.mask() >>> 1;
        Value below =
                s.op(Op.ISUB, Constant.of(type, ~largest), s.op(Op.SMIN, sum, Constant.zero(type)));
        Value above =
                s.op(Op.ISUB, Constant.of(type, largest), s.op(Op.SMAX, sum, Constant.zero(type)));
        return s.op(Op.IADD, sum, s.op(Op.SCLAMP, more, below, above));
    }
}
