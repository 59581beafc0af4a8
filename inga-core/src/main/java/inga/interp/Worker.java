package inga.interp;

import inga.ir.Atomic;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.ir.Subgroup;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The registers, local and shared memory with which one thread runs a kernel. */
public final class Worker {
    private final Interpreter code;
    private final int[][] file;
    private final Storage[] storage;
    private final Lanes lanes;
    private final int[] active;

    private int[] arguments = {};
    private volatile boolean stopped;

    Worker(Interpreter code) {
        this.code = code;
        file = code.registers.newFile();
        lanes = new Lanes(code.lanes);
        active = lanes.active;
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
            if (step.arithmetic != null) {
                // Idle lanes are computed too: no one will read what they held in this register.
                int[] sources = step.sources;
                step.arithmetic.run(
                        file[step.targets[0]],
                        file[sources[0]],
                        file[sources[1]],
                        file[sources[2]],
                        lanes.end());
                next++;
                continue;
            }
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
        if (params.length != code.paramRows.length) {
            throw new IllegalArgumentException("expected " + code.paramRows.length + " arguments");
        }
        for (int i = 0; i < params.length; i++) {
            Arrays.fill(file[code.paramRows[i]], (int) params[i]);
            Arrays.fill(file[code.paramRows[i] + 1], (int) (params[i] >>> 32));
        }
        run(new int[0], new MemorySegment[0]);
        return get(code.result, true, 0);
    }

    /** Sets or clears the flag that stops the kernel at its next loop. Any thread may call it. */
    public void setStopped(boolean stopped) {
        this.stopped = stopped;
    }

    private void execute(Step step) {
        int[] sources = step.sources;
        int[] targets = step.targets;
        switch (step.op) {
            case IF -> lanes.parkUnless(file[sources[0]], step.link);
            case LOOP, REPEAT -> {
                for (int i = 0; i < targets.length; i++) {
                    System.arraycopy(file[sources[i]], 0, file[targets[i]], 0, lanes.end());
                }
            }
            case EXIT, RETURN -> {
                for (int i = 0; i < targets.length; i++) {
                    lanes.copy(file[sources[i]], file[targets[i]]);
                }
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
            case ARGUMENT -> Arrays.fill(file[targets[0]], arguments[step.inst.imm()]);
            case LANE_INDEX, BALLOT, SHUFFLE, QUAD_SWIZZLE -> {
                for (int i = 0; i < lanes.count; i++) {
                    setResult(step, active[i], ofLane(step, active[i]));
                }
            }
            default -> evaluate(step);
        }
    }

    private void evaluate(Step step) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = active[i];
            long a = operand(step, 0, lane);
            long b = operand(step, 1, lane);
            long c = operand(step, 2, lane);
            setResult(step, lane, Semantics.eval(step.op, step.type, step.from, a, b, c));
        }
    }

    private void access(Step step) {
        int[] sources = step.sources;
        int[] guard = file[sources[2]];
        boolean words = step.inst.imm() == Integer.BYTES;
        if (words && step.op == Op.LOAD && step.type.bits() == Integer.SIZE) {
            storage[step.link].loadWords(lanes, file[sources[1]], guard, file[step.targets[0]]);
        } else if (words && step.op == Op.STORE) {
            storage[step.link].storeWords(lanes, file[sources[1]], guard, file[sources[3]]);
        } else {
            for (int i = 0; i < lanes.count; i++) {
                int lane = active[i];
                long bits = guard[lane] == 0 ? 0 : access(step, lane);
                if (step.op != Op.STORE) {
                    setResult(step, lane, bits & step.type.mask());
                }
            }
        }
    }

    private long access(Step step, int lane) {
        Storage memory = storage[step.link];
        int bytes = step.inst.imm();
        long address = memory.address(lane, operand(step, 1, lane), bytes);
        if (step.op == Op.LOAD) {
            return memory.load(address, bytes);
        }
        long first = operand(step, 3, lane);
        if (step.op == Op.STORE) {
            memory.store(address, bytes, first);
            return 0;
        }
        long last = operand(step, step.sources.length - 1, lane);
        return memory.update(
                step.inst.attribute(Atomic.class), step.type, address, bytes, first, last);
    }

    /** The ops whose result depends on which lane asks, or on other lanes. */
    private long ofLane(Step step, int lane) {
        int subgroup = lane & -Subgroup.SIZE;
        return switch (step.op) {
            case BALLOT -> {
                long bits = 0;
                for (int i = 0; i < Subgroup.SIZE; i++) {
                    bits |= lanes.isActive(subgroup + i) ? operand(step, 0, subgroup + i) << i : 0;
                }
                yield bits;
            }
            case SHUFFLE -> {
                long index = operand(step, 1, lane);
                int other = subgroup + (int) index;
                yield index < Subgroup.SIZE && lanes.isActive(other) ? operand(step, 0, other) : 0;
            }
            case QUAD_SWIZZLE -> {
                int other = (lane & ~3) + (step.inst.imm() >> 2 * (lane & 3) & 3);
                yield operand(step, 0, lanes.isActive(other) ? other : lane);
            }
            default -> lane;
        };
    }

    private long operand(Step step, int index, int lane) {
        return get(step.sources[index], (step.wideSources >> index & 1) != 0, lane);
    }

    private long get(int row, boolean wide, int lane) {
        long low = Integer.toUnsignedLong(file[row][lane]);
        return wide ? low | (long) file[row + 1][lane] << 32 : low;
    }

    private void setResult(Step step, int lane, long bits) {
        file[step.targets[0]][lane] = (int) bits;
        if (step.type.bits() == 64) {
            file[step.targets[0] + 1][lane] = (int) (bits >>> 32);
        }
    }
}
