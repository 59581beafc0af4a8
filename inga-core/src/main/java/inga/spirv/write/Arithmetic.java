package inga.spirv.write;

import static inga.spirv.Opcode.OpAll;
import static inga.spirv.Opcode.OpAny;
import static inga.spirv.Opcode.OpBitCount;
import static inga.spirv.Opcode.OpBitFieldInsert;
import static inga.spirv.Opcode.OpBitFieldSExtract;
import static inga.spirv.Opcode.OpBitFieldUExtract;
import static inga.spirv.Opcode.OpBitReverse;
import static inga.spirv.Opcode.OpCompositeConstruct;
import static inga.spirv.Opcode.OpCompositeExtract;
import static inga.spirv.Opcode.OpCompositeInsert;
import static inga.spirv.Opcode.OpConvertFToS;
import static inga.spirv.Opcode.OpConvertFToU;
import static inga.spirv.Opcode.OpConvertSToF;
import static inga.spirv.Opcode.OpConvertUToF;
import static inga.spirv.Opcode.OpDPdx;
import static inga.spirv.Opcode.OpDPdxCoarse;
import static inga.spirv.Opcode.OpDPdxFine;
import static inga.spirv.Opcode.OpDPdy;
import static inga.spirv.Opcode.OpDPdyCoarse;
import static inga.spirv.Opcode.OpDPdyFine;
import static inga.spirv.Opcode.OpDot;
import static inga.spirv.Opcode.OpExtInst;
import static inga.spirv.Opcode.OpFConvert;
import static inga.spirv.Opcode.OpFMul;
import static inga.spirv.Opcode.OpFUnordNotEqual;
import static inga.spirv.Opcode.OpIAdd;
import static inga.spirv.Opcode.OpIMul;
import static inga.spirv.Opcode.OpINotEqual;
import static inga.spirv.Opcode.OpLogicalAnd;
import static inga.spirv.Opcode.OpMatrixTimesMatrix;
import static inga.spirv.Opcode.OpMatrixTimesVector;
import static inga.spirv.Opcode.OpSConvert;
import static inga.spirv.Opcode.OpSMulExtended;
import static inga.spirv.Opcode.OpSelect;
import static inga.spirv.Opcode.OpTypeStruct;
import static inga.spirv.Opcode.OpUConvert;
import static inga.spirv.Opcode.OpUDiv;
import static inga.spirv.Opcode.OpUMod;
import static inga.spirv.Opcode.OpUMulExtended;
import static inga.spirv.Opcode.OpVectorShuffle;
import static inga.spirv.Opcode.OpVectorTimesMatrix;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;
import static inga.types.ScalarType.U32;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.spirv.Capability;
import inga.spirv.ExecutionModel;
import inga.spirv.Std450;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

/** Writes the instructions that compute a value from their operands. */
final class Arithmetic {
    private static final Type HALVES = VectorType.of(F16, 2);

    private final Code code;

    Arithmetic(Code code) {
        this.code = code;
    }

    /** Two halves wait for their user, as packing and unpacking them needs no 16-bit type. */
    static boolean isPutOff(Inst inst) {
        return inst.type() == HALVES && (inst.op() == Op.CONVERT || inst.op() == Op.REPACK);
    }

