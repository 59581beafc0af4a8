package inga.x86;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.opt.FloatFacts;
import inga.types.ScalarType;

/** Selects floating-point arithmetic, for a vector of floats or one register of doubles. */
final class FloatOps {
    /** In a rounding mode: raise no exception. */
    private static final int QUIET = 8;

    private final Selection s;

    FloatOps(Selection selection) {
        s = selection;
    }

    int arithmetic(Inst inst, int piece) {
        ScalarType type = inst.type().scalar();
        boolean doubles = type == ScalarType.F64;
        int x = s.use(inst.arg(0), piece);
        int y = inst.argCount() > 1 ? s.use(inst.arg(1), piece) : -1;
        Form round = doubles ? Form.VROUNDPD : Form.VROUNDPS;
        return switch (inst.op()) {
            case FADD -> s.commuting(doubles ? Form.VADDPD : Form.VADDPS, x, y);
            case FSUB -> s.vector(doubles ? Form.VSUBPD : Form.VSUBPS, x, y);
            case FMUL -> s.commuting(doubles ? Form.VMULPD : Form.VMULPS, x, y);
            case FDIV -> s.vector(doubles ? Form.VDIVPD : Form.VDIVPS, x, y);
            case SQRT -> s.vector(doubles ? Form.VSQRTPD : Form.VSQRTPS, x);
            case FMA -> fused(inst, piece, doubles);
            case FNEG -> s.commuting(Form.VXORPS, x, s.splat(type, 1L << type.bits() - 1));
            case FABS -> s.commuting(Form.VANDPS, x, s.splat(type, type.mask() >>> 1));
            case FMIN -> extreme(doubles ? Form.VMINPD : Form.VMINPS, inst, x, y);
            case FMAX -> extreme(doubles ? Form.VMAXPD : Form.VMAXPS, inst, x, y);
            case ROUND_EVEN -> s.vectorImm(round, QUIET, x);
            case FLOOR -> s.vectorImm(round, QUIET | 1, x);
            case CEIL -> s.vectorImm(round, QUIET | 2, x);
            case TRUNC -> s.vectorImm(round, QUIET | 3, x);
            default -> throw new IllegalArgumentException("no vector x86 code for " + inst.op());
        };
    }

    int compare(Inst inst, int piece) {
        int predicate =
                switch (inst.op()) {
                    case FEQ -> Masks.EQUAL;
                    case FNE -> Masks.NOT_EQUAL;
                    case FLT -> Masks.LESS;
                    default -> Masks.LESS_OR_EQUAL;
                };
        boolean doubles = inst.arg(0).type().scalar() == ScalarType.F64;
        int left = s.use(inst.arg(0), piece);
        int right = s.use(inst.arg(1), piece);
        // Only the second operand can be in memory, where a constant is. Mirroring is 15 - p.
        boolean mirror =
                inst.arg(0) instanceof Constant && (inst.op() == Op.FLT || inst.op() == Op.FLE);
        return mirror
                ? s.masks.compareFloats(doubles, 15 - predicate, right, left)
                : s.masks.compareFloats(doubles, predicate, left, right);
    }

    private int fused(Inst inst, int piece, boolean doubles) {
        int[] operands = new int[3];
        boolean[] negated = new boolean[3];
        for (int i = 0; i < 3; i++) {
            Value arg = inst.arg(i);
            negated[i] = arg.is(Op.FNEG);
            operands[i] = s.use(negated[i] ? ((Inst) arg).arg(0) : arg, piece);
        }
        Form form = Form.fused(doubles, negated[0] != negated[1], negated[2]);
        return s.add(
                new Fused(form, s.code.newValue(s.vectors), operands[0], operands[1], operands[2]));
    }

    /** The instructions give their second operand on a tie, and if either is a NaN. */
    private int extreme(Form form, Inst inst, int first, int second) {
        int result = s.vector(form, first, second);
        if (FloatFacts.isNeverNaN(inst.arg(1))) {
            return result;
        }
        boolean doubles = inst.type().scalar() == ScalarType.F64;
        int lost = s.masks.compareFloats(doubles, Masks.UNORDERED, second, second);
        return s.masks.blend(doubles, lost, first, result);
    }
}
