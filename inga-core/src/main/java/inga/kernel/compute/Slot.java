package inga.kernel.compute;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

/**
 * An array of scalars in shared memory. The high words of 64-bit values lie apart from the low
 * ones, so that neighbouring indices are always neighbouring words.
 */
final class Slot {
    private final Memory low;
    private @Nullable Memory high;

    Slot(String name, int length) {
        low = Memory.shared(name, length);
    }

    Value load(Builder b, Type type, Value index) {
        if (type == ScalarType.BOOL) {
            return b.op(Op.INE, load(b, ScalarType.I32, index), Constant.i32(0));
        }
        if (type.scalar().bits() != Long.SIZE) {
            return b.load(type, b.memory(low), index, Constant.TRUE);
        }
        return b.op(
                Op.PACK_64,
                type,
                b.load(ScalarType.I32, b.memory(low), index, Constant.TRUE),
                b.load(ScalarType.I32, b.memory(high()), index, Constant.TRUE));
    }

    void store(Builder b, Value index, Value value) {
        if (value.type() == ScalarType.BOOL) {
            store(b, index, b.op(Op.SELECT, value, Constant.i32(1), Constant.i32(0)));
            return;
        }
        if (value.type().scalar().bits() != Long.SIZE) {
            b.store(b.memory(low), index, Constant.TRUE, value);
            return;
        }
        b.store(b.memory(low), index, Constant.TRUE, b.op(Op.LOW_WORD, ScalarType.I32, value));
        b.store(b.memory(high()), index, Constant.TRUE, b.op(Op.HIGH_WORD, ScalarType.I32, value));
    }

    private Memory high() {
        if (high == null) {
            high = Memory.shared(low.name() + "_high", low.words());
        }
        return high;
    }
}