    int write(Inst inst) {
        Type type = inst.type();
        Type from = inst.arg(0).type();
        return switch (inst.op()) {
            case CONSTRUCT -> {
                int[] parts = new int[inst.argCount()];
                for (int i = 0; i < parts.length; i++) {
                    parts[i] = code.id(inst.arg(i), type.element(i));
                }
                yield code.op(OpCompositeConstruct, type, parts);
            }
            case SPLAT -> code.splat(code.id(inst.arg(0), type.scalar()), type);
            case EXTRACT -> {
                int part = code.extract(code.id(inst.arg(0)), from, inst.imm());
                yield code.cast(part, from.element(inst.imm()), type);
            }
            case INSERT -> {
                int part = code.id(inst.arg(1), type.element(inst.imm()));
                yield code.op(
                        OpCompositeInsert, type, part, code.id(inst.arg(0), type), inst.imm());
            }
            case SWIZZLE -> swizzle(inst);
            case SELECT ->
                    select(
                            code.id(inst.arg(0)),
                            from,
                            type,
                            code.id(inst.arg(1), type),
                            code.id(inst.arg(2), type));
            case EQUAL -> equal(from, code.id(inst.arg(0)), code.id(inst.arg(1), from));
            case ANY, ALL -> {
                int id = code.id(inst.arg(0));
                yield from == BOOL ? id : code.op(inst.op() == Op.ANY ? OpAny : OpAll, BOOL, id);
            }
            case MATRIX_MULTIPLY -> {
                int right =
                        inst.arg(1).type() instanceof MatrixType
                                ? OpMatrixTimesMatrix
                                : OpMatrixTimesVector;
                yield code.op(
                        from instanceof MatrixType ? right : OpVectorTimesMatrix,
                        type,
                        code.ids(inst, 0));
            }
            case DOT -> dot(inst);
            case REPACK, CONVERT -> {
                boolean packs = inst.op() == Op.REPACK;
                if (inst.arg(0) instanceof Inst inner
                        && isPutOff(inner)
                        && inner.op() != inst.op()
                        && (packs ? inner.arg(0).type() : type) == VectorType.of(F32, 2)
                        && (packs ? type : inner.arg(0).type()) == U32) {
                    int instruction = packs ? Std450.PackHalf2x16 : Std450.UnpackHalf2x16;
                    yield code.std(instruction, type, code.id(inner.arg(0)));
                }
                yield apply(inst, type, from, code.ids(inst, 0));
            }
            default -> apply(inst, type, from, code.ids(inst, 0));
        };
    }

    private int apply(Inst inst, Type type, Type from, int[] args) {
        Op op = inst.op();
        if (op.isComponentWise() && type instanceof MatrixType) {
            int[] columns = new int[type.length()];
            for (int i = 0; i < columns.length; i++) {
                int[] parts = new int[args.length];
                for (int j = 0; j < parts.length; j++) {
                    parts[j] = code.extract(args[j], inst.arg(j).type(), i);
                }
                columns[i] = apply(inst, type.element(i), from.element(i), parts);
            }
            return code.op(OpCompositeConstruct, type, columns);
        }
        int opcode = Opcodes.core(op, from.scalar() == BOOL);
        if (opcode != 0) {
            return code.op(opcode, type, args);
        }
        if (op == Op.FIND_LSB || op == Op.FIND_UMSB || op == Op.FIND_SMSB) {
            requireWords(op, from);
        }
        int extended = Opcodes.extended(op);
        return extended != 0 ? code.std(extended, type, args) : special(inst, type, from, args);
    }

