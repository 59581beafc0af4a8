package inga.arm64;

import inga.arm64.Assembler.Label;

/**
 * A load, a store or a gather of the lanes whose bits are set in a word. NEON has no masks for
 * memory, so each lane is tested, unless the words are neighbours and all lanes are set.
 */
final class MaskedAccess extends Arm64Inst {
    private static final int LANES = 4;

    // The positions of the inputs. The last is the value to store, or the indices.
    private static final int BITS = 0;
    private static final int BASE = 1;
    private static final int VECTOR = 2;

    private enum Kind {
        LOAD,
        STORE,
        GATHER,
        /** Of two words each, for the first two lanes or the last two. */
        GATHER_LOW_PAIRS,
        GATHER_HIGH_PAIRS
    }

    private final Kind kind;
    private final long offset;

    /** The path for when not all lanes are set. */
    record Detour(MaskedAccess access, Label start, Label end) {
        void encode(Assembler assembler) {
            assembler.bind(start);
            access.eachLane(assembler);
            assembler.emit(Form.B, end);
        }
    }

    private MaskedAccess(Kind kind, int result, long offset, int... inputs) {
        super(result, inputs);
        this.kind = kind;
        this.offset = offset;
        writesEarly = true;
    }

    static MaskedAccess load(int result, int bits, Address address) {
        return new MaskedAccess(Kind.LOAD, result, address.offset(), bits, address.base());
    }

    static MaskedAccess store(int value, int bits, Address address) {
        return new MaskedAccess(Kind.STORE, -1, address.offset(), bits, address.base(), value);
    }

    /** Gathers words, or with {@code pairs} one of the two pieces of a vector of 64-bit lanes. */
    static MaskedAccess gather(
            int result, int bits, int base, int indices, boolean pairs, int piece) {
        Kind kind =
                !pairs ? Kind.GATHER : piece == 0 ? Kind.GATHER_LOW_PAIRS : Kind.GATHER_HIGH_PAIRS;
        return new MaskedAccess(kind, result, 0, bits, base, indices);
    }

    @Override
    protected int latency() {
        return LOAD_LATENCY;
    }

    @Override
    protected boolean touchesMemory() {
        return true;
    }

    @Override
    void encode(Encoder out) {
        Assembler assembler = out.assembler;
        if (kind != Kind.LOAD && kind != Kind.STORE) {
            eachLane(assembler);
            return;
        }
        int[] inputs = registers();
        Detour detour = new Detour(this, assembler.newLabel(), assembler.newLabel());
        out.detours.add(detour);
        assembler.emit(Form.CMP_IMM, inputs[BITS], (1 << LANES) - 1);
        assembler.branch(Form.B_IF, Condition.NE.ordinal(), false, detour.start);
        assembler.access(
                kind == Kind.LOAD ? Form.LDR_Q : Form.STR_Q, data(inputs), inputs[BASE], offset, 0);
        assembler.bind(detour.end);
    }

    private int data(int[] inputs) {
        return kind == Kind.STORE ? inputs[VECTOR] : result();
    }

    private void eachLane(Assembler assembler) {
        int[] inputs = registers();
        if (kind != Kind.STORE) {
            assembler.emit(Form.ZEROS, result());
        }
        int end = kind == Kind.GATHER_LOW_PAIRS ? LANES / 2 : LANES;
        for (int lane = kind == Kind.GATHER_HIGH_PAIRS ? LANES / 2 : 0; lane < end; lane++) {
            Label skip = assembler.newLabel();
            assembler.emit(Form.TBZ, skip, inputs[BITS], lane);
            if (kind == Kind.LOAD || kind == Kind.STORE) {
                assembler.access(form(lane), data(inputs), inputs[BASE], offset + 4L * lane, lane);
            } else {
                assembler.emit(Form.SMOV, Assembler.SCRATCH, inputs[VECTOR], lane);
                assembler.emit(Form.ADD_X, Assembler.SCRATCH, inputs[BASE], Assembler.SCRATCH, 2);
                assembler.emit(form(lane), result(), Assembler.SCRATCH, lane);
            }
            assembler.bind(skip);
        }
    }

    private Form form(int lane) {
        return switch (kind) {
            case STORE -> Form.ST1;
            case LOAD, GATHER -> Form.LD1;
            case GATHER_LOW_PAIRS, GATHER_HIGH_PAIRS ->
                    lane % 2 == 0 ? Form.LD1_LOWER : Form.LD1_UPPER;
        };
    }
}
