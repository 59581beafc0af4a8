package inga.x86;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Selects the ops whose result is a vector or a mask. */
final class VectorOps {
    /** Copies each odd lane to the even one below it. */
    private static final int ODD_LANES = 0xF5;

    private final Selection s;
    private final FloatOps floats;

    VectorOps(Selection selection) {
        s = selection;
        floats = new FloatOps(selection);
    }

    void select(Inst inst) {
        if (inst.type().scalar().bits() == 64) {
            int[] pieces = wide(inst);
            s.define(inst, 0, pieces[0]);
            s.define(inst, 1, pieces[1]);
        } else if (inst.arg(0).type().scalar().bits() == 64) {
            s.define(inst, 0, fromWide(inst));
        } else {
            s.define(inst, 0, inst.type().scalar() == ScalarType.BOOL ? mask(inst) : words(inst));
        }
    }

    private int mask(Inst inst) {
        Masks masks = s.masks;
        int x = s.use(inst.arg(0));
        int y = inst.argCount() > 1 ? s.use(inst.arg(1)) : -1;
        return switch (inst.op()) {
            case SPLAT -> masks.broadcast(s.scalars.negate(inst.arg(0)));
            case NOT -> masks.not(x);
            case AND -> masks.and(x, y);
            case OR -> masks.or(x, y);
            case XOR -> masks.xor(x, y);
            case SELECT -> masks.or(masks.and(x, y), masks.and(masks.not(x), s.use(inst.arg(2))));
            case FEQ, FNE, FLT, FLE -> floats.compare(inst, 0);
            default -> masks.compareInts(inst.op(), x, y);
        };
    }

    private int words(Inst inst) {
        int x = s.use(inst.arg(0));
        int y = inst.argCount() > 1 ? s.use(inst.arg(1)) : -1;
        return switch (inst.op()) {
            case BITCAST -> x;
            case SPLAT -> s.permutes.broadcast(x);
            case SELECT -> s.masks.blend(false, x, y, s.use(inst.arg(2)));
            case PERMUTE ->
                    inst.arg(1) instanceof Constant lanes
                            ? s.permutes.ofOne(x, s.numbersIn(lanes))
                            : s.vector(Form.VPERMD, y, x);
            case PERMUTE_TWO -> s.permutes.ofTwo(x, y, s.numbersIn((Constant) inst.arg(2)));
            case S_TO_F -> s.vector(Form.VCVTDQ2PS, x);
            case F_TO_S -> s.vector(Form.VCVTTPS2DQ, x);
            case IADD -> s.commuting(Form.VPADDD, x, y);
            case ISUB -> s.vector(Form.VPSUBD, x, y);
            case IMUL -> s.commuting(Form.VPMULLD, x, y);
            case SMUL_HIGH -> highProduct(Form.VPMULDQ, inst);
            case UMUL_HIGH -> highProduct(Form.VPMULUDQ, inst);
            case IABS -> s.vector(Form.VPABSD, x);
            case SMIN -> s.commuting(Form.VPMINSD, x, y);
            case SMAX -> s.commuting(Form.VPMAXSD, x, y);
            case UMIN -> s.commuting(Form.VPMINUD, x, y);
            case UMAX -> s.commuting(Form.VPMAXUD, x, y);
            case SHL -> shift(Form.VPSLLD, Form.VPSLLVD, inst);
            case USHR -> shift(Form.VPSRLD, Form.VPSRLVD, inst);
            case SSHR -> shift(Form.VPSRAD, Form.VPSRAVD, inst);
            case AND -> and(inst.arg(0), inst.arg(1));
            case OR -> or(inst.arg(0), inst.arg(1));
            case XOR -> s.commuting(Form.VPXOR, x, y);
            case NOT -> s.commuting(Form.VPXOR, x, s.splat(ScalarType.I32, -1));
            default -> floats.arithmetic(inst, 0);
        };
    }

