package inga.lanes;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Hint;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.SpecialType;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Stores words in the cheapest way that the lanes' indices allow. */
final class Stores {
    /** A local of more vectors than this is cleared by a loop. */
    private static final int CLEARED_INLINE = 32;

    private final Spreads spreads;
    private final Builder b;
    private final SerialAccess serial;
    private final Quads quads;
    private final boolean scatters;
    private final Map<Memory, Memory> padded = new IdentityHashMap<>();

    Stores(Spreads spreads, SerialAccess serial, Quads quads, boolean scatters) {
        this.quads = quads;
        this.spreads = spreads;
        b = spreads.b;
        this.serial = serial;
        this.scatters = scatters;
    }

    /** The memory to use for one of the kernel's: if it is shared, one with a spare word. */
    Inst declare(Memory memory) {
        if (memory.kind() == Memory.Kind.SHARED && !padded.containsKey(memory)) {
            padded.put(memory, Memory.shared(memory.name(), memory.words() + 1));
        }
        return (Inst) b.memory(padded.getOrDefault(memory, memory));
    }

    /** Makes a cleared memory with room for a local in every lane, and a spare word. */
    Inst declareLocal(Memory local) {
        int words = Math.clamp((long) local.words() * spreads.lanes, 0, Memory.MAX_WORDS);
        Inst memory = (Inst) b.memory(Memory.shared(local.name(), words + 1));
        if (words <= CLEARED_INLINE * spreads.width) {
            clear(memory, Spreads.ZERO, words);
            return memory;
        }
        Construct loop = b.begin(Op.LOOP, Hint.FEW_TURNS, new Value[] {Spreads.ZERO});
        clear(memory, loop.params().getFirst(), spreads.lanes);
        Value next = spreads.plus(loop.params().getFirst(), spreads.lanes);
        b.exitIf(b.op(Op.ULE, Constant.i32(words), next), loop, List.of());
        b.repeat(List.of(next));
        b.end();
        return memory;
    }

    private void clear(Value memory, Value start, int words) {
        Value index = b.op(Op.S_RESIZE, ScalarType.I64, start);
        Value all = spreads.vector(spreads.allLanes, 0);
        Value zero = Constant.zero(spreads.vectorType(ScalarType.I32));
        for (int word = 0; word < words; word += spreads.width) {
            b.emit(Op.STORE_LANES, SpecialType.VOID, word, null, memory, index, all, zero);
        }
    }

    void store(Access access, Spread[] words) {
        Spread index = access.index;
        if (index.isUniform() && access.guard.isUniform() && areUniform(words)) {
            storeOnce(access, words);
        } else if (index.hasScalarForm()
                && fillsRange(access)
                && (scatters || !Quads.suit(access))) {
            storeDense(access, access, words);
        } else if (Quads.suit(access) && !index.flat) {
            storeQuads(access, words);
        } else if (index.smooth && words.length == 1) {
            storeDense(access.withIndex(spreads.guessContiguous(index)), access, words);
        } else {
            scatter(access, words);
        }
    }

    /** Stores by the scalar form of one access if it can; the other is the same without a guess. */
    private void storeDense(Access access, Access given, Spread[] words) {
        boolean contiguous = words.length == 1 && access.isContiguous(spreads);
        // Masked stores are slow on some CPUs. In the frame, idle lanes can store what they find.
        boolean merges = contiguous && access.isInFrame() && !access.active.is(1);
        Value usual = b.op(Op.AND, access.index.valid, spreads.all(access.guard));
        usual = b.op(Op.AND, usual, merges ? liesInside(access) : spreads.all(access.active));
        if (usual.equals(Constant.TRUE)) {
            storeWhole(access, words, merges);
            return;
        }
        boolean likely = access == given && (merges || isUsuallyFull(access.active));
        b.begin(Op.IF, likely ? Hint.ALMOST_ALWAYS : 0, new Value[] {usual});
        storeWhole(access, words, merges);
        b.beginElse();
        if (contiguous && access.index.isExact()) {
            storeMasked(access, words[0]);
        } else {
            scatter(given, words);
        }
        b.end();
    }

    private void storeQuads(Access access, Spread[] words) {
        Value usual = spreads.all(access.mask(spreads));
        if (usual.equals(Constant.TRUE)) {
            quads.store(access, words);
            return;
        }
        b.begin(Op.IF, isUsuallyFull(access.active) ? Hint.ALMOST_ALWAYS : 0, new Value[] {usual});
        quads.store(access, words);
        b.beginElse();
        scatter(access, words);
        b.end();
    }

