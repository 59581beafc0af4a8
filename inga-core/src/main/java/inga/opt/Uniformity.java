package inga.opt;

import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Finds the values that may differ among the active members of a group of invocations, and the
 * constructs where they may part ways. A value in a loop is uniform if all members that are still
 * in the loop agree on it. Returns must come only at the end of the function.
 */
public final class Uniformity {
    private final Predicate<Inst> isSource;

    /** By id: whether a value is varying, or a construct divergent. */
    private final boolean[] marked;

    private boolean changed;

    private Uniformity(Function function, Predicate<Inst> isSource) {
        this.isSource = isSource;
        marked = new boolean[function.valueCount()];
        List<Inst> insts = function.instructions();
        do {
            changed = false;
            for (Inst inst : insts) {
                visit(inst);
            }
        } while (changed);
    }

    /** Analyses a kernel, where the group is the lanes that run in lockstep. */
    public static Uniformity ofLanes(Function kernel) {
        return new Uniformity(kernel, inst -> inst.op() == Op.LANE_INDEX);
    }

    /**
     * Analyses a function for any group.
     *
     * @param isSource which instructions vary whatever their operands, besides atomics and loads
     *     from local memory
     */
    public static Uniformity of(Function function, Predicate<Inst> isSource) {
        return new Uniformity(function, isSource);
    }

    public boolean isVarying(Value value) {
        return value instanceof Definition definition && marked[definition.id()];
    }

    /** Whether members may wait at the construct's end, or its other arm, while others go on. */
    public boolean isDivergent(Construct construct) {
        return marked[construct.id()];
    }

    /** Whether some members in the exit's target may be elsewhere when the exit is taken. */
    public boolean isPartial(Inst exit) {
        Construct construct = Objects.requireNonNull(exit.block().owner());
        while (!isDivergent(construct) && construct != exit.target()) {
            construct = Objects.requireNonNull(construct.block().owner());
        }
        return isDivergent(construct);
    }

    private void visit(Inst inst) {
        switch (inst.op()) {
            case LOOP -> pass(inst, ((Construct) inst).params());
            case REPEAT -> pass(inst, inst.target().params());
            case EXIT -> {
                pass(inst, inst.target().results());
                if (isPartial(inst)) {
                    markBehind(inst.target());
                    for (Param result : inst.target().results()) {
                        markBehind(result);
                    }
                }
            }
            default -> marked[inst.id()] = marked[inst.id()] || varies(inst);
        }
    }

    private boolean varies(Inst inst) {
        if (isSource.test(inst)) {
            return true;
        }
        return switch (inst.op()) {
            case ATOMIC -> true;
            case BALLOT -> false;
            case SHUFFLE -> isVarying(inst.arg(1));
            case LOAD -> inst.memory().kind() == Memory.Kind.LOCAL || anyVarying(inst);
            default -> anyVarying(inst);
        };
    }

    private boolean anyVarying(Inst inst) {
        for (int i = 0; i < inst.argCount(); i++) {
            if (isVarying(inst.arg(i))) {
                return true;
            }
        }
        return false;
    }

    private void pass(Inst jump, List<Param> receivers) {
        for (int i = 0; i < receivers.size(); i++) {
            if (isVarying(jump.arg(i))) {
                markBehind(receivers.get(i));
            }
        }
    }

    /** Marks something that instructions which this round has passed may depend on. */
    private void markBehind(Definition definition) {
        changed |= !marked[definition.id()];
        marked[definition.id()] = true;
    }
}
