package inga.machine;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Chooses what the registers hold when a block starts, from how its predecessors end. */
final class BlockEntry {
    /** A use that cannot take a memory operand costs this many times as much from memory. */
    private static final int REGISTER_USE_WEIGHT = 3;

    private final MachineFunction code;
    private final Liveness liveness;
    private final Registers[] exits;

    // Scratch space for surveying a loop, zero in between.
    private final float[] benefit;
    private final int[] deaths;

    BlockEntry(MachineFunction code, Liveness liveness, Registers[] exits) {
        this.code = code;
        this.liveness = liveness;
        this.exits = exits;
        benefit = new float[code.valueCount()];
        deaths = new int[liveness.positionCount() + 1];
    }

    Registers choose(MachineBlock block) {
        if (block.predecessors.isEmpty()) {
            return new Registers(code.registerCount());
        }
        if (block.predecessors.getLast().index < block.index) {
            return merge(block);
        }
        Registers entry = new Registers(code.registerCount());
        for (RegisterFile file : code.files) {
            enterLoop(Objects.requireNonNull(block.loop), file, entry);
        }
        return entry;
    }

    /** Goes on from the most frequent predecessor; the others will be made to match. */
    private Registers merge(MachineBlock block) {
        MachineBlock main = block.predecessors.getFirst();
        for (MachineBlock predecessor : block.predecessors) {
            main = predecessor.frequency >= main.frequency ? predecessor : main;
        }
        Registers before = exits[main.index];
        Registers entry = before.copy();
        for (int register = 0; register < entry.holder.length; register++) {
            if (entry.holder[register] != Registers.FREE) {
                keepIfUseful(block, entry, register);
            }
        }
        if (block.params.length > 0) {
            placeParams(block.params, main.terminator().uses, before, entry);
        }
        return entry;
    }

    private void keepIfUseful(MachineBlock block, Registers entry, int register) {
        int value = entry.holder[register];
        boolean fixed = code.isFixed(value);
        boolean keep =
                fixed
                        ? liveness.distance(value, block.start) < Liveness.LOOP_EXIT
                        : liveness.isLiveIn(value, block);
        for (int i = 0; keep && i < block.predecessors.size(); i++) {
            MachineBlock predecessor = block.predecessors.get(i);
            Registers exit = exits[predecessor.index];
            int there =
                    exit.holder[register] == value ? register : exit.find(value, code.file(value));
            entry.saved[register] &= there < 0 || exit.saved[there];
            keep = !fixed || there == register || predecessor.cold;
        }
        if (!keep) {
            entry.holder[register] = Registers.FREE;
        }
    }

    /** Gives each parameter its argument's register if that is free, then others while any last. */
    private void placeParams(int[] params, int[] args, Registers before, Registers entry) {
        boolean[] placed = new boolean[params.length];
        for (int i = 0; i < params.length; i++) {
            int register = before.find(args[i], code.file(params[i]));
            placed[i] = register >= 0 && entry.holder[register] == Registers.FREE;
            if (placed[i]) {
                entry.put(register, params[i], false);
            }
        }
        for (int i = 0; i < params.length; i++) {
            RegisterFile file = code.file(params[i]);
            boolean spilled = !code.isFixed(args[i]) && before.find(args[i], file) < 0;
            int register = placed[i] || spilled ? -1 : entry.findFree(file, -1);
            if (register >= 0) {
                entry.put(register, params[i], false);
            }
        }
    }

