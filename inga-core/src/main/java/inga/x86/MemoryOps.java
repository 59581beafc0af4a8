package inga.x86;

import inga.ir.Atomic;
import inga.ir.Block;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.machine.Frame;
import inga.machine.Location;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Selects the ops that touch memory. */
final class MemoryOps {
    /** A constant index beyond this goes in a register, lest the displacement overflow. */
    private static final int MAX_CONSTANT_INDEX = 1 << 25;

    private final Selection s;

    /** Where each buffer and each shared memory starts. */
    private final Map<Memory, Address> starts = new IdentityHashMap<>();

    /** Where in the frame gathers' indices are taken apart. Each gather of a block has its own. */
    private final List<Integer> indexSlots = new ArrayList<>();

    private @Nullable Block slotsOwner;
    private int slotsUsed;

    MemoryOps(Selection selection) {
        s = selection;
    }

    /** Selects an instruction if it is one of these. */
    boolean select(Inst inst) {
        switch (inst.op()) {
            case FENCE -> {} // x86 keeps loads and stores in the order that acquire and release
            // need
            case MEMORY -> declare(inst);
            case STORE -> store(inst);
            case STORE_LANES -> storeLanes(inst);
            case SCATTER ->
                    s.add(
                            Indexed.scatter(
                                    s.use(inst.arg(3)),
                                    s.code.newValue(s.maskFile),
                                    mask(inst),
                                    lanesAt(inst, s.use(inst.arg(1)))));
            case GATHER -> gather(inst);
            case ARGUMENT -> {
                Address argument = Address.of(Address.FRAME, Frame.argument(inst.imm()));
                s.define(inst, 0, s.addressed(s.general, Form.MOV, argument));
            }
            case WINDOW -> s.define(inst, 0, window(inst));
            case LOAD, LOAD_NARROW -> {
                Form form =
                        inst.imm() == 1 ? Form.MOVZX_8 : inst.imm() == 2 ? Form.MOVZX_16 : Form.MOV;
                s.define(inst, 0, s.addressed(s.general, form, scalarAt(inst)));
            }
            case LOAD_ONE -> {
                Form form = inst.type() instanceof VectorType ? Form.VBROADCASTSS : Form.MOV;
                s.define(inst, 0, s.addressed(s.fileOf(inst.type()), form, wordAt(inst)));
            }
            case LOAD_LANES -> s.define(inst, 0, loadLanes(inst));
            case LOAD_QUAD -> s.define(inst, 0, moveQuad(inst, s.code.newValue(s.vectors)));
            case STORE_QUAD -> moveQuad(inst, -1);
            case ATOMIC -> s.define(inst, 0, atomic(inst));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void declare(Inst inst) {
        Memory memory = inst.memory();
        if (memory.kind() == Memory.Kind.TABLE) {
            s.define(inst, 0, pointerTo(Selection.wordsOf(memory)));
        } else if (!starts.containsKey(memory)) {
            starts.put(memory, place(memory));
        }
    }

    private Address place(Memory memory) {
        if (memory.kind() == Memory.Kind.SHARED) {
            return Address.of(Address.FRAME, s.code.reserve(4L * memory.words(), Frame.ALIGNMENT));
        }
        Location home = new Location(Location.Area.FRAME, s.general, Frame.buffer(memory.slot()));
        return Address.of(s.code.fixedValue(home), 0);
    }

    private int pointerTo(int[] constants) {
        return s.addressed(s.general, Form.LEA_64, Address.of(Operand.POOL, s.pool.add(constants)));
    }

    private Address start(Inst access) {
        Value memory = access.arg(0);
        return memory.is(Op.WINDOW) || access.memory().kind() == Memory.Kind.TABLE
                ? Address.of(s.use(memory), 0)
                : Objects.requireNonNull(starts.get(access.memory()));
    }

    private Address at(Inst access, int scale) {
        Value index = access.arg(1);
        return index instanceof Constant constant
                        && Math.abs(constant.signed()) < MAX_CONSTANT_INDEX
                ? start(access).plus((int) constant.signed() * scale)
                : start(access).indexed(s.use(index), scale);
    }

    private Address scalarAt(Inst access) {
        return at(access, Math.min(access.imm(), 4));
    }

    private Address wordAt(Inst access) {
        return at(access, 4).plus(4 * access.imm());
    }

    private Address lanesAt(Inst access, int indices) {
        return start(access).indexed(indices, 4).plus(4 * access.imm());
    }

    /** An access's mask, or -1 if it has all lanes. */
    private int mask(Inst access) {
        boolean all = access.arg(2) instanceof Constant mask && mask.isSplat() && !mask.isZero();
        return all ? -1 : s.use(access.arg(2));
    }

    private int window(Inst inst) {
        int pointer = s.addressed(s.general, Form.LEA_64, wordAt(inst));
        return s.scalars.choose(s.scalars.test(inst.arg(2)), pointer, pointerTo(new int[16]));
    }

    private void store(Inst inst) {
        Form form =
                inst.imm() == 1
                        ? Form.MOV_STORE_8
                        : inst.imm() == 2 ? Form.MOV_STORE_16 : Form.MOV_STORE;
        s.add(new Plain(form, -1, -1, scalarAt(inst), s.use(inst.arg(3))));
    }

    private int loadLanes(Inst inst) {
        int mask = mask(inst);
        if (mask < 0) {
            return s.addressed(s.vectors, Form.VMOVUPS, wordAt(inst));
        }
        return s.avx512
                ? s.add(
                        new Plain(Form.VMOVUPS, s.code.newValue(s.vectors), mask, wordAt(inst))
                                .zeroing())
                : s.addressed(s.vectors, Form.VMASKMOVPS, wordAt(inst), mask);
    }

    /** Loads into a result, or stores if there is none. */
    private int moveQuad(Inst inst, int result) {
        int which = (int) ((Constant) inst.arg(2)).bits();
        if (which == 0 && result >= 0) {
            return s.add(new Plain(Form.VMOVUPS_QUAD, result, -1, wordAt(inst)));
        }
        Form store = which == 0 ? Form.VMOVUPS_STORE_QUAD : Form.VEXTRACTF128_QUAD;
        Form form = result < 0 ? store : Form.VINSERTF128_QUAD;
        return s.add(new Plain(form, result, -1, wordAt(inst), s.use(inst.arg(3))).imm(which));
    }

    private void storeLanes(Inst inst) {
        int mask = mask(inst);
        int value = s.use(inst.arg(3));
        s.add(
                mask < 0 || s.avx512
                        ? new Plain(Form.VMOVUPS_STORE, -1, mask, wordAt(inst), value)
                        : new Plain(Form.VMASKMOVPS_STORE, -1, -1, wordAt(inst), mask, value));
    }

    private void gather(Inst inst) {
        int indices = s.use(inst.arg(1));
        int mask = mask(inst);
        if (loadsEachLane(inst)) {
            loadEachLane(inst, indices);
            return;
        }
        if (s.piecesOf(inst.type()) == 1) {
            s.define(
                    inst,
                    0,
                    gather(s.avx512 ? Form.VPGATHERDD_K : Form.VPGATHERDD, inst, indices, mask));
            return;
        }
        Form form = s.avx512 ? Form.VPGATHERDQ_K : Form.VPGATHERDQ;
        int[] masks = mask < 0 ? new int[] {-1, -1} : s.masks.halves(mask);
        s.define(inst, 0, gather(form, inst, indices, masks[0]));
        s.define(inst, 1, gather(form, inst, s.permutes.upperHalf(indices), masks[1]));
    }

    /**
     * Whether a value is a gather done by {@link LaneLoads}. If it is of pairs, its first register
     * has lanes 0, 1, 4 and 5, so that one shuffle parts the low and the high words.
     */
    boolean loadsEachLane(Value value) {
        return !s.avx512 && value.is(Op.GATHER) && mask((Inst) value) < 0;
    }

    private void loadEachLane(Inst inst, int indices) {
        slotsUsed = inst.block() == slotsOwner ? slotsUsed : 0;
        slotsOwner = inst.block();
        if (slotsUsed == indexSlots.size()) {
            indexSlots.add(s.code.reserve(s.vectors.bytes(), s.vectors.bytes()));
        }
        int indexSlot = indexSlots.get(slotsUsed++);
        int stored = s.add(new LaneLoads.Indices(s.code.newValue(s.general), indices, indexSlot));
        Address words = start(inst).plus(4 * inst.imm());
        int pieces = s.piecesOf(inst.type());
        for (int piece = 0; piece < pieces; piece++) {
            int[] halves = new int[2];
            for (int half = 0; half < 2; half++) {
                int[] slots = new int[4 / pieces];
                for (int i = 0; i < slots.length; i++) {
                    slots[i] = indexSlot + 4 * (4 * half + 2 * piece + i);
                }
                halves[half] =
                        s.add(new LaneLoads(s.code.newValue(s.vectors), stored, words, slots));
            }
            s.define(inst, piece, s.permutes.joinHalves(halves[0], halves[1]));
        }
    }

    private int gather(Form form, Inst inst, int indices, int mask) {
        int result = s.code.newValue(s.vectors);
        int maskCopy = s.code.newValue(s.maskFile);
        return s.add(Indexed.gather(form, result, maskCopy, mask, lanesAt(inst, indices)));
    }

    private int atomic(Inst inst) {
        Atomic kind = inst.attribute(Atomic.class);
        int result = s.code.newValue(s.general);
        int value = s.use(inst.arg(3));
        if (kind == Atomic.COMPARE_EXCHANGE) {
            int next = s.use(inst.arg(4));
            return s.add(new CompareExchange(inst.imm() == 8, result, value, next, scalarAt(inst)));
        }
        Form wide = kind == Atomic.ADD ? Form.XADD_64 : Form.XCHG_64;
        Form form = inst.imm() == 8 ? wide : kind == Atomic.ADD ? Form.XADD : Form.XCHG;
        return s.add(
                new Plain(form, result, -1, scalarAt(inst), value).overwritingFirst().withEffect());
    }
}
