package inga.opt;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

/**
 * How often each value must be computed, as a level: {@link #FIXED}, {@link #ONCE}, or one more for
 * each loop that it must stay in. A construct has a level below that of its place only if it has no
 * effect, is left only at its end, and soon ends.
 */
final class Variation {
    /** The same in all invocations. */
    static final int FIXED = 0;

    /** Computed once in each invocation, or in each run of a kernel. */
    static final int ONCE = 1;

    private static final int MAX_LEVEL = 62;

    /** A loop that is longer, or holds another, is not run where the source might not run it. */
    private static final int MAX_MOVED_REPEATS = 256;

    /** Marks code that cannot be moved, and so pins the constructs around it. */
    private static final long PINNED = 1L << 63;

    private final Costs costs;

    /** By id, a bit for each level that a value depends on. */
    private final long[] levels;

    private int loops;

    Variation(Function function) {
        costs = new Costs(function);
        levels = new long[function.valueCount()];
        for (Param param : function.params()) {
            levels[param.id()] = bit(ONCE);
        }
        walk(function.body(), ONCE);
    }

    /** The level of a value, or of a whole construct. */
    int level(Value value) {
        int level = Long.SIZE - 1 - Long.numberOfLeadingZeros(levels(value) | 1);
        return level == MAX_LEVEL ? Integer.MAX_VALUE : level;
    }

    private long levels(Value value) {
        return value instanceof Definition definition ? levels[definition.id()] : 0;
    }

    private static long bit(int level) {
        return 1L << Math.min(level, MAX_LEVEL);
    }

    /** Gives all that a block depends on. */
    private long walk(Block block, int level) {
        long all = 0;
        for (Inst inst : block.insts()) {
            long found = inst.op() == Op.INPUT || inst.op() == Op.LANE_INDEX ? bit(ONCE) : 0;
            for (int i = 0; i < inst.argCount(); i++) {
                found |= levels(inst.arg(i));
            }
            if (inst instanceof Construct construct) {
                found |= walk(construct, level);
            } else if (!inst.isPure() && inst.op() != Op.EXIT && inst.op() != Op.REPEAT) {
                found |= PINNED;
            }
            all |= found;
            boolean movable =
                    found >= 0
                            && (inst instanceof Construct construct
                                    ? costs.isClosed(construct)
                                    : inst.isPure());
            levels[inst.id()] = movable ? found : found & ~PINNED | bit(level);
            if (inst instanceof Construct construct) {
                for (Param result : construct.results()) {
                    levels[result.id()] = levels[inst.id()];
                }
            }
        }
        return all;
    }

    private long walk(Construct construct, int level) {
        if (construct.op() != Op.LOOP) {
            long found = 0;
            for (Block block : construct.blocks()) {
                found |= walk(block, level);
            }
            return found;
        }
        for (Param param : construct.params()) {
            levels[param.id()] = bit(level + 1);
        }
        int number = ++loops;
        long found = walk(construct.body(), level + 1);
        boolean brief =
                found >= 0
                        && loops == number
                        && TripCount.of(construct, MAX_MOVED_REPEATS) != TripCount.UNKNOWN;
        return found & 2 * bit(level) - 1 | (brief ? 0 : PINNED);
    }
}
