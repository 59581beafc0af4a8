package inga.machine;

import java.util.ArrayList;
import java.util.List;

/** Ends an allocation: makes each jump's registers match its target's, and places the spills. */
final class EdgeCopies {
    private final MachineFunction code;
    private final Liveness liveness;
    private final Homes homes;
    private final Registers[] entries;
    private final Registers[] exits;

    EdgeCopies(
            MachineFunction code,
            Liveness liveness,
            Homes homes,
            Registers[] entries,
            Registers[] exits) {
        this.code = code;
        this.liveness = liveness;
        this.homes = homes;
        this.entries = entries;
        this.exits = exits;
    }

    void insert() {
        List<List<Copy>> edges = new ArrayList<>();
        for (MachineBlock block : code.blocks) {
            edges.add(block.terminator() instanceof Jump jump ? copies(block, jump) : List.of());
        }
        homes.assignSlots();
        ParallelCopy parallel = new ParallelCopy(code);
        for (MachineBlock block : code.blocks) {
            List<MachineInst> out = new ArrayList<>(block.insts.size() + 4);
            storeDefined(block.params, block.paramAt, out);
            for (MachineInst inst : block.insts.subList(0, block.insts.size() - 1)) {
                if (isNeeded(inst)) {
                    out.add(inst);
                    storeDefined(inst.defs, inst.defAt, out);
                }
            }
            List<Copy> needed = new ArrayList<>();
            for (Copy copy : edges.get(block.index)) {
                if (isNeeded(copy) && copy.from.key() != copy.to.key()) {
                    needed.add(copy);
                }
            }
            if (!needed.isEmpty()) {
                Registers entry = entries[block.successors.getFirst().index];
                parallel.sequence(needed, exits[block.index], entry, out);
            }
            out.add(block.terminator());
            block.insts = out;
        }
    }

    private boolean isNeeded(MachineInst inst) {
        return !(inst instanceof Copy copy)
                || copy.spilled < 0
                || !homes.isStoredWhenDefined(copy.spilled);
    }

    private void storeDefined(int[] values, Location[] places, List<MachineInst> out) {
        for (int i = 0; i < values.length; i++) {
            if (homes.isStoredWhenDefined(values[i])) {
                out.add(new Copy(places[i], homes.of(values[i]), -1));
            }
        }
    }

    /** What must happen, all at once, on the way through a jump. */
    private List<Copy> copies(MachineBlock block, Jump jump) {
        MachineBlock target = block.successors.getFirst();
        Registers exit = exits[block.index];
        Registers entry = entries[target.index];
        List<Copy> copies = new ArrayList<>();
        for (int i = 0; i < jump.uses.length; i++) {
            copies.add(new Copy(jump.useAt[i], target.paramAt[i], -1));
        }
        for (RegisterFile file : code.files) {
            for (int register = file.first; register < file.end(); register++) {
                int wanted = entry.holder[register];
                int held = exit.holder[register];
                if (wanted != held
                        && wanted != Registers.FREE
                        && liveness.start[wanted] != target.start) {
                    int source = exit.find(wanted, file);
                    Location from = source < 0 ? homes.of(wanted) : file.register(source);
                    copies.add(new Copy(from, file.register(register), -1));
                }
                if (wanted != held
                        && held != Registers.FREE
                        && !exit.saved[register]
                        && liveness.isLiveIn(held, target)
                        && entry.find(held, file) < 0) {
                    copies.add(homes.spill(held, file.register(register), block));
                }
            }
        }
        return copies;
    }
}
