package inga.arm64;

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

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** Selects the ops that touch memory. */
final class MemoryOps {
    private static final int WIDTH = Selection.WIDTH;

    private final Selection s;
    private final Map<Memory, Address> starts = new IdentityHashMap<>();

    /** What the accesses of the block at hand share: pointers by their two terms, and mask bits. */
    private final Map<Long, Integer> shared = new HashMap<>();

    private @Nullable Block block;

    MemoryOps(Selection selection) {
        s = selection;
    }

    /** Selects an instruction if it is one of these. */
    boolean select(Inst inst) {
        if (inst.block() != block) {
            block = inst.block();
            shared.clear();
        }
        switch (inst.op()) {
            case MEMORY -> {
                if (!starts.containsKey(inst.memory())) {
                    starts.put(inst.memory(), place(inst.memory()));
                }
            }
            case ARGUMENT ->
                    load(
                            inst,
                            Form.LDR_W,
                            new Address(Arm64Inst.FRAME, Frame.argument(inst.imm())));
            case LOAD, LOAD_NARROW ->
                    load(inst, bySize(inst, Form.LDRB, Form.LDRH, Form.LDR_W), scalarAt(inst));
            case LOAD_ONE ->
                    load(
                            inst,
                            inst.type() instanceof VectorType ? Form.LD1R : Form.LDR_W,
                            wordAt(inst));
            case STORE ->
                    s.add(
                            Access.store(
                                    bySize(inst, Form.STRB, Form.STRH, Form.STR_W),
                                    s.use(inst.arg(3)),
                                    scalarAt(inst)));
            case LOAD_LANES -> s.define(inst, 0, loadLanes(inst));
            case STORE_LANES -> storeLanes(inst);
            case LOAD_QUAD -> load(inst, Form.LDR_Q, wordAt(inst));
            case STORE_QUAD -> s.add(Access.store(Form.STR_Q, s.use(inst.arg(3)), wordAt(inst)));
            case GATHER -> gather(inst);
            case WINDOW -> s.define(inst, 0, window(inst));
            case ATOMIC -> s.define(inst, 0, atomic(inst));
            default -> {
                return false;
            }
        }
        return true;
    }

    private Address place(Memory memory) {
        return switch (memory.kind()) {
            case TABLE -> new Address(Arm64Inst.POOL, s.pool.add(Selection.wordsOf(memory)));
            case SHARED ->
                    new Address(
                            Arm64Inst.FRAME, s.code.reserve(4L * memory.words(), Frame.ALIGNMENT));
            default ->
                    new Address(
                            s.code.fixedValue(
                                    new Location(
                                            Location.Area.FRAME,
                                            s.general,
                                            Frame.buffer(memory.slot()))),
                            0);
        };
    }

    private Address start(Inst access) {
        return access.arg(0).is(Op.WINDOW)
                ? new Address(s.use(access.arg(0)), 0)
                : Objects.requireNonNull(starts.get(access.memory()));
    }

    private Address scalarAt(Inst access) {
        return at(access, Math.min(access.imm() / 2, 2));
    }

    private Address wordAt(Inst access) {
        return at(access, 2).plus(4L * access.imm());
    }

    /** The address of an access's index, in units of two to the power of {@code shift} bytes. */
    private Address at(Inst access, int shift) {
        Address start = start(access);
        Value index = access.arg(1);
        if (index instanceof Constant constant) {
            return start.plus(constant.signed() << shift);
        }
        long key = (long) start.base() << 34 | (long) shift << 32 | s.use(index);
        Integer sum = shared.get(key);
        if (sum == null) {
            sum =
                    index.is(Op.S_RESIZE) && shift == 2
                            ? s.scalar(Form.ADD_SXTW, start.base(), s.use(((Inst) index).arg(0)))
                            : s.scalarImm(Form.ADD_X, shift, start.base(), s.use(index));
            shared.put(key, sum);
        }
        return new Address(sum, start.offset());
    }

    /** An input that holds an address. */
    private int base(Address address) {
        return address.offset() == 0 ? address.base() : pointer(address);
    }

    private int pointer(Address address) {
        return s.add(Access.pointer(s.code.newValue(s.general), address));
    }

    private static Form bySize(Inst access, Form ofByte, Form ofHalf, Form ofWord) {
        return access.imm() == 1 ? ofByte : access.imm() == 2 ? ofHalf : ofWord;
    }

