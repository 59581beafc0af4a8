package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;

/**
 * The state of invocations that have parted from the others around a barrier. Each has a word with
 * the position that it waits for. The workgroup passes all positions in order, so an invocation is
 * active wherever its word is not ahead.
 */
final class Waiting {
    private final Builder b;
    private final Chunks chunks;
    private final Memory positions;

    /** Says, outside the chunk loops, whether any invocation has come by. */
    final class Flag {
        private final Memory word = Memory.shared("flag", 1);

        /** Builds code, for outside the chunk loops, that clears the flag. */
        Flag() {
            chunks.zero(word);
        }

        void raise() {
            b.store(b.memory(word), i32(0), Constant.TRUE, i32(1));
        }

        Value isClear() {
            return b.op(Op.IEQ, b.load(I32, b.memory(word), i32(0), Constant.TRUE), i32(0));
        }
    }

    Waiting(Builder b, Chunks chunks) {
        this.b = b;
        this.chunks = chunks;
        positions = Memory.shared("waiting", chunks.tiling().paddedSize());
    }

    /** Builds code, for outside the chunk loops, that makes all invocations active. */
    void reset() {
        chunks.zero(positions);
    }

    Flag newFlag() {
        return new Flag();
    }

    Value isActiveAt(int position) {
        Value awaited = b.load(I32, b.memory(positions), chunks.position(), Constant.TRUE);
        return b.op(Op.SLE, awaited, i32(position));
    }

    /** Has the running invocations sit out everything before a position. */
    void waitFor(int position) {
        b.store(b.memory(positions), chunks.position(), Constant.TRUE, i32(position));
    }
}
