package inga.lower;

import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Value;
import inga.lower.Resources.Placement;
import inga.types.Layout;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

/**
 * A range of memory that holds a value. As {@link Data} it is a range that nothing writes any more.
 *
 * @param root the variable or block that this is a part of
 * @param offset the constant part of the address, in bytes
 * @param steps the rest of the address
 * @param guard whether all indices on the way here were in range
 */
record Place(
        Type type, Layout layout, Placement root, long offset, @Nullable Step steps, Value guard)
        implements Data {

    /** A dynamic index with its stride in bytes, and those that came before it. */
    record Step(Value index, long stride, @Nullable Step outer) {}

    static Place of(Type type, Placement root, Value guard) {
        return new Place(type, root.layout(), root, root.offset(), null, guard);
    }

    /** All of a memory whose size is known. */
    static Place of(Value memory, Layout layout) {
        Placement root = new Placement(memory, 0, layout, Constant.i32(0));
        return of(layout.type(), root, Constant.TRUE);
    }

    Memory memory() {
        return ((Inst) root.memory()).memory();
    }

    /** A direct part, under a guard that takes the place of this one's. */
    Place part(int index, Value inRange) {
        long start = offset + layout.offset(index);
        return new Place(type.element(index), layout.part(index), root, start, steps, inRange);
    }

    Place part(Value index, Value inRange) {
        Step step = new Step(index, layout.stride(), steps);
        return new Place(type.element(0), layout.part(0), root, offset, step, inRange);
    }
}
