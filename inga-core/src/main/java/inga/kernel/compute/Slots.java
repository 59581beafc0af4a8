package inga.kernel.compute;

import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Gives a {@link Slot} to each value that invocations keep from one region to another, by a linear
 * scan. A value that a jump carries gets the slot of its receiver if it can, which saves the copy,
 * and often a whole pass over the chunks.
 */
final class Slots {
    private static final class Entry {
        final Slot slot;

        /** The position of the last use of what it holds. */
        int busyUntil;

        /** Up to here it is kept for the values that are on their way to a loop's parameter. */
        int reservedUntil;

        Entry(Slot slot) {
            this.slot = slot;
        }
    }

    private record Release(Entry entry, @Nullable Release next) {}

    private final Skeleton skeleton;
    private final Crossings crossings;
    private final int length;
    private final Deque<Entry> free = new ArrayDeque<>();
    private int count;

    // By id.
    private final @Nullable Entry[] assigned;
    private final @Nullable Param[] receiver;

    /** By position, the entries that may be free from there on. */
    private final @Nullable Release[] releases;

    private int released;

    /** Assigns slots of a length, which is the number of lanes in all chunks. */
    Slots(Function invocation, Skeleton skeleton, Crossings crossings, int length) {
        this.skeleton = skeleton;
        this.crossings = crossings;
        this.length = length;
        assigned = new Entry[invocation.valueCount()];
        receiver = new Param[invocation.valueCount()];
        releases = new Release[skeleton.insts().size()];
        for (Inst inst : skeleton.insts()) {
            noteReceivers(inst);
        }
        for (Inst inst : skeleton.insts()) {
            assignAt(inst);
        }
    }

    int count() {
        return count;
    }

    @Nullable Slot of(Value value) {
        Entry entry = entry(value);
        return entry == null ? null : entry.slot;
    }

    private @Nullable Entry entry(Value value) {
        return value instanceof Definition definition ? assigned[definition.id()] : null;
    }

    private void noteReceivers(Inst jump) {
        if ((jump.op() == Op.EXIT || jump.op() == Op.REPEAT) && skeleton.isOuter(jump.target())) {
            Construct target = jump.target();
            List<Param> receivers = jump.op() == Op.EXIT ? target.results() : target.params();
            for (int i = 0; i < receivers.size(); i++) {
                // A repeat comes after the exits of its loop, and runs more often.
                if (jump.arg(i) instanceof Definition value) {
                    receiver[value.id()] = receivers.get(i);
                }
            }
        }
    }

    /** Assigns the values that come into being at an instruction. */
    private void assignAt(Inst inst) {
        int at = skeleton.position(inst);
        assign(inst, at, List.of());
        if (inst instanceof Construct loop) {
            for (Param param : loop.params()) {
                assign(param, at, List.of(loop));
            }
        }
        Construct owner = inst.block().owner();
        if (owner != null && skeleton.last(owner) == at) {
            for (Param result : owner.results()) {
                assign(result, at, owner.exits());
            }
        }
    }

    private void assign(Definition value, int at, List<Inst> senders) {
        if (!crossings.needsSlot(value)) {
            return;
        }
        Entry entry = preferred(value, at, senders);
        if (entry == null) {
            entry = anyFree(at);
        }
        assigned[value.id()] = entry;
        entry.busyUntil = crossings.lastUse(value);
        int until = entry.busyUntil;
        if (value instanceof Param param && param.isLoopParam()) {
            until = skeleton.position(param.block().terminator());
        }
        if (until > entry.reservedUntil) {
            entry.reservedUntil = until;
            releases[until] = new Release(entry, releases[until]);
        }
    }

    /** The slot that a value will go to, or else one that it comes from, if it is not in use. */
    private @Nullable Entry preferred(Definition value, int at, List<Inst> senders) {
        List<Value> related = new ArrayList<>();
        Param next = receiver[value.id()];
        while (next != null && !next.isLoopParam()) {
            next = receiver[next.id()];
        }
        if (next != null) {
            related.add(next);
        }
        for (Inst sender : senders) {
            related.add(sender.arg(((Param) value).index()));
        }
        for (Value other : related) {
            Entry entry = entry(other);
            if (entry != null && entry.busyUntil <= at) {
                return entry;
            }
        }
        return null;
    }

    private Entry anyFree(int at) {
        for (; released <= at; released++) {
            for (Release each = releases[released]; each != null; each = each.next()) {
                free.push(each.entry());
            }
        }
        while (!free.isEmpty()) {
            Entry entry = free.pop();
            if (entry.reservedUntil <= at) {
                return entry;
            }
        }
        return new Entry(new Slot("kept" + count++, length));
    }
}
