package inga.machine;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns copies that happen all at once into a sequence with no copy from memory to memory. */
final class ParallelCopy {
    private final MachineFunction code;

    /** For each file, a slot to break a cycle with and one to borrow a register with. */
    private final @Nullable Location[] spareSlots;

    ParallelCopy(MachineFunction code) {
        this.code = code;
        spareSlots = new Location[2 * code.files.size()];
    }

    /** Appends the sequence. It may use the registers that are free both before and after. */
    void sequence(List<Copy> copies, Registers before, Registers after, List<MachineInst> out) {
        Map<Long, Copy> pending = new LinkedHashMap<>();
        Map<Long, Integer> readers = new HashMap<>();
        for (Copy copy : copies) {
            pending.put(copy.to.key(), copy);
            readers.put(copy.from.key(), readers.getOrDefault(copy.from.key(), 0) + 1);
        }
        Deque<Copy> ready = new ArrayDeque<>();
        for (Copy copy : copies) {
            if (!readers.containsKey(copy.to.key())) {
                ready.add(copy);
            }
        }
        while (!ready.isEmpty()) {
            Copy copy = ready.remove();
            move(copy.from, copy.to, unused(copy.to.file(), before, after, 0), out);
            pending.remove(copy.to.key());
            long source = copy.from.key();
            int left = Objects.requireNonNull(readers.get(source)) - 1;
            readers.put(source, left);
            if (left == 0 && pending.containsKey(source)) {
                ready.add(pending.get(source));
            }
        }
        while (!pending.isEmpty()) {
            rotate(pending, before, after, out);
        }
    }

    /** Carries out one of the cycles that are all that is left. */
    private void rotate(
            Map<Long, Copy> pending, Registers before, Registers after, List<MachineInst> out) {
        Copy copy = pending.values().iterator().next();
        Location first = copy.to;
        RegisterFile file = first.file();
        Location aside = unused(file, before, after, 0);
        aside = aside != null ? aside : spareSlot(file, 0);
        Location temporary = unused(file, before, after, 1);
        move(first, aside, temporary, out);
        for (; copy != null; copy = pending.get(copy.from.key())) {
            pending.remove(copy.to.key());
            move(copy.from.key() == first.key() ? aside : copy.from, copy.to, temporary, out);
        }
    }

    private void move(
            Location from, Location to, @Nullable Location temporary, List<MachineInst> out) {
        if (from.isRegister() || to.isRegister()) {
            out.add(new Copy(from, to, -1));
        } else if (temporary != null) {
            out.add(new Copy(from, temporary, -1));
            out.add(new Copy(temporary, to, -1));
        } else {
            Location borrowed = to.file().registers[0];
            Location slot = spareSlot(to.file(), 1);
            out.add(new Copy(borrowed, slot, -1));
            move(from, to, borrowed, out);
            out.add(new Copy(slot, borrowed, -1));
        }
    }

    private static @Nullable Location unused(
            RegisterFile file, Registers before, Registers after, int skip) {
        int found = 0;
        for (int register = file.first; register < file.end(); register++) {
            if (before.holder[register] == Registers.FREE
                    && after.holder[register] == Registers.FREE
                    && found++ == skip) {
                return file.register(register);
            }
        }
        return null;
    }

    private Location spareSlot(RegisterFile file, int which) {
        Location slot = spareSlots[2 * file.index() + which];
        if (slot == null) {
            slot =
                    new Location(
                            Location.Area.FRAME, file, code.reserve(file.bytes(), file.bytes()));
            spareSlots[2 * file.index() + which] = slot;
        }
        return slot;
    }
}
