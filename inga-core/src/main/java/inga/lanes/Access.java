package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.lanes.LinearForms.Extent;
import inga.types.ScalarType;
import inga.types.Type;

/** A few words that each lane touches, at one index plus a constant for each. */
final class Access {
    static final int MAX_WORDS = 4;

    final Inst memory;
    final Spread index;
    final int[] addends;
    final Spread guard;
    final Spread active;

    /** Whether this is to one word of a local, which is then in range for inactive lanes too. */
    final boolean isPrivate;

    Access(
            Inst memory,
            Spread index,
            int[] addends,
            Spread guard,
            Spread active,
            boolean isPrivate) {
        this.memory = memory;
        this.index = index;
        this.addends = addends;
        this.guard = guard;
        this.active = active;
        this.isPrivate = isPrivate;
    }

    /**
     * Whether a constant may be added in the 64-bit address rather than the 32-bit index. The rest
     * of an index that is in range then fits a signed {@code int}, by {@code Memory.MAX_WORDS}.
     */
    static boolean fitsAddress(long words) {
        return words > -0x4000 && words < 1 << 27;
    }

    Access onlyWhere(Spreads spreads, Spread condition) {
        return new Access(memory, index, addends, spreads.and(guard, condition), active, isPrivate);
    }

    Access withIndex(Spread other) {
        return new Access(memory, other, addends, guard, active, isPrivate);
    }

    /** Whether the memory is this thread's own, and so has a spare word at its end. */
    boolean isInFrame() {
        return memory.memory().kind() == Memory.Kind.SHARED;
    }

    Extent addendExtent() {
        return Extent.of(addends, 0, addends.length);
    }

    Extent laneExtent(Spreads spreads, int part) {
        return Extent.of(index.offsets(), part * spreads.width, (part + 1) * spreads.width);
    }

    /** Whether the scalar form of the index counts up by one from lane to lane. */
    boolean isContiguous(Spreads spreads) {
        for (int lane = 0; lane < spreads.lanes; lane++) {
            int first = lane & -spreads.width;
            if (index.offsets()[lane] - index.offsets()[first] != lane - first) {
                return false;
            }
        }
        return true;
    }

    /** The lanes that touch memory. */
    Spread mask(Spreads spreads) {
        return spreads.and(guard, active);
    }

    /** Builds an access at a part's base plus a lane's offset plus a small constant. */
    Value at(Spreads spreads, Op op, Type type, int part, int offset, int addend, Value... rest) {
        return fitsAddress(offset)
                ? at(spreads, op, type, index.base(part), offset + addend, rest)
                : at(spreads, op, type, spreads.plus(index.base(part), offset), addend, rest);
    }

    /** Builds an access at a scalar index plus some words. */
    Value at(Spreads spreads, Op op, Type type, Value base, int words, Value... rest) {
        Builder b = spreads.b;
        Value[] args = new Value[2 + rest.length];
        args[0] = memory;
        args[1] = b.op(Op.S_RESIZE, ScalarType.I64, base);
        System.arraycopy(rest, 0, args, 2, rest.length);
        return b.emit(op, type, words, null, args);
    }

    /** The index of an access that has only a constant place. */
    static Value noIndex() {
        return Constant.zero(ScalarType.I64);
    }
}
