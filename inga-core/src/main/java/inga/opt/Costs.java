package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;

/**
 * Roughly what code costs, in simple instructions, and which constructs keep to themselves. The
 * numbers are the same for every back end, so that all make the same choices.
 */
final class Costs {
    /** The cost of what must not run where the source does not run it. */
    static final int UNSAFE = 1 << 20;

    private static final int NO_ESCAPE = Integer.MAX_VALUE;

    /** By id of a construct, its depth. */
    private final int[] depths;

    /** By id of a construct, the least depth that a jump in it leads out of. */
    private final int[] reach;

    private final int[] speculation;

    Costs(Function function) {
        depths = new int[function.valueCount()];
        reach = new int[depths.length];
        speculation = new int[depths.length];
        for (Inst inst : function.body().insts()) {
            walk(inst, 1);
        }
    }

    /** The cost of one instruction, without what it holds. */
    static int of(Inst inst) {
        return switch (inst.op()) {
            case MEMORY, ARGUMENT, LANE_INDEX, INPUT, BITCAST, EXIT, UNREACHABLE -> 0;
            case LOAD, STORE -> inst.arg(1) instanceof Constant ? 1 : 8;
            case IF, SCOPE, LOOP -> 2;
            case FDIV, SQRT, SMUL_HIGH, UMUL_HIGH, U_TO_F, F_TO_U -> 5;
            case INEG, S_RESIZE, U_RESIZE -> 1;
            case POW, TAN, ATAN2 -> 35;
            default -> inst.op().level() == Op.Level.CORE ? 1 : 18;
        };
    }

    /** Whether control can leave a construct only at its end. */
    boolean isClosed(Construct construct) {
        return reach[construct.id()] >= depths[construct.id()];
    }

    /**
     * What it costs to run an instruction, or both arms of a closed {@code if}, where the source
     * would not; at least {@link #UNSAFE} if that would show. A guard makes any load safe.
     */
    int ofSpeculating(Inst inst) {
        return speculation[inst.id()];
    }

    private void walk(Inst inst, int depth) {
        int id = inst.id();
        depths[id] = depth;
        reach[id] =
                switch (inst.op()) {
                    case EXIT -> depths[inst.target().id()];
                    case RETURN, DISCARD -> 0;
                    default -> NO_ESCAPE;
                };
        if (!(inst instanceof Construct construct)) {
            speculation[id] = inst.isPure() || inst.op() == Op.LOAD ? of(inst) : UNSAFE;
            return;
        }
        long cost = construct.op() == Op.IF ? construct.results().size() : UNSAFE;
        for (Block block : construct.blocks()) {
            for (Inst inner : block.insts()) {
                walk(inner, depth + 1);
                reach[id] = Math.min(reach[id], reach[inner.id()]);
                cost +=
                        inner.op() == Op.EXIT && inner.target() == construct
                                ? 0
                                : speculation[inner.id()];
            }
        }
        speculation[id] = (int) Math.min(cost, UNSAFE);
    }
}
