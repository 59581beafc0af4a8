package inga.kernel.compute;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Finds the values that are used outside their region, and for how long. */
final class Crossings {
    /** What recomputing a value may cost, in integer operations. */
    private static final int BUDGET = 32;

    /** Integers are worth more: as indices, they would lose their linear form in memory. */
    private static final int FLOAT_COST = 8;

    private static final int UNUSED = -2;
    private static final int SEVERAL = -3;

    private final Skeleton skeleton;

    // By id.
    private final int[] cost;
    private final boolean[] crosses;
    private final int[] lastUse;

    /** The one region that uses a local memory, at most once for each declaration. */
    private final int[] onlyUser;

    Crossings(Function invocation, Skeleton skeleton) {
        this.skeleton = skeleton;
        int count = invocation.valueCount();
        cost = new int[count];
        crosses = new boolean[count];
        lastUse = new int[count];
        onlyUser = new int[count];
        Arrays.fill(cost, BUDGET + 1);
        Arrays.fill(onlyUser, UNUSED);
        List<Inst> insts = skeleton.insts();
        for (Inst inst : insts) {
            if (skeleton.isOuter(inst.block()) && skeleton.isVarying(inst)) {
                cost[inst.id()] = costOf(inst);
            }
        }
        for (Inst inst : insts.reversed()) {
            for (Value arg : inst.args()) {
                if (arg instanceof Definition used && skeleton.isOuter(used.block())) {
                    noteUse(used, inst);
                }
            }
        }
    }

    /**
     * Whether a value is a cheap function of ids and uniform values, built anew where it is used.
     */
    boolean isRecomputed(Definition value) {
        return cost[value.id()] <= BUDGET;
    }

    boolean crosses(Definition value) {
        return crosses[value.id()];
    }

    /** Whether each invocation has to keep a value in memory. */
    boolean needsSlot(Definition value) {
        return crosses(value)
                && skeleton.isVarying(value)
                && !isRecomputed(value)
                && !value.is(Op.LOCAL);
    }

    /** The last position at which a value that crosses is needed. */
    int lastUse(Definition value) {
        return lastUse[value.id()];
    }

    /** Whether the contents of a local memory may have to outlast a region. */
    boolean outlastsRegion(Inst local) {
        return onlyUser[local.id()] == SEVERAL;
    }

    private int costOf(Inst inst) {
        if (inst.op() == Op.INPUT) {
            return 0;
        }
        if (!inst.op().isComponentWise()) {
            return BUDGET + 1;
        }
        int sum = inst.type().scalar().isFloat() ? FLOAT_COST : 1;
        for (Value arg : inst.args()) {
            sum += skeleton.isVarying(arg) ? cost[((Definition) arg).id()] : 0;
        }
        return Math.min(sum, BUDGET + 1);
    }

    private void noteUse(Definition value, Inst user) {
        int region = skeleton.region(user);
        if (region != skeleton.region(value) || isBuiltElsewhere(user, value)) {
            crosses[value.id()] = true;
        }
        int until = skeleton.position(user);
        for (Block block = user.block(); block != value.block(); ) {
            Construct around = Objects.requireNonNull(block.owner());
            if (around.op() == Op.LOOP && skeleton.isOuter(around)) {
                until = skeleton.last(around);
                region = SEVERAL;
            }
            block = around.block();
        }
        lastUse[value.id()] = Math.max(lastUse[value.id()], until);
        int known = onlyUser[value.id()];
        onlyUser[value.id()] = known == UNUSED || known == region ? region : SEVERAL;
    }

    /** Whether a uniform operand is needed after the region, though its user is in it. */
    private boolean isBuiltElsewhere(Inst user, Definition operand) {
        if (skeleton.isVarying(operand) || !skeleton.isOuter(user.block())) {
            return false;
        }
        return skeleton.endsRegion(user)
                || crosses(user) && (isRecomputed(user) || skeleton.isUniformValue(user));
    }
}
