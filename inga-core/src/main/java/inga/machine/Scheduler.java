package inga.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fills the waits in each block with later work. A CPU reorders only the next hundred or so
 * instructions, and a shader's chains of dependent arithmetic are often longer than that.
 *
 * <p>It keeps the order that it is given except where the next instruction would wait, and moves
 * one up only if the registers that this ties up are to spare all the way to where it stood.
 */
public final class Scheduler {
    /** How many instructions ahead it looks. */
    private static final int WINDOW = 160;

    /** A value that is not touched for this long might as well be in memory, so is not counted. */
    private static final int IDLE = 64;

    /** Registers left for constants and for values that are loaded when they are needed. */
    private static final int RESERVE = 3;

    /** How many instructions start in a cycle. */
    private static final int RATE = 3;

    private static final int UNSCHEDULED = Integer.MAX_VALUE;

    private final MachineFunction code;

    /** By value: when it is ready, in issue slots; where it was last touched; its uses to come. */
    private final int[] readyAt;

    private final int[] touchedAt;
    private final int[] usesLeft;

    /** By value, whether it is counted as holding a register from its definition to its end. */
    private final boolean[] counted;

    /** By file and position in the block, how many registers are in use after that instruction. */
    private final int[][] pressure;

    private MachineInst[] insts = {};

    /** The positions not yet scheduled are those from {@link #head} on, in a linked list. */
    private int[] following = {};

    private int head;
    private int now;

    private Scheduler(MachineFunction code) {
        this.code = code;
        readyAt = new int[code.valueCount()];
        touchedAt = new int[code.valueCount()];
        usesLeft = new int[code.valueCount()];
        counted = new boolean[code.valueCount()];
        pressure = new int[code.files.size()][];
        Arrays.fill(touchedAt, -1);
    }

    public static void run(MachineFunction code) {
        Scheduler scheduler = new Scheduler(code);
        for (MachineBlock block : code.blocks) {
            if (!block.cold && block.loop != null && block.insts.size() > 8) {
                scheduler.schedule(block);
            }
        }
    }

    private void schedule(MachineBlock block) {
        insts = block.insts.toArray(new MachineInst[0]);
        following = new int[insts.length];
        measure();
        head = 0;
        List<MachineInst> order = new ArrayList<>(insts.length);
        while (head < insts.length - 1) {
            order.add(issue(choose()));
        }
        order.add(block.terminator());
        block.insts = order;
        for (MachineInst inst : insts) {
            forget(inst.defs);
            forget(inst.uses);
        }
    }

    private void forget(int[] values) {
        for (int value : values) {
            readyAt[value] = 0;
            touchedAt[value] = -1;
            usesLeft[value] = 0;
            counted[value] = false;
        }
    }

    private void measure() {
        for (int file = 0; file < pressure.length; file++) {
            pressure[file] = new int[insts.length];
        }
        for (int position = 0; position < insts.length; position++) {
            following[position] = position + 1;
            for (int value : insts[position].uses) {
                boolean recent = touchedAt[value] >= 0 && position - touchedAt[value] <= IDLE;
                if (recent && !code.isFixed(value)) {
                    int[] changes = pressure[code.file(value).index()];
                    changes[touchedAt[value]]++;
                    changes[position]--;
                }
                counted[value] &= recent;
                touchedAt[value] = position;
                usesLeft[value]++;
            }
            for (int value : insts[position].defs) {
                touchedAt[value] = position;
                readyAt[value] = UNSCHEDULED;
                counted[value] = true;
            }
        }
        for (int[] counts : pressure) {
            for (int position = 1; position < counts.length; position++) {
                counts[position] += counts[position - 1];
            }
        }
    }

    /**
     * Unlinks and gives the first instruction that need not wait, or else the one that waits least.
     */
    private int choose() {
        int best = head;
        int beforeBest = -1;
        int bestTime = readyTime(insts[head]);
        int fullFiles = 0;
        boolean passedAccess = false;
        boolean passedEffect = false;
        int last = Math.min(head + WINDOW, insts.length - 2);
        for (int before = head; bestTime > now && following[before] <= last; ) {
            int position = following[before];
            passedAccess |= insts[before].touchesMemory();
            passedEffect |= insts[before].hasEffect;
            for (int file = 0; file < pressure.length; file++) {
                int limit = code.files.get(file).registers.length - RESERVE;
                fullFiles |= pressure[file][before] >= limit ? 1 << file : 0;
            }
            MachineInst inst = insts[position];
            int time = readyTime(inst);
            if (time < bestTime
                    && !(inst.hasEffect ? passedAccess : passedEffect && inst.touchesMemory())
                    && (fullFiles & grownFile(inst)) == 0) {
                best = position;
                beforeBest = before;
                bestTime = time;
            }
            before = position;
        }
        if (beforeBest < 0) {
            head = following[best];
        } else {
            following[beforeBest] = following[best];
        }
        now = Math.max(now, bestTime) + 1;
        return best;
    }

    private int readyTime(MachineInst inst) {
        int time = 0;
        for (int value : inst.uses) {
            time = Math.max(time, readyAt[value]);
        }
        return time;
    }

    /** The bit of the file in which running an instruction now would take one more register. */
    private int grownFile(MachineInst inst) {
        if (inst.defs.length == 0) {
            return 0;
        }
        RegisterFile file = code.file(inst.defs[0]);
        for (int value : inst.uses) {
            if (counted[value]
                    && code.file(value) == file
                    && usesLeft[value] == occurrences(inst, value)) {
                return 0;
            }
        }
        return 1 << file.index();
    }

    private static int occurrences(MachineInst inst, int value) {
        int count = 0;
        for (int use : inst.uses) {
            count += use == value ? 1 : 0;
        }
        return count;
    }

    private MachineInst issue(int position) {
        MachineInst inst = insts[position];
        for (int value : inst.uses) {
            if (--usesLeft[value] == 0 && counted[value]) {
                shift(value, position, -1);
            }
        }
        for (int value : inst.defs) {
            readyAt[value] = now + RATE * inst.latency() - 1;
        }
        if (inst.defs.length > 0) {
            shift(inst.defs[0], position, 1);
        }
        return inst;
    }

    /** Counts a value in or out, over the instructions that one at a position has overtaken. */
    private void shift(int value, int position, int change) {
        int[] counts = pressure[code.file(value).index()];
        for (int passed = head; passed < position; passed = following[passed]) {
            counts[passed] += change;
        }
    }
}