    private void load(Inst inst, Form form, Address address) {
        s.define(
                inst, 0, s.add(Access.load(form, s.code.newValue(s.fileOf(inst.type())), address)));
    }

    private int window(Inst inst) {
        int zeros = base(new Address(Arm64Inst.POOL, s.pool.add(new int[16])));
        return s.scalars.choose(s.scalars.test(inst.arg(2)), base(wordAt(inst)), zeros);
    }

    /** How many lanes an access has if they are known to be the first few, or else -1. */
    private int leadingLanes(Inst access) {
        if (!(access.arg(2) instanceof Constant mask)) {
            return -1;
        }
        int bits = 0;
        for (int lane = 0; lane < WIDTH; lane++) {
            bits |= mask.element(lane).isZero() ? 0 : 1 << lane;
        }
        return bits != 0 && (bits & bits + 1) == 0 ? Integer.bitCount(bits) : -1;
    }

    private int bits(Inst access) {
        int mask = s.use(access.arg(2));
        long key = 3L << 32 | mask;
        Integer bits = shared.get(key);
        if (bits == null) {
            bits = s.masks.bits(mask);
            shared.put(key, bits);
        }
        return bits;
    }

    private int loadLanes(Inst inst) {
        Address address = wordAt(inst);
        int lanes = leadingLanes(inst);
        if (lanes < 0) {
            return s.add(MaskedAccess.load(newVector(), bits(inst), address));
        }
        Form form = lanes == WIDTH ? Form.LDR_Q : lanes == 1 ? Form.LDR_S : Form.LDR_D;
        int loaded = s.add(Access.load(form, newVector(), address));
        return lanes == 3
                ? s.add(Access.loadLane(Form.LD1, newVector(), loaded, 2, address.plus(8)))
                : loaded;
    }

    private void storeLanes(Inst inst) {
        int value = s.use(inst.arg(3));
        s.add(
                leadingLanes(inst) == WIDTH
                        ? Access.store(Form.STR_Q, value, wordAt(inst))
                        : MaskedAccess.store(value, bits(inst), wordAt(inst)));
    }

    private void gather(Inst inst) {
        int base = base(start(inst).plus(4L * inst.imm()));
        int indices = s.use(inst.arg(1));
        boolean pairs = s.piecesOf(inst.type()) == 2;
        if (leadingLanes(inst) != WIDTH) {
            for (int piece = 0; piece < s.piecesOf(inst.type()); piece++) {
                s.define(
                        inst,
                        piece,
                        s.add(
                                MaskedAccess.gather(
                                        newVector(), bits(inst), base, indices, pairs, piece)));
            }
            return;
        }
        int vector = -1;
        for (int half = 0; half < 2; half++) {
            // Two indices leave the vector at a time, which halves the work of its busy ports.
            int both = s.scalar(half == 0 ? Form.FMOV_X : Form.UMOV_UPPER, indices);
            Address odd = element(base, s.scalar(Form.HIGH_WORD, both));
            if (pairs) {
                vector = s.add(Access.load(Form.LDR_D, newVector(), element(base, both)));
                s.define(
                        inst,
                        half,
                        s.add(Access.loadLane(Form.LD1_UPPER, newVector(), vector, 0, odd)));
            } else {
                vector =
                        half == 0
                                ? s.add(s.plain(Form.LDR_S_INDEXED, base, both).reading())
                                : s.add(
                                        Access.loadLane(
                                                Form.LD1,
                                                newVector(),
                                                vector,
                                                2,
                                                element(base, both)));
                vector = s.add(Access.loadLane(Form.LD1, newVector(), vector, 2 * half + 1, odd));
                s.define(inst, 0, vector);
            }
        }
    }

    private Address element(int base, int index) {
        return new Address(s.scalar(Form.ADD_SXTW, base, index), 0);
    }

    private int atomic(Inst inst) {
        int[] inputs = new int[inst.argCount() - 2];
        inputs[0] = base(scalarAt(inst));
        for (int i = 1; i < inputs.length; i++) {
            inputs[i] = s.use(inst.arg(2 + i));
        }
        return s.add(
                new Interlocked(
                        inst.attribute(Atomic.class),
                        inst.imm() == 8,
                        s.code.newValue(s.general),
                        inputs));
    }

    private int newVector() {
        return s.code.newValue(s.vectors);
    }
}
