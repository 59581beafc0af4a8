package inga.lanes;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.opt.Uniformity;

import java.util.function.Predicate;

/**
 * Chooses how many vectors to interleave. Four hide more latency than two, and share more of the
 * uniform work, which usually pays for their spills. Each loop votes, by how much it is likely to
 * run.
 */
public final class Interleaving implements Predicate<Inst> {
    private static final double TURNS = 8;

    /** Four copies of a longer loop, with their spills, outgrow a cache of decoded instructions. */
    private static final int LONGEST_LOOP = 360;

    /**
     * A shorter divergent loop is mostly masks and results, and each lane waits for the slowest.
     */
    private static final int SHORTEST_DIVERGENT_LOOP = 40;

    /** Above this size, compiling twice the code costs more than a frame is likely to gain. */
    private static final int LARGEST_FUNCTION = 8000;

    private final Uniformity uniformity;
    private final boolean fewRegisters;
    private double votesForFour;

    private Interleaving(Function invocation, int registers) {
        uniformity = Uniformity.of(invocation, this);
        fewRegisters = registers <= 16;
    }

    /** Gives 2 or 4, for the code of one invocation and a number of vector registers. */
    public static int choose(Function invocation, int registers) {
        if (invocation.valueCount() > LARGEST_FUNCTION) {
            return 2;
        }
        Interleaving poll = new Interleaving(invocation, registers);
        poll.vote(invocation.body(), 1, false);
        return poll.votesForFour > 0 ? 4 : 2;
    }

    @Override
    public boolean test(Inst inst) {
        return inst.op() == Op.INPUT;
    }

    private void vote(Block body, double weight, boolean divergent) {
        int size = measure(body, weight);
        boolean cramped = divergent && fewRegisters && size < SHORTEST_DIVERGENT_LOOP;
        votesForFour += (size > LONGEST_LOOP || cramped ? -weight : weight) * size;
    }

    /** Counts the varying instructions that are in no inner loop, and has those loops vote. */
    private int measure(Block block, double weight) {
        int size = 0;
        for (Inst inst : block.insts()) {
            if (inst instanceof Construct loop && loop.op() == Op.LOOP) {
                vote(loop.body(), weight * TURNS, uniformity.isDivergent(loop));
            } else if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    size += measure(inner, weight);
                }
            } else if (uniformity.isVarying(inst)) {
                size++;
            }
        }
        return size;
    }
}
