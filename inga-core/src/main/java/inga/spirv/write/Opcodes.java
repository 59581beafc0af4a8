package inga.spirv.write;

import static inga.spirv.Opcode.OpBitwiseAnd;
import static inga.spirv.Opcode.OpBitwiseOr;
import static inga.spirv.Opcode.OpBitwiseXor;
import static inga.spirv.Opcode.OpFAdd;
import static inga.spirv.Opcode.OpFDiv;
import static inga.spirv.Opcode.OpFMod;
import static inga.spirv.Opcode.OpFMul;
import static inga.spirv.Opcode.OpFNegate;
import static inga.spirv.Opcode.OpFOrdEqual;
import static inga.spirv.Opcode.OpFOrdLessThan;
import static inga.spirv.Opcode.OpFOrdLessThanEqual;
import static inga.spirv.Opcode.OpFSub;
import static inga.spirv.Opcode.OpFUnordNotEqual;
import static inga.spirv.Opcode.OpIAdd;
import static inga.spirv.Opcode.OpIEqual;
import static inga.spirv.Opcode.OpIMul;
import static inga.spirv.Opcode.OpINotEqual;
import static inga.spirv.Opcode.OpISub;
import static inga.spirv.Opcode.OpIsInf;
import static inga.spirv.Opcode.OpIsNan;
import static inga.spirv.Opcode.OpLogicalAnd;
import static inga.spirv.Opcode.OpLogicalEqual;
import static inga.spirv.Opcode.OpLogicalNot;
import static inga.spirv.Opcode.OpLogicalNotEqual;
import static inga.spirv.Opcode.OpLogicalOr;
import static inga.spirv.Opcode.OpNot;
import static inga.spirv.Opcode.OpOuterProduct;
import static inga.spirv.Opcode.OpSDiv;
import static inga.spirv.Opcode.OpSLessThan;
import static inga.spirv.Opcode.OpSLessThanEqual;
import static inga.spirv.Opcode.OpSMod;
import static inga.spirv.Opcode.OpSNegate;
import static inga.spirv.Opcode.OpSRem;
import static inga.spirv.Opcode.OpShiftLeftLogical;
import static inga.spirv.Opcode.OpShiftRightArithmetic;
import static inga.spirv.Opcode.OpShiftRightLogical;
import static inga.spirv.Opcode.OpTranspose;
import static inga.spirv.Opcode.OpULessThan;
import static inga.spirv.Opcode.OpULessThanEqual;

import inga.ir.Op;
import inga.spirv.Std450;

/** The ops that are one instruction with the same operands. */
final class Opcodes {
    private Opcodes() {}

    /** The core instruction, or zero. */
    static int core(Op op, boolean onBooleans) {
        return switch (op) {
            case AND -> onBooleans ? OpLogicalAnd : OpBitwiseAnd;
            case OR -> onBooleans ? OpLogicalOr : OpBitwiseOr;
            case XOR -> onBooleans ? OpLogicalNotEqual : OpBitwiseXor;
            case NOT -> onBooleans ? OpLogicalNot : OpNot;
            case IEQ -> onBooleans ? OpLogicalEqual : OpIEqual;
            case INE -> onBooleans ? OpLogicalNotEqual : OpINotEqual;
            case FADD -> OpFAdd;
            case FSUB -> OpFSub;
            case FMUL -> OpFMul;
            case FDIV -> OpFDiv;
            case FNEG -> OpFNegate;
            case FMOD -> OpFMod;
            case FEQ -> OpFOrdEqual;
            case FNE -> OpFUnordNotEqual;
            case FLT -> OpFOrdLessThan;
            case FLE -> OpFOrdLessThanEqual;
            case IADD -> OpIAdd;
            case ISUB -> OpISub;
            case IMUL -> OpIMul;
            case INEG -> OpSNegate;
            case SDIV -> OpSDiv;
            case SREM -> OpSRem;
            case SMOD -> OpSMod;
            case SHL -> OpShiftLeftLogical;
            case USHR -> OpShiftRightLogical;
            case SSHR -> OpShiftRightArithmetic;
            case SLT -> OpSLessThan;
            case SLE -> OpSLessThanEqual;
            case ULT -> OpULessThan;
            case ULE -> OpULessThanEqual;
            case IS_NAN -> OpIsNan;
            case IS_INF -> OpIsInf;
            case OUTER_PRODUCT -> OpOuterProduct;
            case TRANSPOSE -> OpTranspose;
            default -> 0;
        };
    }

    /** The instruction of GLSL.std.450, or zero. */
    static int extended(Op op) {
        return switch (op) {
            case FMA -> Std450.Fma;
            case FABS -> Std450.FAbs;
            case SQRT -> Std450.Sqrt;
            case FMIN -> Std450.FMin;
            case FMAX -> Std450.FMax;
            case FLOOR -> Std450.Floor;
            case CEIL -> Std450.Ceil;
            case TRUNC -> Std450.Trunc;
            case ROUND_EVEN -> Std450.RoundEven;
            case IABS -> Std450.SAbs;
            case SMIN -> Std450.SMin;
            case SMAX -> Std450.SMax;
            case UMIN -> Std450.UMin;
            case UMAX -> Std450.UMax;
            case FIND_LSB -> Std450.FindILsb;
            case FIND_UMSB -> Std450.FindUMsb;
            case FIND_SMSB -> Std450.FindSMsb;
            case SIN -> Std450.Sin;
            case COS -> Std450.Cos;
            case TAN -> Std450.Tan;
            case ASIN -> Std450.Asin;
            case ACOS -> Std450.Acos;
            case ATAN -> Std450.Atan;
            case ATAN2 -> Std450.Atan2;
            case SINH -> Std450.Sinh;
            case COSH -> Std450.Cosh;
            case TANH -> Std450.Tanh;
            case ASINH -> Std450.Asinh;
            case ACOSH -> Std450.Acosh;
            case ATANH -> Std450.Atanh;
            case EXP -> Std450.Exp;
            case EXP2 -> Std450.Exp2;
            case LOG -> Std450.Log;
            case LOG2 -> Std450.Log2;
            case POW -> Std450.Pow;
            case INVERSE_SQRT -> Std450.InverseSqrt;
            case LDEXP -> Std450.Ldexp;
            case FRACT -> Std450.Fract;
            case FSIGN -> Std450.FSign;
            case SSIGN -> Std450.SSign;
            case FCLAMP -> Std450.FClamp;
            case SCLAMP -> Std450.SClamp;
            case UCLAMP -> Std450.UClamp;
            case MIX -> Std450.FMix;
            case STEP -> Std450.Step;
            case SMOOTHSTEP -> Std450.SmoothStep;
            case RADIANS -> Std450.Radians;
            case DEGREES -> Std450.Degrees;
            case DETERMINANT -> Std450.Determinant;
            case INVERSE -> Std450.MatrixInverse;
            case CROSS -> Std450.Cross;
            case LENGTH -> Std450.Length;
            case DISTANCE -> Std450.Distance;
            case NORMALIZE -> Std450.Normalize;
            case FACE_FORWARD -> Std450.FaceForward;
            case REFLECT -> Std450.Reflect;
            case REFRACT -> Std450.Refract;
            default -> 0;
        };
    }
}
