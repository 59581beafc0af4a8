package inga.machine;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;

/** The places in memory of values that are not always in a register, and when they are stored. */
final class Homes {
    /** Bounds the work of checking that values which would share a slot never meet. */
    private static final int MAX_GROUP = 32;

    private final MachineFunction code;
    private final Liveness liveness;
    private final @Nullable Location[] homes;

    /** By value, how often it would be stored if that were done wherever it is evicted. */
    private final double[] evictions;

    /** Values that share a slot, and the span of positions in which the slot is theirs. */
    private static final class Group implements Comparable<Group> {
        final IntList values = new IntList();
        int start;
        int end;
        int offset;

        @Override
        public int compareTo(Group other) {
            return Integer.compare(end, other.end);
        }
    }

    Homes(MachineFunction code, Liveness liveness) {
        this.code = code;
        this.liveness = liveness;
        homes = new Location[code.valueCount()];
        evictions = new double[code.valueCount()];
    }

    /** A value's home. The offset of a spill slot is known only after {@link #assignSlots}. */
    Location of(int value) {
        Location home = code.isFixed(value) ? code.fixedAt(value) : homes[value];
        if (home == null) {
            home = new Location(Location.Area.FRAME, code.file(value), -1);
            homes[value] = home;
        }
        return home;
    }

    /** The store that evicts a value, which is to be dropped if {@link #isStoredWhenDefined}. */
    Copy spill(int value, Location register, MachineBlock block) {
        evictions[value] += Math.max(block.frequency, Double.MIN_NORMAL);
        return new Copy(register, of(value), value);
    }

    /** Whether one store after the definition is no dearer than those at the evictions. */
    boolean isStoredWhenDefined(int value) {
        return evictions[value] > 0 && evictions[value] >= liveness.definingBlock(value).frequency;
    }

    /** Gives out slots, sharing them where lives do not overlap. */
    void assignSlots() {
        @Nullable Group[] groups = formGroups();
        long[] order = new long[homes.length];
        int count = 0;
        for (int value = 0; value < homes.length; value++) {
            Group group = groups[value];
            if (group != null && group.values.get(0) == value) {
                order[count++] = (long) group.start << 32 | value;
            }
        }
        Arrays.sort(order, 0, count);
        List<PriorityQueue<Group>> inUse = new ArrayList<>();
        for (int i = 0; i < code.files.size(); i++) {
            inUse.add(new PriorityQueue<>());
        }
        for (int i = 0; i < count; i++) {
            Group group = Objects.requireNonNull(groups[(int) order[i]]);
            RegisterFile file = code.file((int) order[i]);
            PriorityQueue<Group> queue = inUse.get(file.index());
            group.offset =
                    !queue.isEmpty() && queue.element().end < group.start
                            ? queue.remove().offset
                            : code.reserve(file.bytes(), file.bytes());
            queue.add(group);
            for (int k = 0; k < group.values.size(); k++) {
                of(group.values.get(k)).number = group.offset;
            }
        }
    }

    /** Joins each parameter in memory with its arguments, so that passing them copies nothing. */
    private @Nullable Group[] formGroups() {
        @Nullable Group[] groups = new Group[homes.length];
        for (int value = 0; value < homes.length; value++) {
            if (homes[value] != null) {
                Group group = new Group();
                group.values.add(value);
                group.start = liveness.start[value];
                group.end = liveness.end[value];
                groups[value] = group;
            }
        }
        for (MachineBlock block : code.blocks.reversed()) {
            if (block.terminator() instanceof Jump jump) {
                MachineBlock target = block.successors.getFirst();
                for (int i = 0; i < jump.uses.length; i++) {
                    Group group = groups[target.params[i]];
                    if (group != null && !target.paramAt[i].isRegister()) {
                        group.start = Math.min(group.start, block.end);
                        group.end = Math.max(group.end, block.end);
                        join(group, groups[jump.uses[i]], groups);
                    }
                }
            }
        }
        return groups;
    }

    private void join(Group group, @Nullable Group other, @Nullable Group[] groups) {
        if (other == null || group.values.size() + other.values.size() > MAX_GROUP) {
            return;
        }
        for (int i = 0; i < group.values.size(); i++) {
            for (int k = 0; k < other.values.size(); k++) {
                int a = group.values.get(i);
                int b = other.values.get(k);
                if (liveness.start[a] <= liveness.end[b] && liveness.start[b] <= liveness.end[a]) {
                    return;
                }
            }
        }
        for (int k = 0; k < other.values.size(); k++) {
            group.values.add(other.values.get(k));
            groups[other.values.get(k)] = group;
        }
        group.start = Math.min(group.start, other.start);
        group.end = Math.max(group.end, other.end);
    }
}
