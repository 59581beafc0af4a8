package inga.spirv.read;

import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.spirv.Instruction;
import inga.spirv.Std450;
import inga.spirv.StorageClass;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

/** Reads the instructions of GLSL.std.450. */
final class Extended {
    private static final String SET = "GLSL.std.450";
    private static final Type FLOAT2 = VectorType.of(ScalarType.F32, 2);
    private static final Type FLOAT4 = VectorType.of(ScalarType.F32, 4);
    private static final Type HALF2 = VectorType.of(ScalarType.F16, 2);
    private static final Type UINT2 = VectorType.of(ScalarType.U32, 2);

    private Extended() {}

    static Value read(Frame frame, Instruction in) {
        String set = frame.context.index.setOf(in);
        if (!set.equals(SET)) {
            throw in.fault("the set of instructions '" + set + "' is not supported");
        }
        Step s = new Step(frame.context, frame, in, in.word(3), 4);
        Op op = direct(s.opcode);
        return op != null ? s.each(op, 0) : other(s);
    }

    private static Value other(Step s) {
        return switch (s.opcode) {
            case Std450.FindILsb -> find(s, Op.FIND_LSB);
            case Std450.FindSMsb -> find(s, Op.FIND_SMSB);
            case Std450.FindUMsb -> find(s, Op.FIND_UMSB);
            case Std450.Ldexp -> {
                Value exponent = s.signed(s.arg(1), true);
                yield s.op(
                        Op.LDEXP,
                        s.arg(0, exponent.type().withScalar(s.floats(s.type()).scalar())),
                        exponent);
            }
            case Std450.Modf, Std450.ModfStruct -> {
                Value whole = s.each(Op.TRUNC, 0);
                yield both(s, s.opcode == Std450.Modf, s.op(Op.FSUB, s.arg(0), whole), whole);
            }
            case Std450.Frexp, Std450.FrexpStruct -> {
                Value significand = s.each(Op.FREXP_SIGNIFICAND, 0);
                Value exponent =
                        s.op(
                                Op.FREXP_EXPONENT,
                                significand.type().withScalar(ScalarType.I32),
                                s.arg(0));
                yield both(s, s.opcode == Std450.Frexp, significand, exponent);
            }
            case Std450.Determinant, Std450.MatrixInverse -> {
                MatrixType type = LinearAlgebra.matrix(s, 0);
                s.expect(type.rows() == type.columns(), "a square matrix", type);
                yield s.opcode == Std450.Determinant
                        ? s.op(Op.DETERMINANT, type.scalar(), s.arg(0))
                        : s.op(Op.INVERSE, type, s.arg(0));
            }
            case Std450.Length -> geometric(s, Op.LENGTH, 1);
            case Std450.Distance -> geometric(s, Op.DISTANCE, 2);
            case Std450.Cross -> geometric(s, Op.CROSS, 2);
            case Std450.Normalize -> geometric(s, Op.NORMALIZE, 1);
            case Std450.FaceForward -> geometric(s, Op.FACE_FORWARD, 3);
            case Std450.Reflect -> geometric(s, Op.REFLECT, 2);
            case Std450.Refract -> {
                Type type = s.floats(s.type());
                Value ratio = s.convert(s.components(2), type.scalar());
                yield s.op(Op.REFRACT, type, s.arg(0, type), s.arg(1, type), ratio);
            }
            case Std450.InterpolateAtCentroid,
                    Std450.InterpolateAtSample,
                    Std450.InterpolateAtOffset ->
                    interpolate(s);
            default -> packing(s);
        };
    }

    private static Value packing(Step s) {
        Type word = ScalarType.U32;
        return switch (s.opcode) {
            case Std450.PackSnorm4x8 -> s.op(Op.PACK_SNORM, word, s.arg(0, FLOAT4));
            case Std450.PackUnorm4x8 -> s.op(Op.PACK_UNORM, word, s.arg(0, FLOAT4));
            case Std450.PackSnorm2x16 -> s.op(Op.PACK_SNORM, word, s.arg(0, FLOAT2));
            case Std450.PackUnorm2x16 -> s.op(Op.PACK_UNORM, word, s.arg(0, FLOAT2));
            case Std450.PackHalf2x16 -> s.op(Op.REPACK, word, s.convert(s.arg(0, FLOAT2), HALF2));
            case Std450.PackDouble2x32 -> s.op(Op.REPACK, ScalarType.F64, s.arg(0, UINT2));
            case Std450.UnpackSnorm4x8 -> s.op(Op.UNPACK_SNORM, FLOAT4, s.arg(0, word));
            case Std450.UnpackUnorm4x8 -> s.op(Op.UNPACK_UNORM, FLOAT4, s.arg(0, word));
            case Std450.UnpackSnorm2x16 -> s.op(Op.UNPACK_SNORM, FLOAT2, s.arg(0, word));
            case Std450.UnpackUnorm2x16 -> s.op(Op.UNPACK_UNORM, FLOAT2, s.arg(0, word));
            case Std450.UnpackHalf2x16 -> s.convert(s.op(Op.REPACK, HALF2, s.arg(0, word)), FLOAT2);
            case Std450.UnpackDouble2x32 -> s.op(Op.REPACK, UINT2, s.arg(0, ScalarType.F64));
            default -> throw Index.unsupported(s.in, SET, s.opcode);
        };
    }

