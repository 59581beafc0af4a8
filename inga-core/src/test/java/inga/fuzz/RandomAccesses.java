package inga.fuzz;

import static inga.ir.Constant.i32;
import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.util.ArrayList;
import java.util.List;

/** The memory accesses of a {@link RandomKernel}. No lane writes what another uses. */
final class RandomAccesses {
    static final int INPUT_WORDS = 1200;

    /** The rows of each region; a row has up to four units for each lane. */
    private static final int ROWS = 4;

    private static final int REGIONS = 5;

    /** Any order of these gives one result, so all lanes may use a word that has only one. */
    private static final List<Atomic> COMMUTING =
            List.of(
                    Atomic.ADD,
                    Atomic.SMIN,
                    Atomic.SMAX,
                    Atomic.UMIN,
                    Atomic.UMAX,
                    Atomic.AND,
                    Atomic.OR,
                    Atomic.XOR);

    /** For each of those, so many bins; then as many 64-bit sums, and marks for scatters. */
    private static final int BINS = 4;

    private static final int MARKS = 32;
    private static final int BIN_WORDS = (COMMUTING.size() + 2) * BINS + MARKS;

    /**
     * A stretch of a writable memory in which each lane has units of its own.
     *
     * @param stride from one lane's units to the next one's; 0 for lanes in a scrambled order
     */
    private record Region(Memory memory, int start, int stride, int bytes) {
        int width() {
            return Math.max(Math.abs(stride), 1);
        }
    }

    private record Place(Value memory, Value index, Value guard, int bytes) {}

    private record Local(Value memory, int words, ScalarType type, boolean indexed) {}

    private final Builder b;
    private final Choices choices;
    private final int lanes;
    private final Value lane;
    private final Memory input = Memory.buffer("input", 0, true);
    private final Memory work = Memory.buffer("work", 1, false);
    private final Memory sharedBins = Memory.shared("bins", BIN_WORDS);
    private final Memory table;
    private final List<Region> regions = new ArrayList<>();
    private final List<Local> locals = new ArrayList<>();
    private boolean shares;

    RandomAccesses(Builder b, Choices choices, int lanes) {
        this.b = b;
        this.choices = choices;
        this.lanes = lanes;
        lane = b.op(Op.LANE_INDEX, I32);
        table = Memory.table("table", choices.words(1 + choices.below(70)));
        for (int i = 0; i < REGIONS; i++) {
            int bytes = choices.among(List.of(4, 4, 4, 2, 1));
            regions.add(
                    new Region(
                            work, i * regionWords(lanes) * 4 / bytes, choices.below(9) - 4, bytes));
        }
    }

    private static int regionWords(int lanes) {
        return ROWS * 4 * lanes;
    }

    /** The regions, a 64-bit cell for each lane, the common bins, and one lane's own words. */
    static int workWords(int lanes) {
        return REGIONS * regionWords(lanes) + 2 * lanes + BIN_WORDS + ROWS;
    }

    /** Adds a region of shared memory, and writes all of it. */
    void startShared() {
        Region region =
                new Region(Memory.shared("shared", regionWords(lanes)), 0, choices.below(5) - 2, 4);
        regions.add(region);
        shares = true;
        for (int first = 0; first < BIN_WORDS; first += lanes) {
            store(sharedBin(first), lane);
        }
        for (int unit = 0; unit < ROWS * region.width(); unit++) {
            Value index = index(region, i32(unit % ROWS), unit / ROWS);
            b.store(b.memory(region.memory), index, Constant.TRUE, choices.value(I32));
        }
    }

    /** Gives the shared bins, each in one lane. */
    List<Value> readSharedBins() {
        List<Value> bins = new ArrayList<>();
        for (int first = 0; shares && first < BIN_WORDS; first += lanes) {
            bins.add(load(sharedBin(first), I32));
        }
        return bins;
    }

    private Place sharedBin(int first) {
        Value index = b.op(Op.IADD, lane, i32(first));
        return new Place(b.memory(sharedBins), index, b.op(Op.ULT, index, i32(BIN_WORDS)), 4);
    }

