package inga.arm64;

import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.ir.Value;
import inga.opt.FloatFacts;
import inga.types.ScalarType;

/** Selects floating-point arithmetic, for a vector of floats or one register of doubles. */
final class FloatOps {
    private final Selection s;
    private final Factors factors;

    FloatOps(Selection selection, Factors factors) {
        s = selection;
        this.factors = factors;
    }

    int select(Inst inst, int piece) {
        int shape = shape(inst.arg(0));
        int x = s.use(inst.arg(0), piece);
        int y = inst.argCount() > 1 ? s.use(inst.arg(1), piece) : -1;
        return switch (inst.op()) {
            case FADD -> s.vectorImm(Form.FADD, shape, x, y);
            case FSUB -> s.vectorImm(Form.FSUB, shape, x, y);
            case FMUL -> product(inst, x, y);
            case FDIV -> s.vectorImm(Form.FDIV, shape, x, y);
            case SQRT -> s.vectorImm(Form.FSQRT, shape, x);
            case FMA -> fused(inst, piece);
            case FNEG -> s.vectorImm(Form.FNEG, shape, x);
            case FABS -> magnitude(inst.arg(0), piece);
            case FMIN, FMAX -> extreme(inst, x, y);
            case ROUND_EVEN -> s.vectorImm(Form.FRINTN, shape, x);
            case FLOOR -> s.vectorImm(Form.FRINTM, shape, x);
            case CEIL -> s.vectorImm(Form.FRINTP, shape, x);
            case TRUNC -> s.vectorImm(Form.FRINTZ, shape, x);
            case FEQ, FNE -> s.vectorImm(Form.FCMEQ, shape, x, y); // the caller negates
            case FLT -> s.vectorImm(Form.FCMGT, shape, y, x);
            case FLE -> s.vectorImm(Form.FCMGE, shape, y, x);
            default ->
                    throw new IllegalArgumentException("no vector AArch64 code for " + inst.op());
        };
    }

    /** Converts to words. The instructions saturate, which is right only for negative numbers. */
    int toSigned(Value value) {
        ScalarType type = value.type().scalar();
        int limit = s.splat(type, Semantics.floatBits(type, 0x1p31));
        int words = s.vectorImm(Form.FCVTZS, shape(value), s.use(value));
        int fits = s.vectorImm(Form.FCMGT, shape(value), limit, s.use(value));
        if (type == ScalarType.F64) {
            int upper = s.use(value, 1);
            words =
                    s.inPlace(
                            Form.SQXTN2,
                            0,
                            s.vector(Form.SQXTN, words),
                            s.vectorImm(Form.FCVTZS, 1, upper));
            fits = s.vector(Form.UZP1, fits, s.vectorImm(Form.FCMGT, 1, limit, upper));
        }
        return s.masks.blend(fits, words, s.splat(ScalarType.I32, Integer.MIN_VALUE));
    }

    private static int shape(Value value) {
        return value.type().scalar() == ScalarType.F64 ? 1 : 0;
    }

    private int magnitude(Value value, int piece) {
        if (s.canFold(value, Op.FSUB)) {
            Inst difference = (Inst) value;
            return s.vectorImm(
                    Form.FABD,
                    shape(value),
                    s.use(difference.arg(0), piece),
                    s.use(difference.arg(1), piece));
        }
        return s.vectorImm(Form.FABS, shape(value), s.use(value, piece));
    }

    private int product(Inst inst, int x, int y) {
        int position = Factors.positionIn(inst);
        if (position < 0) {
            return s.vectorImm(Form.FMUL, shape(inst), x, y);
        }
        Value factor = inst.arg(position);
        return s.vectorImm(
                Form.FMUL_LANE, factors.lane(factor), position == 0 ? y : x, factors.pack(factor));
    }

    private int fused(Inst inst, int piece) {
        int position = Factors.positionIn(inst);
        Value first = inst.arg(position == 0 ? 1 : 0);
        Value second = inst.arg(position == 0 ? 0 : 1);
        boolean subtracts = first.is(Op.FNEG) != second.is(Op.FNEG);
        int addend = s.use(inst.arg(2), piece);
        if (position < 0) {
            return s.inPlace(
                    subtracts ? Form.FMLS : Form.FMLA,
                    shape(inst),
                    addend,
                    unnegated(first, piece),
                    unnegated(second, piece));
        }
        return s.inPlace(
                subtracts ? Form.FMLS_LANE : Form.FMLA_LANE,
                factors.lane(second),
                addend,
                unnegated(first, piece),
                factors.pack(second));
    }

    private int unnegated(Value value, int piece) {
        return s.use(value.is(Op.FNEG) ? ((Inst) value).arg(0) : value, piece);
    }

    /**
     * The instructions drop only a quiet NaN, and order the two zeros, where the op gives the
     * second. They serve alone if neither can matter.
     */
    private int extreme(Inst inst, int x, int y) {
        boolean min = inst.op() == Op.FMIN;
        int shape = shape(inst);
        Value first = inst.arg(0);
        Value second = inst.arg(1);
        Form form = min ? Form.FMINNM : Form.FMAXNM;
        boolean quiet = Specials.isNeverSignalling(first) && Specials.isNeverSignalling(second);
        if (quiet && (Specials.isNeverZero(first, min) || Specials.isNeverZero(second, !min))) {
            return s.vectorImm(form, shape, x, y);
        }
        if (FloatFacts.isNeverNaN(first)) {
            return s.masks.blend(s.vectorImm(Form.FCMGE, shape, min ? x : y, min ? y : x), y, x);
        }
        boolean ordered = FloatFacts.isNeverNaN(second);
        if (quiet && !ordered) {
            int tie = s.vectorImm(Form.FCMEQ, shape, x, y);
            return s.masks.blend(tie, y, s.vectorImm(form, shape, x, y));
        }
        int wins = s.vectorImm(Form.FCMGT, shape, min ? y : x, min ? x : y);
        if (!ordered) {
            wins = s.vector(Form.ORN_V, wins, s.vectorImm(Form.FCMEQ, shape, y, y));
        }
        return s.masks.blend(wins, x, y);
    }
}
