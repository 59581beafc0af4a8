package inga.arm64;

import inga.arm64.Conditional.Comparison;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.List;

/** Selects the ops whose result is in a general register, and branches. A boolean is 0 or 1. */
final class ScalarOps {
    private final Selection s;

    ScalarOps(Selection selection) {
        s = selection;
    }

    int select(Inst inst) {
        int x = s.use(inst.arg(0));
        boolean bool = inst.type() == ScalarType.BOOL;
        return switch (inst.op()) {
            case IADD -> sum(Form.ADD, 1, inst);
            case ISUB -> sum(Form.SUB, -1, inst);
            case AND -> logic(Form.AND, Form.AND_IMM, inst);
            case OR -> logic(Form.ORR, Form.ORR_IMM, inst);
            case XOR -> logic(Form.EOR, Form.EOR_IMM, inst);
            case NOT -> bool ? s.scalarImm(Form.EOR_IMM, 1, x) : s.scalar(Form.MVN, x);
            case IMUL -> binary(Form.MUL, inst);
            case SMUL_HIGH -> s.scalar(Form.HIGH_WORD, binary(Form.SMULL, inst));
            case UMUL_HIGH -> s.scalar(Form.HIGH_WORD, binary(Form.UMULL, inst));
            case SHL -> shift(Form.LSL, Form.LSL_IMM, inst);
            case USHR -> shift(Form.LSR, Form.LSR_IMM, inst);
            case SSHR -> shift(Form.ASR, Form.ASR_IMM, inst);
            case IABS ->
                    choose(
                            new Comparison(Form.CMP_IMM, x, 0, Condition.LT),
                            s.scalar(Form.NEG, x),
                            x);
            case SMIN -> extreme(Condition.LT, inst);
            case SMAX -> extreme(Condition.GT, inst);
            case UMIN -> extreme(Condition.LO, inst);
            case UMAX -> extreme(Condition.HI, inst);
            case SELECT -> choose(test(inst.arg(0)), s.use(inst.arg(1)), s.use(inst.arg(2)));
            case IEQ, INE, SLT, SLE, ULT, ULE, ANY, ALL ->
                    s.add(Conditional.set(s.code.newValue(s.general), test(inst)));
            case FIND_LSB -> s.scalar(Form.CLZ, s.scalar(Form.RBIT, x)); // never of zero
            case S_RESIZE -> s.scalar(Form.SXTW, x);
            case LOW_WORD -> s.scalar(Form.MOV, x);
            case HIGH_WORD -> s.scalar(Form.HIGH_WORD, x);
            case PACK_64 -> binary(Form.ORR_HIGH, inst);
            case MASK_BITS -> s.masks.bits(x);
            case FIRST_LANE ->
                    bool
                            ? s.scalarImm(Form.AND_IMM, 1, s.scalar(Form.FMOV_W, x))
                            : s.scalar(Form.FMOV_W, x);
            default ->
                    throw new IllegalArgumentException("no scalar AArch64 code for " + inst.op());
        };
    }

    void branch(Value condition) {
        boolean negated = condition.is(Op.NOT);
        Value positive = negated ? ((Inst) condition).arg(0) : condition;
        List<Comparison> comparisons = new ArrayList<>();
        for (Value term : Selection.terms(positive, s.useCounts)) {
            comparisons.add(test(term));
        }
        s.add(Conditional.branch(comparisons, negated));
    }

    /** How to get a boolean into the flags, repeating its comparison if it is one. */
    Comparison test(Value condition) {
        Comparison nonZero = new Comparison(Form.CMP_IMM, s.use(condition), 0, Condition.NE);
        if (!(condition instanceof Inst inst)) {
            return nonZero;
        }
        return switch (inst.op()) {
            case IEQ -> compare(Condition.EQ, inst);
            case INE -> compare(Condition.NE, inst);
            case SLT -> compare(Condition.LT, inst);
            case SLE -> compare(Condition.LE, inst);
            case ULT -> compare(Condition.LO, inst);
            case ULE -> compare(Condition.LS, inst);
            case NOT -> test(inst.arg(0)).opposite();
            case ANY, ALL -> s.masks.test(s.use(inst.arg(0)), inst.op() == Op.ALL);
            default -> nonZero;
        };
    }

    int choose(Comparison comparison, int chosen, int otherwise) {
        return s.add(Conditional.choose(s.code.newValue(s.general), comparison, chosen, otherwise));
    }

    private Comparison compare(Condition condition, Inst inst) {
        boolean mirror = inst.arg(0) instanceof Constant;
        Condition holds = mirror ? condition.mirrored() : condition;
        int left = s.use(inst.arg(mirror ? 1 : 0));
        Value right = inst.arg(mirror ? 0 : 1);
        if (right instanceof Constant constant && isSmall(constant)) {
            int value = (int) constant.bits();
            return new Comparison(
                    value < 0 ? Form.CMN_IMM : Form.CMP_IMM, left, Math.abs(value), holds);
        }
        return new Comparison(Form.CMP, left, s.use(right), holds);
    }

    private static boolean isSmall(Constant constant) {
        return Math.abs(constant.signed()) < Assembler.IMMEDIATE_LIMIT;
    }

    private int extreme(Condition firstWins, Inst inst) {
        return choose(compare(firstWins, inst), s.use(inst.arg(0)), s.use(inst.arg(1)));
    }

    private int sum(Form form, int sign, Inst inst) {
        if (inst.arg(1) instanceof Constant constant && isSmall(constant)) {
            int addend = sign * (int) constant.bits();
            return s.scalarImm(
                    addend < 0 ? Form.SUB_IMM : Form.ADD_IMM, Math.abs(addend), s.use(inst.arg(0)));
        }
        return binary(form, inst);
    }

    private int logic(Form form, Form withImmediate, Inst inst) {
        return inst.arg(1) instanceof Constant constant && Field.logical((int) constant.bits()) >= 0
                ? s.scalarImm(withImmediate, (int) constant.bits(), s.use(inst.arg(0)))
                : binary(form, inst);
    }

    private int shift(Form form, Form withImmediate, Inst inst) {
        return inst.arg(1) instanceof Constant count
                ? s.scalarImm(withImmediate, (int) count.bits() & 31, s.use(inst.arg(0)))
                : binary(form, inst);
    }

    private int binary(Form form, Inst inst) {
        return s.scalar(form, s.use(inst.arg(0)), s.use(inst.arg(1)));
    }
}
