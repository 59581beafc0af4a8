package inga.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives every operand a place, in one walk over the blocks. When a file is full it evicts the value
 * that is needed last, as in Braun and Hack's "Register Spilling and Live-Range Splitting for
 * SSA-Form Programs", but it assigns registers in the same walk and mends the edges afterwards.
 */
public final class Allocator {
    /** A value that memory could supply is loaded only if it is needed again within this many. */
    private static final int SOON = 48;

    private final MachineFunction code;
    private final Liveness liveness;
    private final Homes homes;
    private final Registers[] entries;
    private final Registers[] exits;

    /** By value, its register now, or -1. */
    private final int[] registerOf;

    /** By value, the register that it last had, or that would save a copy; or -1. */
    private final int[] preferred;

    /** By value, a block parameter that it is passed to, or -1. */
    private final int[] passedTo;

    /** By register, the position of the last instruction that could not spare it. */
    private final int[] busyAt;

    private Registers now;
    private MachineBlock block;
    private List<MachineInst> out = new ArrayList<>();
    private int position;

    private Allocator(MachineFunction code) {
        this.code = code;
        liveness = new Liveness(code);
        homes = new Homes(code, liveness);
        entries = new Registers[code.blocks.size()];
        exits = new Registers[code.blocks.size()];
        registerOf = new int[code.valueCount()];
        Arrays.fill(registerOf, -1);
        preferred = registerOf.clone();
        passedTo = registerOf.clone();
        busyAt = new int[code.registerCount()];
        now = new Registers(code.registerCount());
        block = code.blocks.getFirst();
    }

    /** Fills in the places of all operands, and adds the copies that they need. */
    public static void run(MachineFunction code) {
        Allocator allocator = new Allocator(code);
        allocator.findHints();
        BlockEntry entry = new BlockEntry(code, allocator.liveness, allocator.exits);
        for (MachineBlock block : code.blocks) {
            allocator.allocate(block, entry.choose(block));
        }
        new EdgeCopies(
                        code,
                        allocator.liveness,
                        allocator.homes,
                        allocator.entries,
                        allocator.exits)
                .insert();
    }

    private void findHints() {
        for (MachineBlock from : code.blocks) {
            if (from.terminator() instanceof Jump jump) {
                for (int i = 0; i < jump.uses.length; i++) {
                    passedTo[jump.uses[i]] = from.successors.getFirst().params[i];
                }
            }
        }
    }

    private void allocate(MachineBlock next, Registers entry) {
        for (int value : now.holder) {
            if (value != Registers.FREE) {
                registerOf[value] = -1;
            }
        }
        block = next;
        position = block.start;
        entries[block.index] = entry;
        now = entry.copy();
        for (int register = 0; register < now.holder.length; register++) {
            if (now.holder[register] != Registers.FREE) {
                assign(register, now.holder[register], now.saved[register]);
            }
        }
        block.paramAt = new Location[block.params.length];
        for (int i = 0; i < block.params.length; i++) {
            block.paramAt[i] = place(block.params[i]);
            releaseIfDone(block.params[i]);
        }
        out = new ArrayList<>(block.insts.size() + 8);
        for (MachineInst inst : block.insts) {
            position++;
            if (inst instanceof Jump jump) {
                pass(jump);
            } else {
                allocate(inst);
            }
            out.add(inst);
        }
        block.insts = out;
        exits[block.index] = now;
    }

    private void pass(Jump jump) {
        int[] params = block.successors.getFirst().params;
        for (int i = 0; i < params.length; i++) {
            jump.useAt[i] = place(jump.uses[i]);
            if (preferred[params[i]] < 0) {
                preferred[params[i]] = registerOf[jump.uses[i]];
            }
        }
    }

    private void allocate(MachineInst inst) {
        int[] uses = inst.uses;
        for (int value : uses) {
            if (registerOf[value] >= 0) {
                busyAt[registerOf[value]] = position;
            }
        }
        int inMemory = chooseMemoryUse(inst);
        int tied = inst.tiedUses == 0 ? -1 : chooseTiedUse(inst, inMemory);
        for (int i = 0; i < uses.length; i++) {
            if (i != inMemory && i != tied && registerOf[uses[i]] < 0) {
                int register = take(uses[i], preferred[uses[i]]);
                copy(uses[i], register);
                assign(register, uses[i], true);
            }
        }
        for (int i = 0; i < uses.length; i++) {
            inst.useAt[i] = place(uses[i]);
        }
        int result = tied < 0 ? -1 : tie(inst, tied);
        if (!inst.writesEarly) {
            releaseUses(inst);
        }
        for (int i = 0; i < inst.defs.length; i++) {
            int value = inst.defs[i];
            assign(i == 0 && result >= 0 ? result : take(value, hint(value)), value, false);
            inst.defAt[i] = place(value);
        }
        if (inst.writesEarly) {
            releaseUses(inst);
        }
        for (int value : inst.defs) {
            releaseIfDone(value);
        }
    }

