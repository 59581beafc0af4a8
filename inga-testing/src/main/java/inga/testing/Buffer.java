package inga.testing;

import java.lang.foreign.MemorySegment;

/** A script's buffer, with its present contents. */
record Buffer(String name, DataType type, MemorySegment memory) {
    /** How many numbers it holds. */
    long count() {
        return memory.byteSize() / type.stride() * type.slots().size();
    }

    long get(long index) {
        return type.scalar(index).load(memory, type.offset(index));
    }

    void set(long index, long bits) {
        type.scalar(index).store(memory, type.offset(index), bits);
    }
}