    /** Whether a mask is full, or only compares indices with bounds. */
    private static boolean isUsuallyFull(Spread mask) {
        return mask.is(1) || mask.op != null;
    }

    /** Whether even the inactive lanes of a contiguous access are in its memory. */
    private Value liesInside(Access access) {
        Value inside = Constant.TRUE;
        Constant limit = Constant.i32(Math.max(access.memory.memory().words() - spreads.width, 0));
        for (int part = 0; part < spreads.parts && !access.isPrivate; part++) {
            Value first = spreads.plus(spreads.scalar(access.index, part), access.addends[0]);
            inside = b.op(Op.AND, inside, b.op(Op.ULT, first, limit));
        }
        return inside;
    }

    private static boolean areUniform(Spread[] words) {
        for (Spread word : words) {
            if (!word.isUniform()) {
                return false;
            }
        }
        return true;
    }

    private void storeOnce(Access access, Spread[] words) {
        b.beginIf(spreads.scalar(access.guard, 0));
        for (int i = 0; i < words.length; i++) {
            Value index = spreads.plus(spreads.scalar(access.index, 0), access.addends[i]);
            Value bits = spreads.scalar(spreads.bitcast(words[i], ScalarType.I32), 0);
            b.store(access.memory, index, Constant.TRUE, bits);
        }
        b.end();
    }

    /** Whether the words of each part cover a range, each word once. */
    private boolean fillsRange(Access access) {
        for (int part = 0; part < spreads.parts; part++) {
            if (sources(access, part).length == 0) {
                return false;
            }
        }
        return true;
    }

    /**
     * For each word of a part's range, the lane of the stored vectors that fills it; or nothing.
     */
    private int[] sources(Access access, int part) {
        int width = spreads.width;
        int lowest = access.laneExtent(spreads, part).lowest() + access.addendExtent().lowest();
        int[] sources = new int[access.addends.length * width];
        Arrays.fill(sources, -1);
        for (int i = 0; i < sources.length; i++) {
            int offset = access.index.offsets()[part * width + i % width];
            int word = offset + access.addends[i / width] - lowest;
            if (word < 0 || word >= sources.length || sources[word] >= 0) {
                return new int[0];
            }
            sources[word] = i;
        }
        return sources;
    }

    private void storeWhole(Access access, Spread[] words, boolean merges) {
        int width = spreads.width;
        Value all = spreads.vector(spreads.allLanes, 0);
        for (int part = 0; part < spreads.parts; part++) {
            Value[] vectors = new Value[words.length];
            for (int i = 0; i < words.length; i++) {
                vectors[i] = spreads.vector(words[i], part);
            }
            int[] sources = sources(access, part);
            int offset = access.laneExtent(spreads, part).lowest();
            for (int from = 0; from < sources.length; from += width) {
                int addend = access.addendExtent().lowest() + from;
                int[] picks = Arrays.copyOfRange(sources, from, from + width);
                Value value = Shuffles.assemble(spreads, vectors, picks);
                if (merges) {
                    Value old =
                            access.at(
                                    spreads,
                                    Op.LOAD_LANES,
                                    value.type(),
                                    part,
                                    offset,
                                    addend,
                                    all);
                    value = b.op(Op.SELECT, spreads.vector(access.active, part), value, old);
                }
                access.at(
                        spreads,
                        Op.STORE_LANES,
                        SpecialType.VOID,
                        part,
                        offset,
                        addend,
                        all,
                        value);
            }
        }
    }

    private void storeMasked(Access access, Spread word) {
        Spread mask = access.mask(spreads);
        for (int part = 0; part < spreads.parts; part++) {
            access.at(
                    spreads,
                    Op.STORE_LANES,
                    SpecialType.VOID,
                    part,
                    access.index.offsets()[part * spreads.width],
                    access.addends[0],
                    spreads.vector(mask, part),
                    spreads.vector(word, part));
        }
    }

    private void scatter(Access access, Spread[] words) {
        Spread mask = access.mask(spreads);
        for (int i = 0; i < words.length; i++) {
            if (!scatters) {
                serial.store(access, i, 4, words[i]);
                continue;
            }
            for (int part = 0; part < spreads.parts; part++) {
                b.emit(
                        Op.SCATTER,
                        SpecialType.VOID,
                        access.addends[i],
                        null,
                        access.memory,
                        spreads.vector(access.index, part),
                        spreads.vector(mask, part),
                        spreads.vector(words[i], part));
            }
        }
    }
}
