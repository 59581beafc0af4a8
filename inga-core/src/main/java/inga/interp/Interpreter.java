package inga.interp;

import inga.ir.Block;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs a function of the low IR on a batch of lanes in lockstep, and so defines what it computes.
 * Threads may share it, each with a {@link Worker} of its own.
 *
 * <p>The function is laid out as a list of steps. A lane that jumps forwards waits at its goal
 * until the others get there, which makes lanes meet again at the end of each construct.
 */
public final class Interpreter {
    public static final int MAX_LANES = 256;

    /** The local and shared memory of one worker, which is on the heap. */
    static final long MAX_MEMORY_BYTES = 128 << 20;

    /** The cost of each step is shared by all lanes, but each has its own copy of the locals. */
    private static final int USUAL_LANES = 64;

    private static final int MAX_USUAL_LOCAL_BYTES = 16 << 10;

    final int lanes;
    final Step[] steps;
    final Registers registers;
    final List<Memory> memories = new ArrayList<>();
    final int[] paramRows;
    final int result;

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
        if (memoryBytes(kernel, lanes) > MAX_MEMORY_BYTES) {
            throw new Refusal(
                    null,
                    "the shader's variables need more than the interpreter's limit of "
                            + (MAX_MEMORY_BYTES >> 20)
                            + " MiB for each thread");
        }
        registers = new Registers(kernel, lanes);
        paramRows = rows(kernel.params(), 0);
        result = registers.reserveWide();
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

    /** How many lanes suit the code of one invocation best. */
    public static int lanesFor(Function invocation) {
        long localBytes = memoryBytes(invocation, 1) - memoryBytes(invocation, 0);
        return localBytes > MAX_USUAL_LOCAL_BYTES ? Subgroup.SIZE : USUAL_LANES;
    }

    private static long memoryBytes(Function function, int lanes) {
        Set<Memory> seen = new HashSet<>();
        long words = 0;
        for (Inst inst : function.instructions()) {
            if ((inst.op() == Op.LOCAL || inst.op() == Op.MEMORY) && seen.add(inst.memory())) {
                words += (long) inst.memory().words() * (inst.op() == Op.LOCAL ? lanes : 1);
            }
        }
        return Integer.BYTES * words;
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
        if (op == Op.LOOP || op.isTerminator()) {
            step.sources = allRows(inst.args());
            step.targets =
                    switch (op) {
                        case LOOP -> allRows(((Construct) inst).params());
                        case REPEAT -> allRows(inst.target().params());
                        case EXIT -> allRows(inst.target().results());
                        default ->
                                Arrays.copyOf(new int[] {result, result + 1}, step.sources.length);
                    };
        } else {
            step.sources = rows(inst.args(), 3);
            step.targets = new int[] {registers.of(inst)};
        }
        if (op == Op.REPEAT) {
            loops.add(inst.target().span());
            step.loop = loops.size();
            step.link = blockStart;
            readBeforeWriting(step);
        } else if (op == Op.LOCAL || op == Op.LOAD || op == Op.STORE || op == Op.ATOMIC) {
            if (memoryNumbers.putIfAbsent(inst.memory(), memories.size()) == null) {
                memories.add(inst.memory());
            }
            step.link = memoryNumbers.getOrDefault(inst.memory(), 0);
        }
        return step;
    }

    private int[] rows(List<? extends Value> values, int atLeast) {
        int[] rows = new int[Math.max(values.size(), atLeast)];
        for (int i = 0; i < values.size(); i++) {
            rows[i] = registers.of(values.get(i));
        }
        return rows;
    }

    private int[] allRows(List<? extends Value> values) {
        int[] rows = new int[2 * values.size()];
        int count = 0;
        for (Value value : values) {
            int row = registers.of(value);
            rows[count++] = row;
            if (Registers.isWide(value)) {
                rows[count++] = row + 1;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    /** Makes a repeat first set aside each parameter that it passes to a later one. */
    private void readBeforeWriting(Step repeat) {
        int count = repeat.sources.length;
        int[] sources = new int[2 * count];
        int[] targets = new int[2 * count];
        System.arraycopy(repeat.sources, 0, sources, count, count);
        System.arraycopy(repeat.targets, 0, targets, count, count);
        BitSet written = new BitSet();
        int first = count;
        for (int i = count; i < sources.length; i++) {
            if (written.get(sources[i])) {
                sources[--first] = sources[i];
                targets[first] = registers.reserve();
                sources[i] = targets[first];
            }
            written.set(targets[i]);
        }
        repeat.sources = Arrays.copyOfRange(sources, first, sources.length);
        repeat.targets = Arrays.copyOfRange(targets, first, targets.length);
    }
}