    void declareLocal() {
        int words = 1 + choices.below(choices.oneIn(2) ? 4 : 24);
        ScalarType type = wordType(4);
        locals.add(
                new Local(b.memory(Memory.local("local", words)), words, type, choices.oneIn(2)));
    }

    int markLocals() {
        return locals.size();
    }

    void releaseLocals(int mark) {
        locals.subList(mark, locals.size()).clear();
    }

    void accessLocal() {
        if (locals.isEmpty()) {
            declareLocal();
        }
        Local local = choices.among(locals);
        Value index =
                local.indexed && choices.oneIn(2)
                        ? near(local.words)
                        : i32(choices.below(local.words));
        Place place = guarded(local.memory, index, index, local.words, 4);
        Value value = choices.value(local.type);
        // The statement that declares it may have been omitted.
        boolean exists = local.memory.is(Op.LOCAL);
        if (choices.oneIn(2)) {
            choices.add(exists ? load(place, local.type) : value, false);
        } else if (exists) {
            store(place, value);
        }
    }

    /** Loads from the input or the table, a few neighbouring units at a time. */
    void loadReadOnly() {
        Memory memory = choices.oneIn(4) ? table : input;
        int bytes = memory == table ? 4 : choices.among(List.of(4, 4, 4, 2, 1));
        int units = memory == table ? table.words() : INPUT_WORDS * 4 / bytes;
        boolean uniform = choices.oneIn(4);
        Value base = uniform ? b.op(Op.AND, choices.value(I32, true), i32(127)) : near(units);
        if (!uniform && !choices.oneIn(3)) {
            Value offset = b.op(Op.AND, choices.value(I32, true), i32(15));
            Value first =
                    b.op(Op.IADD, offset, i32(choices.among(List.of(-20, 0, 300, units - 40))));
            base = b.op(Op.IADD, b.op(Op.IMUL, lane, i32(anyStride())), first);
        }
        if (!uniform && choices.oneIn(3)) {
            base = choices.value(I32, false);
        } else if (!uniform && choices.oneIn(3)) {
            base = choices.oneIn(2) ? nearlyLinear(2) : throughFloats();
        }
        int count = choices.oneIn(3) ? 4 : 1 + choices.below(choices.oneIn(6) ? 9 : 4);
        if (choices.oneIn(4)) {
            base = b.op(Op.IMUL, base, i32(count));
        }
        Place group = guarded(b.memory(memory), base, base, Math.max(units - count + 1, 0), bytes);
        boolean together = choices.oneIn(2);
        for (int i = 0; i < count; i++) {
            Value index = b.op(Op.IADD, base, i32(i));
            Value guard = together ? group.guard : b.op(Op.ULT, index, i32(units));
            choices.add(
                    load(new Place(group.memory, index, guard, bytes), wordType(bytes)),
                    uniform && !together);
        }
    }

    private int anyStride() {
        return choices.oneIn(3) ? choices.below(41) - 8 : choices.below(9) - 4;
    }

    /** An index as a texture lookup makes it: contiguous, or not, by what happens at run time. */
    private Value throughFloats() {
        Value scale =
                Constant.ofFloat(F32, choices.among(List.of(1.0, 1.0, 0.97, 1.03, 0.5, 2.0, -1.0)));
        Value always = b.op(Op.INE, b.argument(0), i32(0x1234567));
        Value start = b.op(Op.S_TO_F, F32, b.op(Op.AND, choices.value(I32, true), i32(2047)));
        Value x =
                b.op(
                        Op.FMA,
                        b.op(Op.S_TO_F, F32, lane),
                        b.op(Op.SELECT, always, scale, start),
                        start);
        Value index = b.op(Op.F_TO_S, I32, b.op(Op.FLOOR, x));
        return choices.oneIn(2)
                ? index
                : b.op(Op.SMIN, index, i32(INPUT_WORDS - 1 - choices.below(4)));
    }

    /** Loads from the input as if it ended at a small limit, which a loop's test may imply. */
    void loadBelow(Value index, Value limit) {
        choices.add(
                load(new Place(b.memory(input), index, b.op(Op.ULT, index, limit), 4), I32), false);
    }

