package inga.arm64;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Packs the constant factors of a function four to a register, in the order of their first use,
 * since a multiplication can take one lane of a register for all.
 */
final class Factors {
    private final Selection s;
    private final Map<Value, Integer> numbers = new HashMap<>();
    private final List<int[]> packs = new ArrayList<>();

    Factors(Selection selection, Function source) {
        s = selection;
        for (Inst inst : source.instructions()) {
            int position = positionIn(inst);
            if (position >= 0 && !numbers.containsKey(inst.arg(position))) {
                Constant factor = (Constant) inst.arg(position);
                int lane = numbers.size() % Selection.WIDTH;
                if (lane == 0) {
                    packs.add(new int[Selection.WIDTH]);
                }
                packs.getLast()[lane] = (int) factor.bits();
                numbers.put(factor, numbers.size());
            }
        }
    }

    /** Which operand of an instruction is such a factor, or -1. */
    static int positionIn(Inst inst) {
        if ((inst.op() == Op.FMUL || inst.op() == Op.FMA)
                && inst.type().scalar() == ScalarType.F32) {
            for (int i = 1; i >= 0; i--) {
                if (inst.arg(i) instanceof Constant constant && constant.isSplat()) {
                    return i;
                }
            }
        }
        return -1;
    }

    int pack(Value factor) {
        return s.fixed(s.vectors, packs.get(number(factor) / Selection.WIDTH));
    }

    int lane(Value factor) {
        return number(factor) % Selection.WIDTH;
    }

    private int number(Value factor) {
        return Objects.requireNonNull(numbers.get(factor));
    }
}