    private int[] wide(Inst inst) {
        int x = s.use(inst.arg(0));
        return switch (inst.op()) {
            case BITCAST -> new int[] {x, s.use(inst.arg(0), 1)};
            case PACK_64 -> s.permutes.zip(x, s.use(inst.arg(1)));
            case S_TO_F, F_TO_F -> {
                Form form = inst.op() == Op.S_TO_F ? Form.VCVTDQ2PD : Form.VCVTPS2PD;
                yield new int[] {s.vector(form, x), s.vector(form, s.permutes.upperHalf(x))};
            }
            case SELECT -> {
                int[] pieces = s.masks.halves(x);
                for (int i = 0; i < 2; i++) {
                    pieces[i] =
                            s.masks.blend(
                                    true, pieces[i], s.use(inst.arg(1), i), s.use(inst.arg(2), i));
                }
                yield pieces;
            }
            default -> new int[] {floats.arithmetic(inst, 0), floats.arithmetic(inst, 1)};
        };
    }

    private int fromWide(Inst inst) {
        int low = s.use(inst.arg(0), 0);
        int high = s.use(inst.arg(0), 1);
        return switch (inst.op()) {
            case LOW_WORD, HIGH_WORD -> {
                int parity = inst.op() == Op.LOW_WORD ? 0 : 1;
                yield s.memoryOps.loadsEachLane(inst.arg(0))
                        ? s.permutes.alternateInFours(low, high, parity)
                        : s.permutes.alternate(low, high, parity);
            }
            case F_TO_S, F_TO_F -> {
                Form form = inst.op() == Op.F_TO_S ? Form.VCVTTPD2DQ : Form.VCVTPD2PS;
                yield s.permutes.joinHalves(s.vector(form, low), s.vector(form, high));
            }
            default -> s.masks.joinHalves(floats.compare(inst, 0), floats.compare(inst, 1));
        };
    }

    /** The multiplier takes only the even lanes, so the odd ones go through it second. */
    private int highProduct(Form form, Inst inst) {
        int even = s.commuting(form, s.use(inst.arg(0)), s.use(inst.arg(1)));
        int odd = s.commuting(form, oddLanes(inst.arg(0)), oddLanes(inst.arg(1)));
        return s.permutes.highWords(even, odd);
    }

    private int oddLanes(Value value) {
        return value instanceof Constant constant && constant.isSplat()
                ? s.use(value)
                : s.vectorImm(Form.VPSHUFD, ODD_LANES, s.use(value));
    }

    private int shift(Form byImmediate, Form byVector, Inst inst) {
        Value count = inst.arg(1);
        if (count instanceof Constant constant && constant.isSplat()) {
            return s.vectorImm(byImmediate, (int) constant.bits() & 31, s.use(inst.arg(0)));
        }
        int wrapped =
                Selection.constantOperand(count, Op.AND) >>> 5 == 0
                        ? s.use(count)
                        : s.commuting(Form.VPAND, s.use(count), s.splat(ScalarType.I32, 31));
        return s.vector(byVector, s.use(inst.arg(0)), wrapped);
    }

    private int and(Value first, Value second) {
        if (first.is(Op.NOT)) {
            return s.vector(Form.VPANDN, s.use(((Inst) first).arg(0)), s.use(second));
        }
        return second.is(Op.NOT)
                ? and(second, first)
                : s.commuting(Form.VPAND, s.use(first), s.use(second));
    }

    private int or(Value first, Value second) {
        long left = Selection.constantOperand(first.is(Op.SHL) ? first : second, Op.SHL);
        long right = Selection.constantOperand(first.is(Op.SHL) ? second : first, Op.USHR);
        if (s.avx512
                && Math.min(left, right) > 0
                && left + right == 32
                && ((Inst) first).arg(0) == ((Inst) second).arg(0)) {
            return s.vectorImm(Form.VPROLD, (int) left, s.use(((Inst) first).arg(0)));
        }
        return s.commuting(Form.VPOR, s.use(first), s.use(second));
    }
}