    private int special(Inst inst, Type type, Type from, int[] args) {
        Op op = inst.op();
        return switch (op) {
            case UDIV, UREM, SMUL_HIGH, UMUL_HIGH -> {
                Type plain = signed(type, op == Op.SMUL_HIGH);
                int a = code.cast(args[0], from, plain);
                int b = code.cast(args[1], inst.arg(1).type(), plain);
                if (op == Op.UDIV || op == Op.UREM) {
                    yield code.cast(
                            code.op(op == Op.UDIV ? OpUDiv : OpUMod, plain, a, b), plain, type);
                }
                int opcode = op == Op.SMUL_HIGH ? OpSMulExtended : OpUMulExtended;
                int both = code.op(opcode, pair(plain, plain), a, b);
                yield code.cast(code.op(OpCompositeExtract, plain, both, 1), plain, type);
            }
            case FREXP_SIGNIFICAND, FREXP_EXPONENT -> {
                Type exponent = from.withScalar(I32);
                int both =
                        code.op(
                                OpExtInst,
                                pair(from, exponent),
                                code.out.std450,
                                Std450.FrexpStruct,
                                args[0]);
                yield op == Op.FREXP_SIGNIFICAND
                        ? code.op(OpCompositeExtract, type, both, 0)
                        : convert(code.op(OpCompositeExtract, exponent, both, 1), exponent, type);
            }
            case BIT_COUNT -> {
                requireWords(op, from);
                yield code.op(OpBitCount, type, args);
            }
            case BIT_REVERSE, BITFIELD_EXTRACT, BITFIELD_INSERT -> {
                requireWords(op, from);
                args[0] = code.cast(args[0], from, type);
                if (op == Op.BITFIELD_INSERT) {
                    args[1] = code.cast(args[1], inst.arg(1).type(), type);
                    yield code.op(OpBitFieldInsert, type, args);
                }
                int extract = from.scalar().isSigned() ? OpBitFieldSExtract : OpBitFieldUExtract;
                yield code.op(op == Op.BIT_REVERSE ? OpBitReverse : extract, type, args);
            }
            case CONVERT, F_TO_F -> convert(args[0], from, type);
            case S_TO_F, U_TO_F, S_RESIZE, U_RESIZE -> {
                Type source = signed(from, op == Op.S_TO_F || op == Op.S_RESIZE);
                yield convert(code.cast(args[0], from, source), source, type);
            }
            case F_TO_S, F_TO_U -> {
                Type result = signed(type, op == Op.F_TO_S);
                yield code.cast(convert(args[0], from, result), result, type);
            }
            case BITCAST, REPACK -> code.cast(args[0], from, type);
            case PACK_UNORM ->
                    code.std(
                            from.length() == 2 ? Std450.PackUnorm2x16 : Std450.PackUnorm4x8,
                            type,
                            args);
            case PACK_SNORM ->
                    code.std(
                            from.length() == 2 ? Std450.PackSnorm2x16 : Std450.PackSnorm4x8,
                            type,
                            args);
            case UNPACK_UNORM ->
                    code.std(
                            type.length() == 2 ? Std450.UnpackUnorm2x16 : Std450.UnpackUnorm4x8,
                            type,
                            args);
            case UNPACK_SNORM ->
                    code.std(
                            type.length() == 2 ? Std450.UnpackSnorm2x16 : Std450.UnpackSnorm4x8,
                            type,
                            args);
            case DFDX, DFDY -> {
                if (code.writer.model() != ExecutionModel.Fragment) {
                    throw Writer.unsupported("a derivative outside a fragment shader");
                }
                if (inst.imm() != 0) {
                    code.out.need(Capability.DerivativeControl);
                }
                int[] opcodes =
                        op == Op.DFDX
                                ? new int[] {OpDPdx, OpDPdxCoarse, OpDPdxFine}
                                : new int[] {OpDPdy, OpDPdyCoarse, OpDPdyFine};
                Type words = type.withScalar(F32);
                yield convert(
                        code.op(opcodes[inst.imm()], words, convert(args[0], from, words)),
                        words,
                        type);
            }
            default -> throw Writer.unsupported("the operation '" + op + "'");
        };
    }

    private static void requireWords(Op op, Type type) {
        if (type.scalar().bits() != 32) {
            throw Writer.unsupported("'" + op + "' of " + type.scalar().bits() + "-bit integers");
        }
    }

    private int pair(Type first, Type second) {
        return code.out.type(OpTypeStruct, code.types.of(first), code.types.of(second));
    }

    private static Type signed(Type type, boolean signed) {
        ScalarType unsigned =
                switch (type.scalar().bits()) {
                    case 8 -> ScalarType.U8;
                    case 16 -> ScalarType.U16;
                    case 32 -> U32;
                    default -> ScalarType.U64;
                };
        return type.withScalar(signed ? unsigned.lowered() : unsigned);
    }

