package inga.machine;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Proves an allocation, trusting nothing of the allocator's: it follows which values each register
 * and slot holds on all paths, and checks that every operand finds its value where it looks.
 */
public final class AllocationChecker {
    /**
     * By block, the values that each place is known to hold on entry. The sets are never edited.
     */
    private final List<@Nullable Map<Long, Set<Integer>>> entries = new ArrayList<>();

    private final TreeSet<Integer> pending = new TreeSet<>();

    private AllocationChecker() {}

    /** Throws an {@link IllegalStateException} at the first fault. */
    public static void check(MachineFunction code) {
        AllocationChecker checker = new AllocationChecker();
        Map<Long, Set<Integer>> fixed = new HashMap<>();
        for (int value = 0; value < code.valueCount(); value++) {
            Location home = code.fixedAt(value);
            if (home != null) {
                fixed.put(home.key(), with(held(fixed, home), value));
            }
        }
        for (int i = 0; i < code.blocks.size(); i++) {
            checker.entries.add(null);
        }
        checker.reach(code.blocks.getFirst(), fixed);
        while (!checker.pending.isEmpty()) {
            checker.visit(code.blocks.get(checker.pending.removeFirst()));
        }
    }

    private void visit(MachineBlock block) {
        Map<Long, Set<Integer>> state = new HashMap<>(entries.get(block.index));
        for (MachineInst inst : block.insts) {
            if (inst instanceof Copy copy) {
                require(copy.from.isRegister() || copy.to.isRegister(), block, "two-memory copy");
                state.put(copy.to.key(), held(state, copy.from));
            } else if (inst instanceof Jump jump) {
                pass(jump, block, state);
            } else {
                checkOperands(inst, block, state);
                for (int i = 0; i < inst.defs.length; i++) {
                    state.put(inst.defAt[i].key(), Set.of(inst.defs[i]));
                }
            }
        }
        for (MachineBlock successor : block.successors) {
            reach(successor, state);
        }
    }

    private void checkOperands(
            MachineInst inst, MachineBlock block, Map<Long, Set<Integer>> state) {
        int inMemory = 0;
        boolean tied = inst.tiedUses == 0;
        for (int i = 0; i < inst.uses.length; i++) {
            Location place = inst.useAt[i];
            requireHeld(state, place, inst.uses[i], block);
            inMemory |= place.isRegister() ? 0 : 1 << i;
            for (int k = 0; k < inst.defs.length; k++) {
                boolean shared = inst.defAt[k].key() == place.key();
                boolean isTie = shared && k == 0 && (inst.tiedUses >> i & 1) != 0;
                tied |= isTie;
                require(!shared || isTie || !inst.writesEarly, block, "an operand is overwritten");
            }
        }
        require(tied, block, "no operand is tied to the result");
        require(
                Integer.bitCount(inMemory) <= 1 && (inMemory & ~inst.memoryUses) == 0,
                block,
                "an operand must be in a register");
        Set<Long> written = new HashSet<>();
        for (Location place : inst.defAt) {
            require(place.isRegister() && written.add(place.key()), block, "a bad result place");
        }
    }

    /** Renames the arguments to the parameters, whose older copies are stale from here on. */
    private void pass(Jump jump, MachineBlock block, Map<Long, Set<Integer>> state) {
        MachineBlock target = block.successors.getFirst();
        Set<Integer> params = new HashSet<>();
        for (int i = 0; i < jump.uses.length; i++) {
            requireHeld(state, target.paramAt[i], jump.uses[i], block);
            params.add(target.params[i]);
        }
        if (!params.isEmpty()) {
            state.replaceAll((_, values) -> without(values, params));
        }
        for (int i = 0; i < jump.uses.length; i++) {
            Location place = target.paramAt[i];
            state.put(place.key(), with(held(state, place), target.params[i]));
        }
    }

    /**
     * Keeps what all paths so far agree on. A value is not defined on the path that first reaches
     * its block, so no copy of it from an earlier turn of a loop survives to be mistaken for it.
     */
    private void reach(MachineBlock block, Map<Long, Set<Integer>> state) {
        Map<Long, Set<Integer>> known = entries.get(block.index);
        Map<Long, Set<Integer>> agreed = new HashMap<>(known == null ? state : known);
        if (known != null) {
            agreed.replaceAll((key, values) -> common(values, state.getOrDefault(key, Set.of())));
        }
        agreed.values().removeIf(Set::isEmpty);
        if (!agreed.equals(known)) {
            entries.set(block.index, agreed);
            pending.add(block.index);
        }
    }

    private static Set<Integer> held(Map<Long, Set<Integer>> state, Location place) {
        return state.getOrDefault(place.key(), Set.of());
    }

    private static Set<Integer> with(Set<Integer> values, int value) {
        Set<Integer> more = new HashSet<>(values);
        more.add(value);
        return more;
    }

    private static Set<Integer> without(Set<Integer> values, Set<Integer> dropped) {
        Set<Integer> fewer = new HashSet<>(values);
        return fewer.removeIf(dropped::contains) ? fewer : values;
    }

    private static Set<Integer> common(Set<Integer> values, Set<Integer> others) {
        Set<Integer> fewer = new HashSet<>(values);
        return fewer.retainAll(others) ? fewer : values;
    }

    private static void requireHeld(
            Map<Long, Set<Integer>> state, Location place, int value, MachineBlock block) {
        if (!held(state, place).contains(value)) {
            require(false, block, place + " holds " + held(state, place) + ", not " + value);
        }
    }

    private static void require(boolean holds, MachineBlock block, String fault) {
        if (!holds) {
            throw new IllegalStateException(
                    "bad allocation in block " + block.index + ": " + fault);
        }
    }
}
