package inga.runtime;

import org.jspecify.annotations.Nullable;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The buffers of one run, in a form that every worker can reach and that stays valid. */
final class Buffers implements AutoCloseable {
    /** Never started: a segment that it may not access is confined to another thread. */
    private static final Thread STRANGER = Daemons.create("inga-stranger", new Watchdog());

    private final Executable executable;
    private final MemorySegment[] given;
    private final MemorySegment[] used;
    private final MemorySegment[] held;
    private @Nullable Arena copies;

    Buffers(Executable executable, MemorySegment[] given) {
        if (given.length < executable.slots()) {
            throw new IllegalArgumentException(
                    "the kernel takes " + executable.slots() + " buffers, not " + given.length);
        }
        this.executable = executable;
        this.given = given.clone();
        for (int slot = 0; slot < given.length; slot++) {
            check(slot);
        }
        held = executable instanceof Compiled ? Native.pad(closable()) : new MemorySegment[0];
        used = this.given.clone();
        for (int slot = 0; slot < used.length; slot++) {
            if (used[slot].equals(given[slot]) && !isReachable(used[slot])) {
                copy(slot);
            }
        }
    }

    /** By slot. */
    MemorySegment[] segments() {
        return used;
    }

    /** A segment of each arena that another thread could close, for {@link Native#call}. */
    MemorySegment[] held() {
        return held;
    }

    /** Gives back what the kernel wrote to copies. */
    @Override
    public void close() {
        if (copies != null) {
            try {
                for (int slot = 0; slot < used.length; slot++) {
                    if (!used[slot].equals(given[slot]) && executable.writes(slot)) {
                        given[slot].copyFrom(used[slot]);
                    }
                }
            } finally {
                copies.close();
            }
        }
    }

    private void check(int slot) {
        MemorySegment segment = given[slot];
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("the arena of a memory segment is closed");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("a memory segment is confined to another thread");
        }
        if (segment.isReadOnly() && executable.writes(slot)) {
            throw new IllegalArgumentException("the shader writes to a read-only memory segment");
        }
    }

    /**
     * Machine code needs only an address, and the owner of a confined arena cannot close it while
     * it waits for the run. The interpreter's workers obey confinement, and its atomics alignment.
     */
    private boolean isReachable(MemorySegment segment) {
        return segment.isNative()
                && (executable instanceof Compiled
                        || segment.isAccessibleBy(STRANGER) && segment.address() % Long.BYTES == 0);
    }

    /** Copies a buffer together with all that overlap it, so that the copies overlap likewise. */
    @SuppressWarnings("MustBeClosedChecker") // The arena is closed by close().
    private void copy(int slot) {
        List<Integer> group = new ArrayList<>(List.of(slot));
        long start = Long.MAX_VALUE;
        long end = 0;
        for (int i = 0; i < group.size(); i++) {
            MemorySegment member = given[group.get(i)];
            start = Math.min(start, member.address());
            end = Math.max(end, member.address() + member.byteSize());
            for (int other = 0; other < given.length; other++) {
                if (member.asOverlappingSlice(given[other]).isPresent() && !group.contains(other)) {
                    group.add(other);
                }
            }
        }
        if (copies == null) {
            copies = executable instanceof Compiled ? Arena.ofConfined() : Arena.ofShared();
        }
        MemorySegment all = copies.allocate(end - start, Worker.ALIGNMENT);
        for (int member : group) {
            MemorySegment segment = given[member];
            used[member] =
                    all.asSlice(segment.address() - start, segment.byteSize()).copyFrom(segment);
        }
    }

    private MemorySegment[] closable() {
        MemorySegment[] found = new MemorySegment[given.length];
        int count = 0;
        for (MemorySegment segment : given) {
            boolean safe = !segment.isNative() || !segment.isAccessibleBy(STRANGER);
            for (int i = 0; i < count && !safe; i++) {
                safe = found[i].scope().equals(segment.scope());
            }
            if (!safe) {
                found[count++] = segment;
            }
        }
        if (count > Native.MAX_HELD) {
            throw new IllegalArgumentException(
                    "a shader can use memory of at most " + Native.MAX_HELD + " arenas at once");
        }
        return Arrays.copyOf(found, count);
    }
}