    /** The use to leave in memory, or -1. */
    private int chooseMemoryUse(MachineInst inst) {
        int best = -1;
        int furthest = -1;
        for (int i = 0; i < inst.uses.length; i++) {
            int value = inst.uses[i];
            if ((inst.memoryUses >> i & 1) != 0 && registerOf[value] < 0 && usedOnce(inst, i)) {
                int distance = liveness.distance(value, position);
                if (distance > furthest && (distance > SOON || !hasRoom(code.file(value)))) {
                    best = i;
                    furthest = distance;
                }
            }
        }
        return best;
    }

    private static boolean usedOnce(MachineInst inst, int index) {
        for (int i = 0; i < inst.uses.length; i++) {
            if (i != index && inst.uses[i] == inst.uses[index]) {
                return false;
            }
        }
        return true;
    }

    /** Whether a load would leave a register for the result. */
    private boolean hasRoom(RegisterFile file) {
        int free = 0;
        for (int register = file.first; register < file.end() && free < 2; register++) {
            free += now.holder[register] == Registers.FREE ? 1 : 0;
        }
        return free == 2;
    }

    /** Best is a register that is finished with; next, a value that must be loaded anyway. */
    private int chooseTiedUse(MachineInst inst, int inMemory) {
        int best = -1;
        int bestScore = -1;
        for (int i = 0; i < inst.uses.length; i++) {
            if ((inst.tiedUses >> i & 1) != 0 && i != inMemory) {
                int register = registerOf[inst.uses[i]];
                int score = register < 0 ? 1 : 0;
                if (register >= 0 && isDone(inst.uses[i])) {
                    score = register == hint(inst.defs[0]) ? 3 : 2;
                }
                if (score > bestScore) {
                    best = i;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    /** Puts a use in a register that the result may overwrite, and gives that register. */
    private int tie(MachineInst inst, int index) {
        int value = inst.uses[index];
        int register = registerOf[value];
        if (register >= 0 && isDone(value)) {
            release(value);
            return register;
        }
        register = take(value, hint(inst.defs[0]));
        copy(value, register);
        inst.useAt[index] = code.file(value).register(register);
        return register;
    }

    private int hint(int value) {
        int param = passedTo[value];
        if (param < 0) {
            return -1;
        }
        MachineBlock target = liveness.definingBlock(param);
        if (target.index <= block.index) {
            return entries[target.index].find(param, code.file(param));
        }
        // A value often reaches the end of a loop by way of the end of an if.
        int onward = passedTo[param];
        return preferred[param] < 0 && onward >= 0 ? preferred[onward] : preferred[param];
    }

    /** Finds or frees a register of a value's file, for the instruction at hand. */
    private int take(int value, int wanted) {
        RegisterFile file = code.file(value);
        int register = now.findFree(file, wanted);
        if (register < 0) {
            register = chooseVictim(file);
            int victim = now.holder[register];
            if (!now.saved[register]) {
                out.add(homes.spill(victim, file.register(register), block));
            }
            release(victim);
        }
        busyAt[register] = position;
        return register;
    }

    private int chooseVictim(RegisterFile file) {
        int victim = -1;
        long furthest = -1;
        for (int register = file.first; register < file.end(); register++) {
            if (busyAt[register] != position) {
                long distance = liveness.distance(now.holder[register], position);
                // A saved value needs no store, and can often be a memory operand.
                distance = now.saved[register] ? 3 * distance + 8 : distance;
                if (distance > furthest) {
                    victim = register;
                    furthest = distance;
                }
            }
        }
        if (victim < 0) {
            throw new IllegalStateException("an instruction needs too many " + file.name());
        }
        return victim;
    }

    private void copy(int value, int register) {
        out.add(new Copy(place(value), code.file(value).register(register), -1));
    }

    private Location place(int value) {
        int register = registerOf[value];
        return register >= 0 ? code.file(value).register(register) : homes.of(value);
    }

    private void assign(int register, int value, boolean saved) {
        now.put(register, value, saved);
        registerOf[value] = register;
        preferred[value] = register;
        busyAt[register] = position;
    }

    private boolean isDone(int value) {
        if (!code.isFixed(value)) {
            return !liveness.isLiveAfter(value, position);
        }
        // What a loop started with, it keeps; any other fixed value is cheap to fetch again.
        boolean wanted =
                block.loop != null
                        && entries[block.loop.header.index].holder[registerOf[value]] == value;
        return !wanted && liveness.distance(value, position) > SOON;
    }

    private void releaseUses(MachineInst inst) {
        for (int value : inst.uses) {
            releaseIfDone(value);
        }
    }

    private void releaseIfDone(int value) {
        if (registerOf[value] >= 0 && isDone(value)) {
            release(value);
        }
    }

    private void release(int value) {
        now.holder[registerOf[value]] = Registers.FREE;
        registerOf[value] = -1;
    }
}
