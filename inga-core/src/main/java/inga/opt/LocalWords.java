package inga.opt;

import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the locals that {@link PromoteLocals} can promote, and the words that jumps must carry. */
final class LocalWords {
    /** A larger local stays in memory. */
    private static final int MAX_WORDS = 4096;

    /** One scalar in a local. Positions count instructions in program order. */
    static final class Word {
        final int index;

        /** What it holds at the rewriter's cursor. */
        Value value;

        private final Local local;

        /** The position up to which it may still be read. */
        private int neededUntil;

        private @Nullable Construct lastSeenIn;

        private Word(Local local, int index, Type type) {
            this.local = local;
            this.index = index;
            value = Constant.zero(type);
        }
    }

    private static final class Local {
        final @Nullable Word[] words;
        final int position;
        final int loopDepth;
        boolean promotable;

        Local(int size, int position, int loopDepth) {
            promotable = size <= MAX_WORDS;
            words = new Word[promotable ? size : 0];
            this.position = position;
            this.loopDepth = loopDepth;
        }
    }

    /** A construct, its first and last position, and its stretch of {@link #written}. */
    private static final class Extent {
        final Construct construct;
        int start;
        int end;
        int firstWrite;
        int endOfWrites;

        /** For a loop, the words of locals declared just outside it that it reads. */
        final List<Word> read = new ArrayList<>();

        Extent(Construct construct) {
            this.construct = construct;
        }
    }

    private final int maxIndexedWords;
    private final @Nullable Local[] locals;
    private final List<Word> written = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final List<Extent> openLoops = new ArrayList<>();
    private final IdentityHashMap<List<Param>, List<Word>> carried = new IdentityHashMap<>();
    private int position;
    private int promotable;

    LocalWords(Function function, int maxIndexedWords) {
        this.maxIndexedWords = maxIndexedWords;
        locals = new Local[function.valueCount()];
        walk(function.body());
        for (int i = 0; promotable > 0 && i < extents.size(); i++) {
            findCarried(extents.get(i));
        }
    }

    boolean isEmpty() {
        return promotable == 0;
    }

    /** Whether this declares or accesses a local that is promoted. */
    boolean isPromoted(Inst inst) {
        Local local = localOf(inst);
        return local != null && local.promotable;
    }

    /** The words that travel with a construct's own list of parameters or of results. */
    List<Word> carriedWith(List<Param> receivers) {
        return carried.getOrDefault(receivers, List.of());
    }

    /** The words that a load or a store may touch. It notes a local that cannot be promoted. */
    List<Word> touchedBy(Inst access) {
        Local local = localOf(access);
        if (local == null || !local.promotable || access.arg(2).equals(Constant.FALSE)) {
            return List.of();
        }
        boolean indexed = !(access.arg(1) instanceof Constant);
        if (access.op() == Op.ATOMIC
                || access.imm() < 4
                || (indexed && local.words.length > maxIndexedWords)) {
            return giveUp(local);
        }
        Type type = access.op() == Op.LOAD ? access.type() : access.arg(3).type();
        Range range = Range.of(access.arg(1));
        int width = access.imm() / 4;
        long last = Math.min(range.high(), local.words.length - width);
        List<Word> touched = new ArrayList<>(1);
        for (int i = (int) Math.max(range.low(), 0); i <= last; i++) {
            Word word = claim(local, i, type);
            if (word == null || (width == 2 && claim(local, i + 1, SpecialType.VOID) == null)) {
                return giveUp(local);
            }
            touched.add(word);
        }
        return touched;
    }

    /** The word at an index, unless it is also used with another type. */
    private static @Nullable Word claim(Local local, int index, Type type) {
        Word word = local.words[index];
        if (word == null) {
            word = new Word(local, index, type);
            local.words[index] = word;
        }
        return word.value.type() == type ? word : null;
    }

    private List<Word> giveUp(Local local) {
        local.promotable = false;
        promotable--;
        return List.of();
    }

    private @Nullable Local localOf(Inst inst) {
        return switch (inst.op()) {
            case LOCAL -> locals[inst.id()];
            case LOAD, STORE, ATOMIC -> locals[((Inst) inst.arg(0)).id()];
            default -> null;
        };
    }

    private void walk(Block block) {
        for (Inst inst : block.insts()) {
            position++;
            switch (inst.op()) {
                case LOCAL -> {
                    Local local = new Local(inst.memory().words(), position, openLoops.size());
                    locals[inst.id()] = local;
                    promotable += local.promotable ? 1 : 0;
                }
                case LOAD -> read(touchedBy(inst));
                case STORE, ATOMIC -> write(inst);
                case IF, LOOP, SCOPE -> walk((Construct) inst);
                default -> {}
            }
        }
    }

    private void write(Inst store) {
        List<Word> words = touchedBy(store);
        written.addAll(words);
        if (!(store.arg(1) instanceof Constant && store.arg(2) instanceof Constant)) {
            // Each word may keep its value.
            read(words);
        }
    }

    private void read(List<Word> words) {
        for (Word word : words) {
            word.neededUntil = position;
            if (word.local.loopDepth < openLoops.size()) {
                openLoops.get(word.local.loopDepth).read.add(word);
            }
        }
    }

    private void walk(Construct construct) {
        Extent extent = new Extent(construct);
        extents.add(extent);
        extent.start = position;
        extent.firstWrite = written.size();
        if (construct.op() == Op.LOOP) {
            openLoops.add(extent);
        }
        for (Block block : construct.blocks()) {
            walk(block);
        }
        if (construct.op() == Op.LOOP) {
            openLoops.removeLast();
        }
        extent.end = position;
        extent.endOfWrites = written.size();
        for (Word word : extent.read) {
            word.neededUntil = position;
        }
    }

    private void findCarried(Extent extent) {
        Construct construct = extent.construct;
        List<Word> params = new ArrayList<>();
        List<Word> results = new ArrayList<>();
        for (int i = extent.firstWrite; i < extent.endOfWrites; i++) {
            Word word = written.get(i);
            if (word.lastSeenIn == construct
                    || !word.local.promotable
                    || word.local.position > extent.start) {
                continue;
            }
            word.lastSeenIn = construct;
            if (construct.op() == Op.LOOP && word.neededUntil > extent.start) {
                params.add(word);
            }
            if (word.neededUntil > extent.end) {
                results.add(word);
            }
        }
        carried.put(construct.params(), params);
        carried.put(construct.results(), results);
    }
}
