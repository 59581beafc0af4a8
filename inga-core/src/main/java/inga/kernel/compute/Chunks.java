package inga.kernel.compute;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.I32;

import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;

/**
 * Builds loops over the chunks of a workgroup, and the ids of the invocations in them. Where it can
 * be, an id is the sum of a uniform value and a function of the lane alone, because that is the
 * form that back ends turn into plain vector accesses.
 */
final class Chunks {
    private final Builder b;
    private final Tiling tiling;
    private final Value[] group;
    private final Value groupsLeft;
    private final Value[] counters = {i32(0), i32(0), i32(0)};

    /**
     * Takes the place of the workgroup in the dispatch.
     *
     * @param group the ids of the workgroup, or of the first of those that share the lanes
     * @param groupsLeft how many remain to be run in its row, itself included
     */
    Chunks(Builder b, Tiling tiling, Value[] group, Value groupsLeft) {
        this.b = b;
        this.tiling = tiling;
        this.group = group;
        this.groupsLeft = groupsLeft;
    }

    Tiling tiling() {
        return tiling;
    }

    /** Opens the loops, in which all lanes run. */
    void begin() {
        for (int axis = Extent.AXES - 1; axis >= 0; axis--) {
            counters[axis] = Ints.beginCount(b, tiling.count(axis));
        }
    }

    /**
     * Opens a construct in which only the lanes run that hold an invocation and meet a condition.
     */
    Construct select(Value condition) {
        Value runs = condition;
        if (tiling.groups() > 1) {
            Value groups = b.op(Op.UMIN, groupsLeft, i32(tiling.groups()));
            runs = both(runs, b.op(Op.ULT, lane(), Ints.times(b, groups, tiling.size().x())));
        }
        for (int axis = 0; axis < Extent.AXES; axis++) {
            if (tiling.overhangs(axis)) {
                runs = both(runs, b.op(Op.ULT, inBox(axis), i32(tiling.box().along(axis))));
            }
        }
        return runs.equals(Constant.TRUE) ? b.beginScope() : b.beginIf(runs);
    }

    /** Closes what {@link #select} and {@link #begin} opened. */
    void end() {
        b.end();
        for (int axis = 0; axis < Extent.AXES; axis++) {
            Ints.endCount(b, counters[axis]);
        }
    }

    /** The value of an {@code input} instruction. */
    Value input(Inst input) {
        int axis = input.imm();
        boolean mixed = axis == 0 && tiling.groups() > 1;
        int length = tiling.size().along(axis);
        return switch (input.attribute(Builtin.class)) {
            case WORKGROUP_ID ->
                    mixed ? b.op(Op.IADD, group[0], Ints.quotient(b, lane(), length)) : group[axis];
            case GLOBAL_INVOCATION_ID ->
                    Ints.timesPlus(b, group[axis], length, mixed ? lane() : local(axis));
            case LOCAL_INVOCATION_ID -> local(axis);
            case LOCAL_INVOCATION_INDEX -> localIndex();
            case SUBGROUP_ID ->
                    tiling.lanes() == Subgroup.SIZE
                            ? chunk()
                            : Ints.quotient(b, position(), Subgroup.SIZE);
            case SUBGROUP_INVOCATION_ID -> Ints.remainder(b, lane(), Subgroup.SIZE);
            default -> throw new IllegalArgumentException("no input " + input.attribute());
        };
    }

    /** The number of the lane among those of all chunks. */
    Value position() {
        return Ints.timesPlus(b, chunk(), tiling.lanes(), lane());
    }

    /** Builds code, for outside the chunk loops, that zeroes a shared memory. */
    void zero(Memory memory) {
        int lanes = tiling.lanes();
        int whole = memory.words() / lanes;
        Value words = b.memory(memory);
        if (whole > 0) {
            Value counter = Ints.beginCount(b, whole);
            b.store(words, Ints.timesPlus(b, counter, lanes, lane()), Constant.TRUE, i32(0));
            Ints.endCount(b, counter);
        }
        int rest = memory.words() % lanes;
        if (rest == 1) {
            b.store(words, i32(whole * lanes), Constant.TRUE, i32(0));
        } else if (rest > 0) {
            Value index = b.op(Op.IADD, lane(), i32(whole * lanes));
            b.store(words, index, b.op(Op.ULT, lane(), i32(rest)), i32(0));
        }
    }

    /** The mask changes nothing, but tells the optimizer how many lanes there are. */
    private Value lane() {
        return b.op(Op.AND, b.op(Op.LANE_INDEX, I32), i32(tiling.lanes() - 1));
    }

    private Value chunk() {
        Value row = Ints.timesPlus(b, counters[2], tiling.count(1), counters[1]);
        return Ints.timesPlus(b, row, tiling.count(0), counters[0]);
    }

    private Value localIndex() {
        if (tiling.keepsIndexOrder()) {
            return position();
        }
        Value row = Ints.timesPlus(b, inBox(2), tiling.box().y(), inBox(1));
        return Ints.timesPlus(b, row, tiling.box().x(), inBox(0));
    }

    private Value local(int axis) {
        if (!tiling.isLine()) {
            return inBox(axis);
        }
        return coordinate(position(), tiling.size(), axis, tiling.paddedSize());
    }

    private Value inBox(int axis) {
        int length = tiling.tile().along(axis);
        Value inTile = coordinate(lane(), tiling.tile(), axis, tiling.lanes());
        return Ints.timesPlus(b, counters[axis], length, inTile);
    }

    /** One coordinate of the place with a number in a box. The number is below a bound. */
    private Value coordinate(Value number, Extent box, int axis, int bound) {
        int length = box.along(axis);
        int stride = axis == 0 ? 1 : axis == 1 ? box.x() : box.x() * box.y();
        if (length == 1) {
            return i32(0);
        }
        Value steps = Ints.quotient(b, number, stride);
        return stride * length >= bound ? steps : Ints.remainder(b, steps, length);
    }

    private Value both(Value first, Value second) {
        return first.equals(Constant.TRUE) ? second : b.op(Op.AND, first, second);
    }
}
