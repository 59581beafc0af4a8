package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Hint;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.lanes.LinearForms.Extent;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.Arrays;
import java.util.Iterator;

/** Loads words in the cheapest way that the lanes' indices allow. */
final class Loads {
    /** The most vectors to load and shuffle in place of a gather. */
    private static final int MAX_VECTORS = 4;

    private final Spreads spreads;
    private final Builder b;

    private final boolean masksAreCheap;

    Loads(Spreads spreads, boolean masksAreCheap) {
        this.masksAreCheap = masksAreCheap;
        this.spreads = spreads;
        b = spreads.b;
    }

    /** Gives each word of the access, as one type. */
    Spread[] load(Access access, ScalarType type) {
        Spread index = access.index;
        if (index.flat && access.guard.flat) {
            return broadcast(withScalarIndex(access), type, access.guard);
        }
        if (!index.hasScalarForm() || !isDense(access)) {
            return masksAreCheap || fitsRegister(access)
                    ? gather(access, type)
                    : gatherAll(access, type);
        }
        boolean shuffled = !spreads.isFlat(index.offsets()) && !access.isContiguous(spreads);
        Value usual = b.op(Op.AND, index.valid, spreads.all(access.guard));
        if (shuffled) {
            usual = b.op(Op.AND, usual, spreads.all(access.active));
        }
        if (usual instanceof Constant known) {
            return known.isZero() ? gather(access, type) : dense(access, type, shuffled);
        }
        Construct choice = b.begin(Op.IF, Hint.ALMOST_ALWAYS, new Value[] {usual});
        leave(choice, dense(access, type, shuffled));
        return orGather(choice, access, type);
    }

    /** Gathers without a mask while no active lane is out of range; the others read word 0. */
    private Spread[] gatherAll(Access access, ScalarType type) {
        Spread outside = spreads.apply(Op.NOT, ScalarType.BOOL, access.guard);
        Value usual =
                access.guard.is(1) || access.active.is(1)
                        ? spreads.all(access.guard)
                        : b.op(Op.NOT, spreads.any(spreads.and(access.active, outside)));
        Spread first = spreads.constant(Constant.i32(-access.addendExtent().lowest()));
        Spread index = spreads.select(access.active, access.index, first);
        Spread all = spreads.allLanes;
        Access unmasked = new Access(access.memory, index, access.addends, all, all, false);
        if (usual instanceof Constant known) {
            return gather(known.isZero() ? access : unmasked, type);
        }
        Construct choice = b.begin(Op.IF, Hint.ALMOST_ALWAYS, new Value[] {usual});
        leave(choice, gather(unmasked, type));
        return orGather(choice, access, type);
    }

    /** Ends an {@code if} whose first arm has loaded the words, with an arm that always can. */
    private Spread[] orGather(Construct choice, Access access, ScalarType type) {
        b.beginElse();
        leave(choice, gather(access, type));
        Iterator<Value> results = b.end().iterator();
        Spread[] words = new Spread[access.addends.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = Carrier.unpack(spreads, results, true);
        }
        return words;
    }

    private void leave(Construct choice, Spread[] words) {
        Carrier carrier = new Carrier(spreads);
        for (Spread word : words) {
            carrier.pack(word, true);
        }
        b.exit(choice, carrier.values);
    }

    private Access withScalarIndex(Access access) {
        Spread index = spreads.withScalarForm(access.index);
        return new Access(
                access.memory,
                index,
                access.addends,
                access.guard,
                access.active,
                access.isPrivate);
    }

    private boolean isDense(Access access) {
        for (int part = 0; part < spreads.parts; part++) {
            long span = access.laneExtent(spreads, part).span() + access.addendExtent().span();
            if (span >= (long) MAX_VECTORS * spreads.width) {
                return false;
            }
        }
        return true;
    }

    /** Loads with the guard known to hold in all lanes. */
    private Spread[] dense(Access access, ScalarType type, boolean shuffled) {
        if (spreads.isFlat(access.index.offsets())) {
            return broadcast(access, type, spreads.allLanes);
        }
        VectorType vector = spreads.vectorType(type);
        Value[][] words = new Value[access.addends.length][spreads.parts];
        for (int part = 0; part < spreads.parts; part++) {
            int first = access.index.offsets()[part * spreads.width];
            Value[] range = shuffled ? loadRange(access, vector, part) : new Value[0];
            for (int i = 0; i < words.length; i++) {
                int addend = access.addends[i];
                // A guard that was proved for the active lanes says nothing of the others.
                Value mask =
                        spreads.vector(access.isPrivate ? spreads.allLanes : access.active, part);
                words[i][part] =
                        shuffled
                                ? Shuffles.assemble(spreads, range, picks(access, part, addend))
                                : access.at(
                                        spreads, Op.LOAD_LANES, vector, part, first, addend, mask);
            }
        }
        return spreadsOf(words, false);
    }

    /** All words from the lowest to the highest that a part needs. */
    private Value[] loadRange(Access access, VectorType type, int part) {
        Extent lanes = access.laneExtent(spreads, part);
        Extent addends = access.addendExtent();
        int count = (int) (lanes.span() + addends.span()) + 1;
        Value[] range = new Value[Math.ceilDiv(count, spreads.width)];
        int[] needed = new int[range.length * spreads.width];
        Arrays.fill(needed, 0, count, 1);
        for (int i = 0; i < range.length; i++) {
            Value mask = spreads.vectorOf(ScalarType.BOOL, needed, i * spreads.width);
            int addend = addends.lowest() + i * spreads.width;
            range[i] = access.at(spreads, Op.LOAD_LANES, type, part, lanes.lowest(), addend, mask);
        }
        return range;
    }

