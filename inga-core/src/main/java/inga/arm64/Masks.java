package inga.arm64;

import inga.arm64.Conditional.Comparison;
import inga.types.ScalarType;

import java.util.HashMap;
import java.util.Map;

/**
 * Bitwise logic on vectors, among them masks, whose lanes are all ones or all zeros. It remembers
 * which are the complement of another, as most instructions can take that one instead.
 */
final class Masks {
    private final Selection s;
    private final Map<Integer, Integer> complements = new HashMap<>();

    Masks(Selection selection) {
        s = selection;
    }

    int not(int vector) {
        int result = original(vector);
        if (result < 0) {
            result = s.vector(Form.MVN_V, vector);
            complements.put(result, vector);
        }
        return result;
    }

    int and(int first, int second) {
        return logic(Form.AND_V, Form.BIC_V, Form.ORR_V, first, second);
    }

    int or(int first, int second) {
        return logic(Form.ORR_V, Form.ORN_V, Form.AND_V, first, second);
    }

    int blend(int mask, int chosen, int otherwise) {
        if (original(mask) >= 0) {
            return blend(original(mask), otherwise, chosen);
        }
        int zero = s.splat(ScalarType.I32, 0);
        if (otherwise == zero) {
            return and(mask, chosen);
        }
        return chosen == zero
                ? s.vector(Form.BIC_V, otherwise, mask)
                : s.add(new Blend(s.code.newValue(s.vectors), mask, chosen, otherwise));
    }

    /** A word with a bit for each lane. */
    int bits(int mask) {
        int weighted = and(mask, s.fixed(s.vectors, new int[] {1, 2, 4, 8}));
        return s.scalar(Form.FMOV_W, s.vector(Form.ADDV, weighted));
    }

    /** Whether all lanes are set, or any. One pairwise step brings the four into 64 bits. */
    Comparison test(int mask, boolean all) {
        if (original(mask) >= 0) {
            return test(original(mask), !all).opposite();
        }
        int pairs = s.scalar(Form.FMOV_X, s.vector(all ? Form.UMINP : Form.UMAXP, mask, mask));
        return all
                ? new Comparison(Form.CMN_X_IMM, pairs, 1, Condition.EQ)
                : new Comparison(Form.CMP_X_IMM, pairs, 0, Condition.NE);
    }

    private int logic(Form form, Form negatingSecond, Form dual, int first, int second) {
        int notFirst = original(first);
        int notSecond = original(second);
        if (notFirst >= 0) {
            return notSecond >= 0
                    ? not(s.vector(dual, notFirst, notSecond))
                    : s.vector(negatingSecond, second, notFirst);
        }
        return notSecond >= 0
                ? s.vector(negatingSecond, first, notSecond)
                : s.vector(form, first, second);
    }

    /** What a vector is the complement of, or -1. */
    private int original(int vector) {
        return complements.getOrDefault(vector, -1);
    }
}
