package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Hint;
import inga.ir.Op;
import inga.ir.Value;
import inga.lanes.LinearForms.Extent;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.Arrays;

/** Loads words in the cheapest way that the lanes' indices allow. */
final class Loads {
    /** The most vectors to load and shuffle in place of a gather. */
    private static final int MAX_VECTORS = 4;

    private final Spreads spreads;
    private final Builder b;
    private final Gathers gathers;

    Loads(Spreads spreads, Gathers gathers) {
        this.gathers = gathers;
        this.spreads = spreads;
        b = spreads.b;
    }

    /** Gives each word of the access, as one type. */
    Spread[] load(Access access, ScalarType type) {
        Spread index = access.index;
        if (index.flat && access.guard.flat) {
            return broadcast(access.withIndex(spreads.withScalarForm(index)), type, access.guard);
        }
        if (index.hasScalarForm() && isDense(access)) {
            return loadDense(access, access, type);
        }
        return index.smooth && !index.flat && !gathers.fitsRegister(access)
                ? loadDense(access.withIndex(spreads.guessContiguous(index)), access, type)
                : gathers.load(access, type);
    }

    /** Loads by the scalar form of one access if it can; the other is the same without a guess. */
    private Spread[] loadDense(Access access, Access given, ScalarType type) {
        boolean shuffled = !spreads.isFlat(access.index.offsets()) && !access.isContiguous(spreads);
        Value usual = b.op(Op.AND, access.index.valid, spreads.all(access.guard));
        if (shuffled) {
            usual = b.op(Op.AND, usual, spreads.all(access.active));
        }
        if (usual instanceof Constant known) {
            return known.isZero() ? gathers.load(given, type) : dense(access, type, shuffled);
        }
        boolean likely = access == given;
        Construct choice = b.begin(Op.IF, likely ? Hint.ALMOST_ALWAYS : 0, new Value[] {usual});
        Carrier.leave(spreads, choice, dense(access, type, shuffled));
        b.beginElse();
        Carrier.leave(
                spreads, choice, likely ? gathers.masked(given, type) : gathers.load(given, type));
        return Carrier.join(spreads);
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
        if (shuffled && gathers.prefersQuads(access)) {
            return gathers.unmasked(access, type);
        }
        VectorType vector = spreads.vectorType(type);
        Value[][] words = new Value[access.addends.length][spreads.parts];
        for (int part = 0; part < spreads.parts; part++) {
            int twin = shuffled || !access.active.is(1) ? part : firstAlike(access.index, part);
            if (twin < part) {
                for (Value[] word : words) {
                    word[part] = word[twin];
                }
                continue;
            }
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
        return spreads.ofEach(words, false);
    }

    /** The first part that starts at the same index as this one, as each row of a tile may. */
    private int firstAlike(Spread index, int part) {
        int other = 0;
        while (!index.base(other).equals(index.base(part))
                || index.offsets()[other * spreads.width]
                        != index.offsets()[part * spreads.width]) {
            other++;
        }
        return other;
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
            return spreads.ofEach(vectors, true);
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
}
