package inga.arm64;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Selects the ops whose result is a vector or a mask. */
final class VectorOps {
    private final Selection s;
    private final FloatOps floats;
    private final Permutes permutes;

    VectorOps(Selection selection, FloatOps floats) {
        s = selection;
        this.floats = floats;
        permutes = new Permutes(selection);
    }

    void select(Inst inst) {
        if (s.piecesOf(inst.type()) == 2) {
            s.define(inst, 0, wide(inst, 0));
            s.define(inst, 1, wide(inst, 1));
        } else {
            int result = s.piecesOf(inst.arg(0).type()) == 2 ? fromWide(inst) : words(inst);
            s.define(
                    inst,
                    0,
                    inst.op() == Op.FNE || inst.op() == Op.INE ? s.masks.not(result) : result);
        }
    }

    private int words(Inst inst) {
        int x = s.use(inst.arg(0));
        int y = inst.argCount() > 1 ? s.use(inst.arg(1)) : -1;
        return switch (inst.op()) {
            case BITCAST -> x;
            case SPLAT ->
                    s.vector(
                            Form.DUP,
                            inst.arg(0).type() == ScalarType.BOOL ? s.scalar(Form.NEG, x) : x);
            case SELECT -> s.masks.blend(x, y, s.use(inst.arg(2)));
            case PERMUTE ->
                    inst.arg(1) instanceof Constant
                            ? permute(x, x, inst.arg(1))
                            : permutes.byVector(x, y);
            case PERMUTE_TWO -> permute(x, y, inst.arg(2));
            case S_TO_F -> s.vector(Form.SCVTF, x);
            case F_TO_S -> floats.toSigned(inst.arg(0));
            case IADD -> sum(inst.arg(0), inst.arg(1));
            case ISUB -> s.vector(Form.SUB_V, x, y);
            case IMUL -> s.vector(Form.MUL_V, x, y);
            case SMUL_HIGH ->
                    s.vector(Form.UZP2, s.vector(Form.SMULL_V, x, y), s.vector(Form.SMULL2, x, y));
            case UMUL_HIGH ->
                    s.vector(Form.UZP2, s.vector(Form.UMULL_V, x, y), s.vector(Form.UMULL2, x, y));
            case IABS -> s.vector(Form.ABS, x);
            case SMIN -> s.vector(Form.SMIN, x, y);
            case SMAX -> s.vector(Form.SMAX, x, y);
            case UMIN -> s.vector(Form.UMIN, x, y);
            case UMAX -> s.vector(Form.UMAX, x, y);
            case SHL -> shift(Form.SHL, Form.USHL, inst);
            case USHR -> shift(Form.USHR, Form.USHL, inst);
            case SSHR -> shift(Form.SSHR, Form.SSHL, inst);
            case AND -> s.masks.and(x, y);
            case OR -> or(inst.arg(0), inst.arg(1));
            case XOR -> s.vector(Form.EOR_V, x, y);
            case NOT -> s.masks.not(x);
            case IEQ, INE -> s.vector(Form.CMEQ, x, y);
            case SLT -> s.vector(Form.CMGT, y, x);
            case SLE -> s.vector(Form.CMGE, y, x);
            case ULT -> s.vector(Form.CMHI, y, x);
            case ULE -> s.vector(Form.CMHS, y, x);
            default -> floats.select(inst, 0);
        };
    }

    private int wide(Inst inst, int piece) {
        int x = s.use(inst.arg(0));
        Form zip = piece == 0 ? Form.ZIP1 : Form.ZIP2;
        return switch (inst.op()) {
            case BITCAST -> s.use(inst.arg(0), piece);
            case PACK_64 -> s.vector(zip, x, s.use(inst.arg(1)));
            case S_TO_F ->
                    s.vectorImm(Form.SCVTF, 1, s.vector(piece == 0 ? Form.SXTL : Form.SXTL2, x));
            case F_TO_F -> s.vector(piece == 0 ? Form.FCVTL : Form.FCVTL2, x);
            case SELECT ->
                    s.masks.blend(
                            s.vector(zip, x, x),
                            s.use(inst.arg(1), piece),
                            s.use(inst.arg(2), piece));
            default -> floats.select(inst, piece);
        };
    }

    private int fromWide(Inst inst) {
        int low = s.use(inst.arg(0), 0);
        int high = s.use(inst.arg(0), 1);
        return switch (inst.op()) {
            case LOW_WORD -> s.vector(Form.UZP1, low, high);
            case HIGH_WORD -> s.vector(Form.UZP2, low, high);
            case F_TO_S -> floats.toSigned(inst.arg(0));
            case F_TO_F -> s.inPlace(Form.FCVTN2, 0, s.vector(Form.FCVTN, low), high);
            default -> s.vector(Form.UZP1, floats.select(inst, 0), floats.select(inst, 1));
        };
    }

    private int permute(int first, int second, Value lanes) {
        return permutes.byNumbers(first, second, s.numbersIn((Constant) lanes));
    }

    private int sum(Value first, Value second) {
        if (s.canFold(first, Op.IMUL)) {
            Inst product = (Inst) first;
            return s.inPlace(
                    Form.MLA, 0, s.use(second), s.use(product.arg(0)), s.use(product.arg(1)));
        }
        return s.canFold(second, Op.IMUL)
                ? sum(second, first)
                : s.vector(Form.ADD_V, s.use(first), s.use(second));
    }

    /** A shift by a vector goes right where the count is negative. */
    private int shift(Form byImmediate, Form byVector, Inst inst) {
        int x = s.use(inst.arg(0));
        if (inst.arg(1) instanceof Constant constant && constant.isSplat()) {
            int count = (int) constant.bits() & 31;
            return count == 0 ? x : s.vectorImm(byImmediate, count, x);
        }
        int counts = s.use(inst.arg(1));
        if (Selection.constantOperand(inst.arg(1), Op.AND) >>> 5 != 0) {
            counts = s.masks.and(counts, s.splat(ScalarType.I32, 31));
        }
        return s.vector(byVector, x, inst.op() == Op.SHL ? counts : s.vector(Form.NEG_V, counts));
    }

    /** Two shifts whose bits meet, as in a rotation, take one shift and one insertion. */
    private int or(Value first, Value second) {
        if (second.is(Op.SHL) && !first.is(Op.SHL)) {
            return or(second, first);
        }
        long right = Selection.constantOperand(second, Op.USHR);
        if (right > 0 && right < 32 && Selection.constantOperand(first, Op.SHL) == 32 - right) {
            return s.inPlace(Form.SRI, (int) right, s.use(first), s.use(((Inst) second).arg(0)));
        }
        return s.masks.or(s.use(first), s.use(second));
    }
}