    private int[] picks(Access access, int part, int addend) {
        int lowest = access.laneExtent(spreads, part).lowest() + access.addendExtent().lowest();
        int[] picks = new int[spreads.width];
        for (int lane = 0; lane < picks.length; lane++) {
            picks[lane] = access.index.offsets()[part * spreads.width + lane] + addend - lowest;
        }
        return picks;
    }

    /** Loads one word for each part, with no branch: a false guard reads from a page of zeros. */
    private Spread[] broadcast(Access access, ScalarType type, Spread guard) {
        int count = access.addends.length;
        Value[][] vectors = new Value[count][spreads.parts];
        Value[][] scalars = new Value[count][spreads.parts];
        boolean sameForAll = access.index.isUniform() || spreads.parts == 1;
        for (int part = 0; part < spreads.parts; part++) {
            boolean repeats = sameForAll && guard.sameAsPrevious(part);
            Value inRange = spreads.scalar(guard, part);
            if (!sameForAll) {
                Value used = b.op(Op.ANY, ScalarType.BOOL, spreads.vector(access.active, part));
                inRange = b.op(Op.AND, inRange, used);
            }
            for (int i = 0; i < count; i++) {
                vectors[i][part] =
                        repeats
                                ? vectors[i][part - 1]
                                : loadOne(access, spreads.vectorType(type), part, i, inRange);
                scalars[i][part] =
                        repeats
                                ? scalars[i][part - 1]
                                : loadOne(access, ScalarType.I32, part, i, inRange);
            }
        }
        if (type != ScalarType.I32) {
            return spreadsOf(vectors, true);
        }
        Spread[] words = new Spread[count];
        for (int i = 0; i < count; i++) {
            words[i] = spreads.ofScalars(scalars[i]);
            System.arraycopy(vectors[i], 0, words[i].vectors, 0, spreads.parts);
        }
        return words;
    }

    private Value loadOne(Access access, Type type, int part, int word, Value inRange) {
        int offset = access.index.offsets()[part * spreads.width];
        int addend = access.addends[word];
        if (inRange.equals(Constant.TRUE)) {
            return access.at(spreads, Op.LOAD_ONE, type, part, offset, addend);
        }
        int lowest = access.addendExtent().lowest();
        Value window =
                access.at(spreads, Op.WINDOW, SpecialType.MEMORY, part, offset, lowest, inRange);
        return b.emit(Op.LOAD_ONE, type, addend - lowest, null, window, Access.noIndex());
    }

    private Spread[] gather(Access access, ScalarType type) {
        if (fitsRegister(access)) {
            return lookUp(access, type);
        }
        Spread mask = access.mask(spreads);
        Spread[] words = new Spread[access.addends.length];
        for (int i = 0; i < words.length; i++) {
            if (words[i] != null) {
                continue;
            }
            int next = i + 1;
            while (next < words.length && access.addends[next] != access.addends[i] + 1) {
                next++;
            }
            if (next == words.length || words[next] != null) {
                words[i] = gather(access, type, i, mask);
            } else {
                // A gather costs by the element, so two neighbours are as cheap as one.
                Spread pair = gather(access, ScalarType.I64, i, mask);
                words[i] = spreads.bitcast(spreads.apply(Op.LOW_WORD, ScalarType.I32, pair), type);
                words[next] =
                        spreads.bitcast(spreads.apply(Op.HIGH_WORD, ScalarType.I32, pair), type);
            }
        }
        return words;
    }

    private Spread gather(Access access, ScalarType type, int word, Spread mask) {
        Value[] vectors = new Value[spreads.parts];
        for (int part = 0; part < vectors.length; part++) {
            vectors[part] =
                    b.emit(
                            Op.GATHER,
                            spreads.vectorType(type),
                            access.addends[word],
                            null,
                            access.memory,
                            spreads.vector(access.index, part),
                            spreads.vector(mask, part));
        }
        return spreads.ofVectors(vectors, false);
    }

    private boolean fitsRegister(Access access) {
        Memory memory = access.memory.memory();
        return memory.kind() == Memory.Kind.TABLE && memory.words() <= spreads.width;
    }

    /** Reads a table that fits one register by permuting it. */
    private Spread[] lookUp(Access access, ScalarType type) {
        Memory table = access.memory.memory();
        int[] data = new int[spreads.width];
        for (int i = 0; i < table.words(); i++) {
            data[i] = table.word(i);
        }
        Value all = spreads.vectorOf(type, data, 0);
        Spread[] words = new Spread[access.addends.length];
        for (int i = 0; i < words.length; i++) {
            Spread index = spreads.plus(access.index, access.addends[i]);
            Value[] vectors = new Value[spreads.parts];
            for (int part = 0; part < vectors.length; part++) {
                vectors[part] = b.op(Op.PERMUTE, all.type(), all, spreads.vector(index, part));
            }
            Spread zero = spreads.constant(Constant.zero(type));
            words[i] = spreads.select(access.guard, spreads.ofVectors(vectors, false), zero);
        }
        return words;
    }

    private Spread[] spreadsOf(Value[][] vectors, boolean flat) {
        Spread[] words = new Spread[vectors.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = spreads.ofVectors(vectors[i], flat);
        }
        return words;
    }
}
