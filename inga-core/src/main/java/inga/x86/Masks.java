package inga.x86;

import inga.ir.Op;
import inga.types.ScalarType;

import java.util.HashMap;
import java.util.Map;

/**
 * Makes and uses masks: mask registers with AVX-512, and vectors of all ones or zeros with AVX2. It
 * remembers which are the complement of another, as most uses can take that one instead.
 */
final class Masks {
    // Predicates of the floating-point comparisons.
    static final int EQUAL = 0;
    static final int LESS = 1;
    static final int LESS_OR_EQUAL = 2;
    static final int UNORDERED = 3;
    static final int NOT_EQUAL = 4;

    private final Selection s;
    private final Map<Integer, Integer> complements = new HashMap<>();

    Masks(Selection selection) {
        s = selection;
    }

    int compareFloats(boolean doubles, int predicate, int left, int right) {
        Form vex = doubles ? Form.VCMPPD : Form.VCMPPS;
        Form evex = doubles ? Form.VCMPPD_K : Form.VCMPPS_K;
        return s.add(s.plain(s.maskFile, s.avx512 ? evex : vex, left, right).imm(predicate));
    }

    int compareInts(Op op, int left, int right) {
        if (s.avx512) {
            int predicate =
                    switch (op) {
                        case IEQ -> EQUAL;
                        case INE -> NOT_EQUAL;
                        case SLT, ULT -> LESS;
                        default -> LESS_OR_EQUAL;
                    };
            Form form = op == Op.ULT || op == Op.ULE ? Form.VPCMPUD : Form.VPCMPD;
            return s.add(s.plain(s.maskFile, form, left, right).imm(predicate));
        }
        return switch (op) {
            case IEQ -> s.commuting(Form.VPCMPEQD, left, right);
            case INE -> not(compareInts(Op.IEQ, left, right));
            case SLT -> s.vector(Form.VPCMPGTD, right, left);
            case SLE -> not(s.vector(Form.VPCMPGTD, left, right));
            case ULE -> compareInts(Op.IEQ, s.commuting(Form.VPMINUD, left, right), left);
            default -> not(compareInts(Op.IEQ, s.commuting(Form.VPMAXUD, left, right), left));
        };
    }

    int not(int mask) {
        Integer known = complements.get(mask);
        if (known != null) {
            return known;
        }
        int result =
                s.avx512
                        ? s.add(s.plain(s.maskFile, Form.KNOTW, mask))
                        : s.commuting(Form.VXORPS, mask, s.splat(ScalarType.BOOL, 1));
        complements.put(result, mask);
        return result;
    }

    int and(int first, int second) {
        if (isComplement(first) && isComplement(second)) {
            return not(or(not(first), not(second)));
        }
        if (isComplement(first) || isComplement(second)) {
            int cleared = not(isComplement(first) ? first : second);
            int kept = isComplement(first) ? second : first;
            return s.add(s.plain(s.maskFile, s.avx512 ? Form.KANDNW : Form.VANDNPS, cleared, kept));
        }
        return logic(Form.KANDW, Form.VANDPS, first, second);
    }

    int or(int first, int second) {
        if (isComplement(first) || isComplement(second)) {
            return not(and(not(first), not(second)));
        }
        return logic(Form.KORW, Form.VORPS, first, second);
    }

    int xor(int first, int second) {
        return logic(Form.KXORW, Form.VXORPS, first, second);
    }

    /** Chooses between two vectors; with 64-bit lanes the mask is one of {@link #halves}. */
    int blend(boolean doubles, int mask, int chosen, int otherwise) {
        if (isComplement(mask)) {
            return blend(doubles, not(mask), otherwise, chosen);
        }
        if (s.avx512) {
            Form form = doubles ? Form.VBLENDMPD : Form.VBLENDMPS;
            return s.add(
                    new Plain(form, s.code.newValue(s.vectors), mask, null, otherwise, chosen));
        }
        int zero = s.splat(ScalarType.I32, 0);
        if (otherwise == zero) {
            return s.commuting(Form.VANDPS, mask, chosen);
        }
        return chosen == zero
                ? s.vector(Form.VANDNPS, mask, otherwise)
                : s.vector(Form.VBLENDVPS, otherwise, chosen, mask);
    }

    /** The masks for the two registers of a vector of 64-bit lanes. */
    int[] halves(int mask) {
        return s.avx512
                ? new int[] {mask, s.add(s.plain(s.maskFile, Form.KSHIFTRW, mask).imm(8))}
                : s.permutes.zip(mask, mask);
    }

    int joinHalves(int low, int high) {
        return s.avx512
                ? s.add(s.plain(s.maskFile, Form.KUNPCKBW, high, low))
                : s.permutes.alternate(low, high, 0);
    }

    /** From a general register that is all ones or all zeros. */
    int broadcast(int word) {
        return s.avx512
                ? s.add(s.plain(s.maskFile, Form.KMOVW_IN, word))
                : s.permutes.broadcast(word);
    }

    int bits(int mask) {
        return s.add(s.plain(s.general, s.avx512 ? Form.KMOVW_OUT : Form.VMOVMSKPS, mask));
    }

    /** Whether all lanes are set, or any. Both tests put "none" in ZF and "all" in CF. */
    Test test(int mask, boolean all) {
        if (isComplement(mask)) {
            return test(not(mask), !all).opposite();
        }
        int second = all && !s.avx512 ? s.splat(ScalarType.BOOL, 1) : mask;
        Form form = s.avx512 ? Form.KORTESTW : Form.VTESTPS;
        return new Test(form, mask, second, 0, all ? Condition.B : Condition.NE);
    }

    private boolean isComplement(int mask) {
        return complements.containsKey(mask);
    }

    private int logic(Form onMasks, Form onVectors, int first, int second) {
        return s.add(
                s.plain(s.maskFile, s.avx512 ? onMasks : onVectors, first, second).commuting());
    }
}