    /** Loads or stores some or all of a lane's own units in one row. */
    void accessRegion() {
        Region region = choices.among(regions);
        Value row = row();
        Value guard = guarded(row, row, row, ROWS, 4).guard;
        boolean storing = choices.oneIn(2);
        boolean all = choices.oneIn(2);
        for (int unit = 0; unit < region.width(); unit++) {
            Place place =
                    new Place(
                            b.memory(region.memory), index(region, row, unit), guard, region.bytes);
            if (!all && choices.oneIn(3)) {
                continue;
            }
            if (storing) {
                store(place, choices.value(wordType(region.bytes)));
            } else {
                choices.add(load(place, wordType(region.bytes)), false);
            }
        }
    }

    /** Stores at a uniform index, in one lane only. */
    void storeUniform() {
        Value row = b.op(Op.AND, choices.value(I32, true), i32(ROWS - 1));
        Value index = b.op(Op.IADD, row, i32(workWords(lanes) - ROWS));
        store(new Place(b.memory(work), index, b.op(Op.IEQ, lane, i32(5)), 4), choices.value(I32));
    }

    void atomic() {
        Region region = choices.among(regions);
        if (region.bytes != 4 || choices.oneIn(2)) {
            choices.among(
                            List.<Runnable>of(
                                    this::updateBin, this::updateBin, this::mark, this::updateCell))
                    .run();
            return;
        }
        Value row = row();
        Place place = guarded(b.memory(region.memory), index(region, row, 0), row, ROWS, 4);
        Atomic atomic = choices.among(List.of(Atomic.values()));
        ScalarType type = atomic.name().startsWith("F") ? F32 : I32;
        List<Value> args = new ArrayList<>(List.of(place.memory, place.index, place.guard));
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            args.add(b.op(Op.SELECT, choices.value(BOOL), load(place, I32), choices.value(I32)));
        }
        args.add(choices.value(type));
        choices.add(b.emit(Op.ATOMIC, type, 4, atomic, args.toArray(new Value[0])), false);
        if (type == F32) {
            store(place, load(place, F32));
        }
    }

    /** One of some units that all lanes may change, and none reads before the end. */
    private Place bin(int firstWord, int count, int bytes) {
        boolean shared = shares && choices.oneIn(2);
        int first = firstWord + (shared ? 0 : workWords(lanes) - ROWS - BIN_WORDS);
        Value which = choices.oneIn(4) ? i32(choices.below(count)) : near(count);
        Value index = b.op(Op.IADD, b.op(Op.IMUL, which, i32(bytes / 4)), i32(first));
        return guarded(b.memory(shared ? sharedBins : work), index, which, count, bytes);
    }

    private void updateBin() {
        boolean wide = choices.oneIn(4);
        int kind = wide ? COMMUTING.indexOf(Atomic.ADD) : choices.below(COMMUTING.size());
        Place place = bin((wide ? COMMUTING.size() : kind) * BINS, BINS, wide ? 8 : 4);
        Value value = wide ? wideValue() : choices.value(I32);
        b.emit(
                Op.ATOMIC,
                value.type(),
                place.bytes,
                COMMUTING.get(kind),
                place.memory,
                place.index,
                place.guard,
                value);
    }

    /** A scatter in which lanes may collide, as all write the same. */
    private void mark() {
        store(bin(BIN_WORDS - MARKS, MARKS, 4), i32(7));
    }

    /** A 64-bit atomic on the lane's own cell, of the kinds that lowering leaves. */
    private void updateCell() {
        Value index = b.op(Op.IADD, b.op(Op.IADD, lane, lane), i32(REGIONS * regionWords(lanes)));
        Atomic atomic =
                choices.among(List.of(Atomic.ADD, Atomic.EXCHANGE, Atomic.COMPARE_EXCHANGE));
        List<Value> args =
                new ArrayList<>(List.of(b.memory(work), index, choices.value(BOOL), wideValue()));
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            Value low = b.load(I32, b.memory(work), index, choices.value(BOOL));
            Value high = b.load(I32, b.memory(work), b.op(Op.IADD, index, i32(1)), Constant.TRUE);
            args.add(3, b.op(Op.PACK_64, ScalarType.I64, low, high));
        }
        Value old = b.emit(Op.ATOMIC, ScalarType.I64, 8, atomic, args.toArray(new Value[0]));
        choices.add(b.op(Op.LOW_WORD, I32, old), false);
        choices.add(b.op(Op.HIGH_WORD, I32, old), false);
    }

    private Value wideValue() {
        return b.op(Op.PACK_64, ScalarType.I64, choices.value(I32), choices.value(I32));
    }

    /** A value that is linear in the lane, or is so unless a clamp or a mask cuts it. */
    Value nearlyLinear(int depth) {
        Value value = depth == 0 ? lane : nearlyLinear(depth - 1);
        Value any = choices.value(I32, true);
        Value level = choices.oneIn(4) ? any : b.op(Op.AND, any, i32(63));
        return switch (choices.below(8)) {
            case 0 ->
                    b.op(choices.among(List.of(Op.SMIN, Op.SMAX, Op.UMIN, Op.UMAX)), value, level);
            case 1 -> b.op(Op.AND, value, i32((4 << choices.below(7)) - 1));
            case 2 ->
                    b.op(
                            choices.among(List.of(Op.USHR, Op.SSHR, Op.SHL)),
                            value,
                            i32(choices.below(7)));
            case 3 -> b.op(Op.IMUL, value, i32(choices.below(9) - 4));
            case 4 -> b.op(Op.ISUB, level, value);
            case 5 -> b.op(Op.IADD, value, depth == 0 ? choices.constant(I32) : nearlyLinear(0));
            default -> b.op(Op.IADD, value, level);
        };
    }

    /** Gives all NaNs the same bits, which back ends need not agree on otherwise. */
    Value canonical(Value value) {
        if (!value.type().scalar().isFloat()) {
            return value;
        }
        Value isNaN = b.op(Op.FNE, value, value);
        return b.op(Op.SELECT, isNaN, Constant.ofFloat(value.type(), Double.NaN), value);
    }

    private Value index(Region region, Value row, int unit) {
        Value own =
                region.stride == 0
                        ? b.op(Op.AND, b.op(Op.IMUL, lane, i32(13)), i32(lanes - 1))
                        : b.op(Op.IMUL, lane, i32(region.stride));
        int first = region.start + unit - Math.min(region.stride, 0) * (lanes - 1);
        Value rowStart = b.op(Op.IMUL, row, i32(lanes * region.width()));
        return b.op(Op.IADD, b.op(Op.IADD, own, rowStart), i32(first));
    }

    private Value row() {
        return choices.oneIn(3) ? i32(choices.below(ROWS)) : near(ROWS);
    }

    /** An index that is often below a size, and sometimes far from it. */
    private Value near(int size) {
        Value any = choices.value(I32, choices.oneIn(3));
        int mask = Integer.highestOneBit(size) * (1 + choices.below(2)) - 1;
        return choices.oneIn(4) ? any : b.op(Op.AND, any, i32(mask));
    }

    private Place guarded(Value memory, Value index, Value checked, int size, int bytes) {
        Value guard = b.op(Op.ULT, checked, i32(size));
        if (choices.oneIn(4)) {
            guard = b.op(Op.AND, guard, choices.value(BOOL));
        } else if (choices.oneIn(8)) {
            guard = b.op(Op.AND, guard, b.op(Op.SLT, nearlyLinear(1), choices.value(I32, true)));
        }
        return new Place(memory, index, guard, bytes);
    }

    private ScalarType wordType(int bytes) {
        return bytes == 4 && choices.oneIn(2) ? F32 : I32;
    }

    private Value load(Place place, ScalarType type) {
        return b.emit(Op.LOAD, type, place.bytes, null, place.memory, place.index, place.guard);
    }

    private void store(Place place, Value value) {
        b.emit(
                Op.STORE,
                SpecialType.VOID,
                place.bytes,
                null,
                place.memory,
                place.index,
                place.guard,
                canonical(value));
    }
}