    private int convert(int value, Type from, Type to) {
        ScalarType source = from.scalar();
        ScalarType result = to.scalar();
        if (source.lowered() == result.lowered()) {
            return code.cast(value, from, to);
        }
        if (result == BOOL) {
            int opcode = source.isFloat() ? OpFUnordNotEqual : OpINotEqual;
            return code.op(opcode, to, value, code.id(Constant.zero(from)));
        }
        if (source == BOOL) {
            Constant one = result.isFloat() ? Constant.ofFloat(to, 1) : Constant.of(to, 1);
            return code.op(OpSelect, to, value, code.id(one), code.id(Constant.zero(to)));
        }
        if (source.isFloat()) {
            int integer = result.isSigned() ? OpConvertFToS : OpConvertFToU;
            return code.op(result.isFloat() ? OpFConvert : integer, to, value);
        }
        if (result.isFloat()) {
            return code.op(source.isSigned() ? OpConvertSToF : OpConvertUToF, to, value);
        }
        Type resized = signed(to, source.isSigned());
        return code.cast(
                code.op(source.isSigned() ? OpSConvert : OpUConvert, resized, value), resized, to);
    }

    private int swizzle(Inst inst) {
        Type type = inst.type();
        int vector = code.id(inst.arg(0), inst.arg(0).type().withScalar(type.scalar()));
        if (type instanceof ScalarType) {
            return code.op(OpCompositeExtract, type, vector, inst.imm() & 3);
        }
        int[] operands = new int[2 + type.length()];
        operands[0] = vector;
        operands[1] = vector;
        for (int i = 0; i < type.length(); i++) {
            operands[2 + i] = inst.imm() >> 2 * i & 3;
        }
        return code.op(OpVectorShuffle, type, operands);
    }

    private int select(int condition, Type conditionType, Type type, int a, int b) {
        if (type instanceof ScalarType || conditionType != BOOL || code.out.minor >= 4) {
            return code.op(OpSelect, type, condition, a, b);
        }
        if (type instanceof VectorType) {
            return code.op(OpSelect, type, code.splat(condition, type.withScalar(BOOL)), a, b);
        }
        Section.checkLength(type.length());
        int[] parts = new int[type.length()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] =
                    select(
                            condition,
                            BOOL,
                            type.element(i),
                            code.extract(a, type, i),
                            code.extract(b, type, i));
        }
        return code.op(OpCompositeConstruct, type, parts);
    }

    private int equal(Type type, int a, int b) {
        if (type instanceof ScalarType || type instanceof VectorType) {
            int opcode =
                    Opcodes.core(type.scalar().isFloat() ? Op.FEQ : Op.IEQ, type.scalar() == BOOL);
            int each = code.op(opcode, type.withScalar(BOOL), a, b);
            return type instanceof ScalarType ? each : code.op(OpAll, BOOL, each);
        }
        int all = 0;
        for (int i = 0; i < type.length(); i++) {
            int part = equal(type.element(i), code.extract(a, type, i), code.extract(b, type, i));
            all = i == 0 ? part : code.op(OpLogicalAnd, BOOL, all, part);
        }
        return all;
    }

    private int dot(Inst inst) {
        Type type = inst.type();
        Type from = inst.arg(0).type();
        int[] args = code.ids(inst, 0);
        if (type.scalar().isFloat()) {
            return code.op(from instanceof VectorType ? OpDot : OpFMul, type, args);
        }
        Type wide = from.withScalar(type.scalar());
        int products =
                code.op(
                        OpIMul,
                        wide,
                        convert(args[0], from, wide),
                        convert(args[1], inst.arg(1).type(), wide));
        int sum = code.extract(products, wide, 0);
        for (int i = 1; i < wide.length(); i++) {
            sum = code.op(OpIAdd, type, sum, code.extract(products, wide, i));
        }
        return sum;
    }
}
