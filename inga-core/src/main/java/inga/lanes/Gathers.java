package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Hint;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;

/** Loads words whose places differ from lane to lane in no way that a plain load could use. */
final class Gathers {
    private final Spreads spreads;
    private final Builder b;
    private final Quads quads;
    private final boolean masksAreCheap;

    Gathers(Spreads spreads, Quads quads, boolean masksAreCheap) {
        this.spreads = spreads;
        b = spreads.b;
        this.quads = quads;
        this.masksAreCheap = masksAreCheap;
    }

    /** Goes without a mask while no active lane is out of range; the others then read word 0. */
    Spread[] load(Access access, ScalarType type) {
        if (masksAreCheap && !Quads.suit(access) || fitsRegister(access)) {
            return masked(access, type);
        }
        Spread outside = spreads.apply(Op.NOT, ScalarType.BOOL, access.guard);
        Value usual =
                access.guard.is(1) || access.active.is(1)
                        ? spreads.all(access.guard)
                        : b.op(Op.NOT, spreads.any(spreads.and(access.active, outside)));
        Spread first = spreads.constant(Constant.i32(-access.addendExtent().lowest()));
        Access safe = access.withIndex(spreads.select(access.active, access.index, first));
        if (usual instanceof Constant known) {
            return known.isZero() ? masked(access, type) : unmasked(safe, type);
        }
        Construct choice = b.begin(Op.IF, Hint.ALMOST_ALWAYS, new Value[] {usual});
        Carrier.leave(spreads, choice, unmasked(safe, type));
        b.beginElse();
        Carrier.leave(spreads, choice, masked(access, type));
        return Carrier.join(spreads);
    }

    /** Whether quads beat even whole vectors and shuffles, as they do without strong shuffles. */
    boolean prefersQuads(Access access) {
        return !masksAreCheap && Quads.suit(access);
    }

    /** Loads where all lanes are known to be in range. */
    Spread[] unmasked(Access access, ScalarType type) {
        Spread all = spreads.allLanes;
        return Quads.suit(access)
                ? quads.load(access, type)
                : masked(
                        new Access(access.memory, access.index, access.addends, all, all, false),
                        type);
    }

    /** Gathers under the access's mask, which is right in every case. */
    Spread[] masked(Access access, ScalarType type) {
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

    boolean fitsRegister(Access access) {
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
}