    /**
     * Fills one file for a loop: first its parameters, then as many of the values that it only
     * reads as will never have to make room, then those that just pass through.
     */
    private void enterLoop(MachineBlock.Loop loop, RegisterFile file, Registers entry) {
        MachineBlock header = loop.header;
        MachineBlock preheader = header.predecessors.getFirst();
        Registers before = exits[preheader.index];
        IntList invariants = new IntList();
        int spare = file.registers.length - survey(loop, file, invariants);
        if (invariants.size() > spare) {
            spare--; // for those that are loaded when they are needed
        }
        int[] ranked = rankByBenefit(invariants);
        int[] kept = Arrays.copyOf(ranked, Math.clamp(spare, 0, ranked.length));
        for (int value : kept) {
            int register = before.find(value, file);
            if (register >= 0) {
                entry.put(register, value, before.saved[register]);
            }
        }
        int room = spare - kept.length;
        for (int register = file.first; register < file.end() && room > 0; register++) {
            int value = before.holder[register];
            if (entry.holder[register] == Registers.FREE
                    && value != Registers.FREE
                    && liveness.isLiveIn(value, header)) {
                entry.put(register, value, before.saved[register]);
                room--;
            }
        }
        for (int index : paramsToKeep(header, file, Math.min(spare, 0))) {
            int preferred = before.find(preheader.terminator().uses[index], file);
            entry.put(entry.findFree(file, preferred), header.params[index], false);
        }
        for (int value : kept) {
            if (before.find(value, file) < 0) {
                entry.put(entry.findFree(file, -1), value, true);
            }
        }
    }

    /**
     * The indices of a file's parameters, less those used last if the loop is short of registers.
     */
    private int[] paramsToKeep(MachineBlock header, RegisterFile file, int spare) {
        long[] order = new long[header.params.length];
        int count = 0;
        for (int i = 0; i < order.length; i++) {
            if (code.file(header.params[i]) == file) {
                order[count++] = (long) liveness.distance(header.params[i], header.start) << 32 | i;
            }
        }
        Arrays.sort(order, 0, count);
        int wanted = Math.max(count + spare, Math.min(count, file.registers.length) / 2);
        return lowWords(order, Math.min(wanted, file.registers.length));
    }

    private int[] rankByBenefit(IntList values) {
        long[] order = new long[values.size()];
        for (int i = 0; i < order.length; i++) {
            int value = values.get(i);
            order[i] = (long) ~Float.floatToRawIntBits(benefit[value]) << 32 | value;
            benefit[value] = 0;
        }
        Arrays.sort(order);
        return lowWords(order, order.length);
    }

    private static int[] lowWords(long[] keys, int count) {
        int[] words = new int[count];
        for (int i = 0; i < count; i++) {
            words[i] = (int) keys[i];
        }
        return words;
    }

    /**
     * Lists the values from outside that a loop uses, with their benefits.
     *
     * @return the most values of the loop's own that are live at once
     */
    private int survey(MachineBlock.Loop loop, RegisterFile file, IntList invariants) {
        int top = loop.header.start;
        int bottom = loop.last.end;
        int live = 0;
        int most = 0;
        List<MachineBlock> body = code.blocks.subList(loop.header.index, loop.last.index + 1);
        for (MachineBlock block : body) {
            int position = block.start;
            live += births(block.params, file, position, bottom) - takeDeaths(position);
            most = block.cold && block != loop.header ? most : Math.max(most, live);
            for (MachineInst inst : block.insts) {
                position++;
                int before = live;
                int born = births(inst.defs, file, position, bottom);
                live += born - takeDeaths(position);
                if (!block.cold) {
                    most = Math.max(most, inst.writesEarly ? before + born : live);
                    weighUses(inst, block, file, top, invariants);
                }
            }
        }
        deaths[bottom + 1] = 0;
        return most;
    }

    private int births(int[] values, RegisterFile file, int position, int bottom) {
        int count = 0;
        for (int value : values) {
            if (code.file(value) == file) {
                deaths[Math.clamp(liveness.end[value], position + 1, bottom + 1)]++;
                count++;
            }
        }
        return count;
    }

    private int takeDeaths(int position) {
        int count = deaths[position];
        deaths[position] = 0;
        return count;
    }

    private void weighUses(
            MachineInst inst, MachineBlock block, RegisterFile file, int top, IntList invariants) {
        for (int i = 0; i < inst.uses.length && !(inst instanceof Jump); i++) {
            int value = inst.uses[i];
            if (liveness.start[value] < top && code.file(value) == file) {
                if (benefit[value] == 0) {
                    invariants.add(value);
                }
                int weight = (inst.memoryUses >> i & 1) != 0 ? 1 : REGISTER_USE_WEIGHT;
                benefit[value] += Math.max((float) block.frequency * weight, Float.MIN_NORMAL);
            }
        }
    }
}
