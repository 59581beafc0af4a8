package inga.interp;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a function of the low IR on a batch of lanes in lockstep, and so defines what it computes.
 * Threads may share it, each with a {@link Worker} of its own.
 *
 * <p>The function is laid out as a list of steps. A lane that jumps forwards waits at its goal
 * until the others get there, which makes lanes meet again at the end of each construct.
 */
public final class Interpreter {
    public static final int MAX_LANES = 256;

    final int lanes;
    final Step[] steps;
    final Registers registers;
    final List<Memory> memories = new ArrayList<>();
    final int[] params;
    final int[] result;

    private final List<@Nullable Span> loops = new ArrayList<>();
    private final Map<Memory, Integer> memoryNumbers = new HashMap<>();

    /**
     * Prepares a function that has core ops and evaluable macro ops.
     *
     * @param lanes a power of two, up to {@link #MAX_LANES}
     */
    public Interpreter(Function kernel, int lanes) {
        if (Integer.bitCount(lanes) != 1 || lanes < 1 || lanes > MAX_LANES) {
            throw new IllegalArgumentException("cannot run " + lanes + " lanes");
        }
        this.lanes = lanes;
        registers = new Registers(kernel, lanes);
        params = offsets(kernel.params(), 0);
        result = new int[] {registers.reserve()};
        List<Step> list = new ArrayList<>();
        int[] ends = new int[kernel.valueCount()];
        layOut(kernel.body(), list, ends);
        for (Step step : list) {
            if (step.op == Op.EXIT) {
                step.link = ends[step.inst.target().id()];
            } else if (step.op == Op.RETURN) {
                step.link = list.size();
            }
        }
        steps = list.toArray(new Step[0]);
    }

    /** Calls a function once, with the raw bits of its parameters and its result. */
    public static long call(Function function, long... arguments) {
        return new Interpreter(function, 1).newWorker().call(arguments);
    }

    public Worker newWorker() {
        return new Worker(this);
    }

    /** The positions of the loops, as {@link Worker#run} numbers them. */
    public List<@Nullable Span> loops() {
        return Collections.unmodifiableList(loops);
    }

    /** Appends a block's steps, and notes by id the step that follows each construct. */
    private void layOut(Block block, List<Step> list, int[] ends) {
        int start = list.size();
        for (Inst inst : block.insts()) {
            if (inst.op() == Op.MEMORY) {
                continue;
            }
            Step step = step(inst, start);
            list.add(step);
            if (inst instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    step.link = list.size();
                    layOut(inner, list, ends);
                }
                ends[construct.id()] = list.size();
            }
        }
    }

    private Step step(Inst inst, int blockStart) {
        Op op = inst.op();
        if (op.level() != Op.Level.CORE && !op.isEvaluable()) {
            throw new IllegalArgumentException("cannot interpret " + op);
        }
        Step step = new Step(inst);
        step.sources = offsets(inst.args(), 3);
        step.targets =
                switch (op) {
                    case LOOP -> offsets(((Construct) inst).params(), 0);
                    case REPEAT -> offsets(inst.target().params(), 0);
                    case EXIT -> offsets(inst.target().results(), 0);
                    case RETURN -> inst.argCount() == 0 ? new int[0] : result;
                    default -> new int[] {registers.of(inst)};
                };
        if (op == Op.REPEAT) {
            loops.add(inst.target().span());
            step.loop = loops.size();
            step.link = blockStart;
        } else if (op == Op.LOCAL || op == Op.LOAD || op == Op.STORE || op == Op.ATOMIC) {
            if (memoryNumbers.putIfAbsent(inst.memory(), memories.size()) == null) {
                memories.add(inst.memory());
            }
            step.link = memoryNumbers.getOrDefault(inst.memory(), 0);
        }
        return step;
    }

    private int[] offsets(List<? extends Value> values, int atLeast) {
        int[] offsets = new int[Math.max(values.size(), atLeast)];
        for (int i = 0; i < values.size(); i++) {
            offsets[i] = registers.of(values.get(i));
        }
        return offsets;
    }
}
