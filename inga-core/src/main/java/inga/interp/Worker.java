package inga.interp;

import inga.ir.Atomic;
import inga.ir.Op;
import inga.ir.Subgroup;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The registers, local and shared memory with which one thread runs a kernel. */
public final class Worker {
    private final Interpreter code;
    private final long[] file;
    private final Storage[] storage;
    private final Lanes lanes;
    private final int[] active;
    private final Arithmetic arithmetic;

    /** Holds what a {@code repeat} passes while the parameters are still being read. */
    private long[] passing = {};

    private int[] arguments = {};
    private volatile boolean stopped;

    Worker(Interpreter code) {
        this.code = code;
        file = code.registers.newFile();
        lanes = new Lanes(code.lanes);
        active = lanes.active;
        arithmetic = new Arithmetic(file, lanes);
        storage = new Storage[code.memories.size()];
        for (int i = 0; i < storage.length; i++) {
            storage[i] = new Storage(code.memories.get(i), code.lanes);
        }
    }

    /**
     * Runs the kernel once.
     *
     * @return 0 when it is done, or {@code n} when it was stopped in the loop at {@code n - 1} of
     *     {@link Interpreter#loops}
     */
    public int run(int[] arguments, MemorySegment[] buffers) {
        this.arguments = arguments;
        for (Storage memory : storage) {
            memory.bind(buffers);
        }
        Step[] steps = code.steps;
        lanes.start();
        for (int next = 0; next < steps.length; ) {
            if (next == lanes.nextWake) {
                lanes.wake();
            }
            Step step = steps[next];
            execute(step);
            if (step.op != Op.REPEAT) {
                next = lanes.count == 0 ? lanes.nextWake : next + 1;
            } else if (stopped) {
                return step.loop;
            } else {
                next = step.link;
            }
        }
        return 0;
    }

    /** Runs a function without buffers, with the raw bits of its parameters and its result. */
    public long call(long... params) {
        if (params.length != code.params.length) {
            throw new IllegalArgumentException("expected " + code.params.length + " arguments");
        }
        for (int i = 0; i < params.length; i++) {
            Arrays.fill(file, code.params[i], code.params[i] + code.lanes, params[i]);
        }
        run(new int[0], new MemorySegment[0]);
        return file[code.result[0]];
    }

    /** Sets or clears the flag that stops the kernel at its next loop. Any thread may call it. */
    public void setStopped(boolean stopped) {
        this.stopped = stopped;
    }

    private void execute(Step step) {
        switch (step.op) {
            case IF -> lanes.parkUnless(file, step.sources[0], step.link);
            case LOOP, REPEAT -> pass(step);
            case EXIT, RETURN -> {
                pass(step);
                lanes.park(step.link);
            }
            case SCOPE -> {}
            case UNREACHABLE -> throw new IllegalStateException("reached an unreachable");
            case FENCE -> VarHandle.fullFence();
            case LOAD, STORE, ATOMIC -> access(step);
            case LOCAL -> {
                for (int i = 0; i < lanes.count; i++) {
                    storage[step.link].clear(active[i]);
                }
            }
            case ARGUMENT, LANE_INDEX, BALLOT, SHUFFLE, QUAD_SWIZZLE -> {
                for (int i = 0; i < lanes.count; i++) {
                    file[step.targets[0] + active[i]] = ofLane(step, active[i]);
                }
            }
            default -> arithmetic.compute(step);
        }
    }

    private void pass(Step step) {
        int[] sources = step.sources;
        int[] targets = step.targets;
        if (passing.length < targets.length) {
            passing = new long[targets.length];
        }
        for (int i = 0; targets.length > 0 && i < lanes.count; i++) {
            for (int k = 0; k < targets.length; k++) {
                passing[k] = file[sources[k] + active[i]];
            }
            for (int k = 0; k < targets.length; k++) {
                file[targets[k] + active[i]] = passing[k];
            }
        }
    }

    private void access(Step step) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = active[i];
            long bits = file[step.sources[2] + lane] == 0 ? 0 : access(step, lane);
            if (step.op != Op.STORE) {
                file[step.targets[0] + lane] = bits & step.type.mask();
            }
        }
    }

    private long access(Step step, int lane) {
        Storage memory = storage[step.link];
        int[] sources = step.sources;
        int bytes = step.inst.imm();
        long address = memory.address(lane, file[sources[1] + lane], bytes);
        if (step.op == Op.LOAD) {
            return memory.load(address, bytes);
        }
        long first = file[sources[3] + lane];
        if (step.op == Op.STORE) {
            memory.store(address, bytes, first);
            return 0;
        }
        long last = file[sources[sources.length - 1] + lane];
        return memory.update(
                step.inst.attribute(Atomic.class), step.type, address, bytes, first, last);
    }

    /** The ops whose result depends on which lane asks, or on other lanes. */
    private long ofLane(Step step, int lane) {
        int value = step.sources[0];
        int subgroup = lane & -Subgroup.SIZE;
        return switch (step.op) {
            case ARGUMENT -> Integer.toUnsignedLong(arguments[step.inst.imm()]);
            case BALLOT -> {
                long bits = 0;
                for (int i = 0; i < Subgroup.SIZE; i++) {
                    bits |= lanes.isActive(subgroup + i) ? file[value + subgroup + i] << i : 0;
                }
                yield bits;
            }
            case SHUFFLE -> {
                long index = file[step.sources[1] + lane];
                int other = subgroup + (int) index;
                yield index < Subgroup.SIZE && lanes.isActive(other) ? file[value + other] : 0;
            }
            case QUAD_SWIZZLE -> {
                int other = (lane & ~3) + (step.inst.imm() >> 2 * (lane & 3) & 3);
                yield file[value + (lanes.isActive(other) ? other : lane)];
            }
            default -> lane;
        };
    }
}
