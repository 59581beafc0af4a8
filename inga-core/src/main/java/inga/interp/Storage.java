package inga.interp;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import inga.ir.Atomic;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Semantics;
import inga.types.ScalarType;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;

/** A worker's view of one memory. An access out of range throws, as its guard was wrong. */
final class Storage {
    /** Apart, so that only kernels with atomics pay for making the handles. */
    private static final class Handles {
        static final VarHandle INT = JAVA_INT.varHandle();
        static final VarHandle LONG = JAVA_LONG.varHandle();
    }

    private final Memory memory;

    /** The bytes from one lane's copy to the next; zero unless the memory is local. */
    private final long laneStride;

    /** All but a buffer. */
    private final int[] words;

    private MemorySegment data;

    Storage(Memory memory, int lanes) {
        this.memory = memory;
        boolean local = memory.kind() == Memory.Kind.LOCAL;
        laneStride = local ? 4L * memory.words() : 0;
        words = new int[Math.multiplyExact(memory.words(), local ? lanes : 1)];
        for (int i = 0; memory.kind() == Memory.Kind.TABLE && i < words.length; i++) {
            words[i] = memory.word(i);
        }
        data = MemorySegment.ofArray(words);
    }

    void bind(MemorySegment[] buffers) {
        if (memory.kind() == Memory.Kind.BUFFER) {
            data = buffers[memory.slot()];
        }
    }

    void clear(int lane) {
        Arrays.fill(words, lane * memory.words(), (lane + 1) * memory.words(), 0);
    }

    /** Where an access of some bytes at an index starts. */
    long address(int lane, long index, int bytes) {
        long offset = index * Math.min(bytes, 4);
        if (offset + bytes > (memory.kind() == Memory.Kind.LOCAL ? laneStride : data.byteSize())) {
            throw new IndexOutOfBoundsException("unguarded access at " + index + " of " + memory);
        }
        return lane * laneStride + offset;
    }

    /** The common case of {@link #load}, for all running lanes. */
    void loadWords(Lanes lanes, int[] index, int[] guard, int[] to) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            if (guard[lane] == 0) {
                to[lane] = 0;
            } else if (memory.kind() == Memory.Kind.BUFFER) {
                to[lane] = data.get(JAVA_INT_UNALIGNED, 4 * Integer.toUnsignedLong(index[lane]));
            } else {
                to[lane] = words[word(lane, index[lane])];
            }
        }
    }

    void storeWords(Lanes lanes, int[] index, int[] guard, int[] from) {
        for (int i = 0; i < lanes.count; i++) {
            int lane = lanes.active[i];
            if (guard[lane] != 0 && memory.kind() == Memory.Kind.BUFFER) {
                data.set(JAVA_INT_UNALIGNED, 4 * Integer.toUnsignedLong(index[lane]), from[lane]);
            } else if (guard[lane] != 0) {
                words[word(lane, index[lane])] = from[lane];
            }
        }
    }

    private int word(int lane, int index) {
        return lane * (int) (laneStride / 4) + Objects.checkIndex(index, memory.words());
    }

    long load(long address, int bytes) {
        return switch (bytes) {
            case 1 -> Byte.toUnsignedLong(data.get(JAVA_BYTE, address));
            case 2 -> Short.toUnsignedLong(data.get(JAVA_SHORT_UNALIGNED, address));
            case 4 -> Integer.toUnsignedLong(data.get(JAVA_INT_UNALIGNED, address));
            default -> data.get(JAVA_LONG_UNALIGNED, address);
        };
    }

    void store(long address, int bytes, long bits) {
        switch (bytes) {
            case 1 -> data.set(JAVA_BYTE, address, (byte) bits);
            case 2 -> data.set(JAVA_SHORT_UNALIGNED, address, (short) bits);
            case 4 -> data.set(JAVA_INT_UNALIGNED, address, (int) bits);
            default -> data.set(JAVA_LONG_UNALIGNED, address, bits);
        }
    }

    /** Gives the old value. The second operand is only that of a compare-and-exchange. */
    long update(Atomic atomic, ScalarType type, long address, int bytes, long first, long second) {
        Op combine = atomic.combine();
        long old;
        long next;
        do {
            old = load(address, bytes);
            if (combine != null) {
                next = Semantics.eval(combine, type, type, old, first, 0);
            } else {
                next = atomic == Atomic.EXCHANGE ? first : old == first ? second : old;
            }
        } while (!replace(address, bytes, old, next));
        return old;
    }

    private boolean replace(long address, int bytes, long old, long next) {
        if (memory.kind() != Memory.Kind.BUFFER) {
            store(address, bytes, next);
            return true;
        }
        return bytes == 8
                ? Handles.LONG.compareAndSet(data, address, old, next)
                : Handles.INT.compareAndSet(data, address, (int) old, (int) next);
    }
}
