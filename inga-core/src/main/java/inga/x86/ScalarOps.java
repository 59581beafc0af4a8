package inga.x86;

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
    private final int[] useCounts;

    ScalarOps(Selection selection, int[] useCounts) {
        s = selection;
        this.useCounts = useCounts;
    }

    int select(Inst inst) {
        Value x = inst.arg(0);
        return switch (inst.op()) {
            case IADD -> add(x, inst.arg(1));
            case ISUB -> binary(Form.SUB, Form.SUB_IMM, inst);
            case AND -> binary(Form.AND, Form.AND_IMM, inst);
            case OR -> binary(Form.OR, Form.OR_IMM, inst);
            case XOR -> binary(Form.XOR, Form.XOR_IMM, inst);
            case NOT -> inPlace(Form.XOR_IMM, s.use(x), x.type() == ScalarType.BOOL ? 1 : -1);
            case IMUL ->
                    inst.arg(1) instanceof Constant factor
                            ? s.add(plain(Form.IMUL_IMM, s.use(x)).imm((int) factor.bits()))
                            : combine(Form.IMUL, s.use(x), s.use(inst.arg(1)));
            case SMUL_HIGH -> highProduct(widen(x), widen(inst.arg(1)));
            case UMUL_HIGH -> highProduct(s.use(x), s.use(inst.arg(1)));
            case SHL -> shift(Form.SHL, Form.SHLX, inst);
            case USHR -> shift(Form.SHR, Form.SHRX, inst);
            case SSHR -> shift(Form.SAR, Form.SARX, inst);
            case IABS -> choose(compare(x, Constant.i32(0), Condition.L), negate(x), s.use(x));
            case SMIN -> extreme(inst, Condition.L);
            case SMAX -> extreme(inst, Condition.G);
            case UMIN -> extreme(inst, Condition.B);
            case UMAX -> extreme(inst, Condition.A);
            case SELECT -> choose(test(x), s.use(inst.arg(1)), s.use(inst.arg(2)));
            case IEQ, INE, SLT, SLE, ULT, ULE, ANY, ALL ->
                    s.add(Conditional.set(s.code.newValue(s.general), test(inst)));
            case FIND_LSB -> s.add(plain(Form.TZCNT, s.use(x))); // lane form never gives it zero
            case S_RESIZE -> widen(x);
            case LOW_WORD -> s.add(plain(Form.MOV, s.use(x)));
            case HIGH_WORD -> inPlace(Form.SHR_64, s.use(x), 32);
            case PACK_64 ->
                    combine(Form.OR_64, inPlace(Form.SHL_64, s.use(inst.arg(1)), 32), s.use(x));
            case MASK_BITS -> s.masks.bits(s.use(x));
            case FIRST_LANE ->
                    inst.type() == ScalarType.BOOL
                            ? inPlace(Form.AND_IMM, s.masks.bits(s.use(x)), 1)
                            : s.add(plain(Form.VMOVD_OUT, s.use(x)));
            default -> throw new IllegalArgumentException("no scalar x86 code for " + inst.op());
        };
    }

    void branch(Value condition) {
        boolean negated = condition.is(Op.NOT);
        List<Test> tests = new ArrayList<>();
        for (Value term :
                Selection.terms(negated ? ((Inst) condition).arg(0) : condition, useCounts)) {
            tests.add(test(term));
        }
        s.add(Conditional.branch(tests, negated));
    }

    /** How to get a boolean into the flags, repeating its comparison if it is one. */
    Test test(Value condition) {
        if (condition instanceof Inst inst) {
            Condition code =
                    switch (inst.op()) {
                        case IEQ -> Condition.E;
                        case INE -> Condition.NE;
                        case SLT -> Condition.L;
                        case SLE -> Condition.LE;
                        case ULT -> Condition.B;
                        case ULE -> Condition.BE;
                        default -> null;
                    };
            if (code != null) {
                return compare(inst.arg(0), inst.arg(1), code);
            }
            if (inst.op() == Op.NOT) {
                return test(inst.arg(0)).opposite();
            }
            if (inst.op() == Op.ANY || inst.op() == Op.ALL) {
                return s.masks.test(s.use(inst.arg(0)), inst.op() == Op.ALL);
            }
        }
        return new Test(Form.CMP_IMM, s.use(condition), -1, 0, Condition.NE);
    }

    int choose(Test test, int chosen, int otherwise) {
        return s.add(Conditional.move(s.code.newValue(s.general), test, chosen, otherwise));
    }

    int negate(Value value) {
        return inPlace(Form.NEG, s.use(value), 0);
    }

    private Test compare(Value left, Value right, Condition condition) {
        if (right instanceof Constant constant) {
            return new Test(Form.CMP_IMM, s.use(left), -1, (int) constant.bits(), condition);
        }
        return left instanceof Constant
                ? compare(right, left, condition.mirrored())
                : new Test(Form.CMP, s.use(left), s.use(right), 0, condition);
    }

    private int extreme(Inst inst, Condition firstWins) {
        Test test = compare(inst.arg(0), inst.arg(1), firstWins);
        return choose(test, s.use(inst.arg(0)), s.use(inst.arg(1)));
    }

    private int add(Value first, Value second) {
        return second instanceof Constant constant
                ? s.addressed(s.general, Form.LEA, Address.of(s.use(first), (int) constant.bits()))
                : combine(Form.ADD, s.use(first), s.use(second));
    }

    private int binary(Form form, Form withImmediate, Inst inst) {
        int first = s.use(inst.arg(0));
        if (inst.arg(1) instanceof Constant constant) {
            return inPlace(withImmediate, first, (int) constant.bits());
        }
        return inst.op().commutes()
                ? combine(form, first, s.use(inst.arg(1)))
                : s.add(plain(form, first, s.use(inst.arg(1))).overwritingFirst());
    }

    private int shift(Form byImmediate, Form byRegister, Inst inst) {
        return inst.arg(1) instanceof Constant count
                ? inPlace(byImmediate, s.use(inst.arg(0)), (int) count.bits() & 31)
                : s.add(plain(byRegister, s.use(inst.arg(0)), s.use(inst.arg(1))));
    }

    private int widen(Value value) {
        return s.add(plain(Form.MOVSXD, s.use(value)));
    }

    private int highProduct(int first, int second) {
        return inPlace(Form.SHR_64, combine(Form.IMUL_64, first, second), 32);
    }

    private int combine(Form form, int first, int second) {
        return s.add(plain(form, first, second).overwritingFirst().commuting());
    }

    private int inPlace(Form form, int value, int imm) {
        return s.add(plain(form, value).overwritingFirst().imm(imm));
    }

    private Plain plain(Form form, int... inputs) {
        return s.plain(s.general, form, inputs);
    }
}