    private static @Nullable Op direct(int instruction) {
        return switch (instruction) {
            case Std450.Round, Std450.RoundEven -> Op.ROUND_EVEN;
            case Std450.Trunc -> Op.TRUNC;
            case Std450.FAbs -> Op.FABS;
            case Std450.SAbs -> Op.IABS;
            case Std450.FSign -> Op.FSIGN;
            case Std450.SSign -> Op.SSIGN;
            case Std450.Floor -> Op.FLOOR;
            case Std450.Ceil -> Op.CEIL;
            case Std450.Fract -> Op.FRACT;
            case Std450.Radians -> Op.RADIANS;
            case Std450.Degrees -> Op.DEGREES;
            case Std450.Sin -> Op.SIN;
            case Std450.Cos -> Op.COS;
            case Std450.Tan -> Op.TAN;
            case Std450.Asin -> Op.ASIN;
            case Std450.Acos -> Op.ACOS;
            case Std450.Atan -> Op.ATAN;
            case Std450.Sinh -> Op.SINH;
            case Std450.Cosh -> Op.COSH;
            case Std450.Tanh -> Op.TANH;
            case Std450.Asinh -> Op.ASINH;
            case Std450.Acosh -> Op.ACOSH;
            case Std450.Atanh -> Op.ATANH;
            case Std450.Atan2 -> Op.ATAN2;
            case Std450.Pow -> Op.POW;
            case Std450.Exp -> Op.EXP;
            case Std450.Log -> Op.LOG;
            case Std450.Exp2 -> Op.EXP2;
            case Std450.Log2 -> Op.LOG2;
            case Std450.Sqrt -> Op.SQRT;
            case Std450.InverseSqrt -> Op.INVERSE_SQRT;
            case Std450.FMin, Std450.NMin -> Op.FMIN;
            case Std450.UMin -> Op.UMIN;
            case Std450.SMin -> Op.SMIN;
            case Std450.FMax, Std450.NMax -> Op.FMAX;
            case Std450.UMax -> Op.UMAX;
            case Std450.SMax -> Op.SMAX;
            case Std450.FClamp, Std450.NClamp -> Op.FCLAMP;
            case Std450.UClamp -> Op.UCLAMP;
            case Std450.SClamp -> Op.SCLAMP;
            case Std450.FMix -> Op.MIX;
            case Std450.Step -> Op.STEP;
            case Std450.SmoothStep -> Op.SMOOTHSTEP;
            case Std450.Fma -> Op.FMA;
            default -> null;
        };
    }

    private static Value find(Step s, Op op) {
        return s.convert(s.each(op, 0), s.integers(s.type()));
    }

    /** Gives two results: as a struct, or the second through the pointer that is an operand. */
    private static Value both(Step s, boolean throughPointer, Value first, Value second) {
        Type whole = throughPointer ? s.pointer(1).pointee().type : s.type();
        Type type = throughPointer || whole.length() != 2 ? whole : whole.element(1);
        Value converted = s.convert(second, s.components(type));
        if (!throughPointer) {
            return s.pair(first, converted);
        }
        Pointers.store(s, s.pointer(1), converted);
        return first;
    }

    private static Value geometric(Step s, Op op, int arity) {
        Type type = s.floats(s.arg(0).type());
        s.expect(op != Op.CROSS || type.length() == 3, "three components", type);
        Value[] args = new Value[arity];
        for (int i = 0; i < arity; i++) {
            args[i] = s.arg(i, type);
        }
        return s.op(op, op == Op.LENGTH || op == Op.DISTANCE ? type.scalar() : type, args);
    }

    private static Value interpolate(Step s) {
        s.context.entry.require(Program.Stage.FRAGMENT, s.in);
        Pointer input = s.pointer(0);
        s.require(input.storage() == StorageClass.Input, "only an input can be interpolated");
        Type type = s.floats(input.pointee().type);
        Value address = Pointers.address(s, input);
        if (s.opcode == Std450.InterpolateAtCentroid) {
            return s.op(Op.INTERPOLATE, type, address);
        }
        Value where = s.arg(1, s.opcode == Std450.InterpolateAtSample ? ScalarType.I32 : FLOAT2);
        return s.op(Op.INTERPOLATE, type, address, where);
    }
}
