package inga.x86;

/**
 * Fills 128 bits with words or pairs of words, each from its own index. On most CPUs that have only
 * AVX2 this is up to twice as fast as the gather instruction, and other work can overlap it.
 */
final class LaneLoads extends X86Inst {
    private final Address words;
    private final int[] indices;

    /** Stores the indices. Its result holds nothing, and only keeps the loads behind it. */
    static final class Indices extends X86Inst {
        private final int slot;

        Indices(int token, int indices, int slot) {
            super(result(token), new int[] {indices});
            this.slot = slot;
        }

        @Override
        protected int latency() {
            return 12;
        }

        @Override
        void encode(Encoder out) {
            out.assembler.emit(
                    Form.VMOVUPS_STORE, Operand.memory(Operand.RDI, slot), out.operand(useAt[0]));
        }
    }

    /**
     * Makes the loads.
     *
     * @param stored the result of the {@link Indices}
     * @param words the address for an index of zero
     * @param indices where in the frame each index is: four for words, or two for pairs
     */
    LaneLoads(int result, int stored, Address words, int... indices) {
        super(result(result), words.after(stored));
        memoryUses = 1;
        this.words = words;
        this.indices = indices;
    }

    @Override
    protected int latency() {
        return 16;
    }

    @Override
    protected boolean touchesMemory() {
        return true;
    }

    @Override
    void encode(Encoder out) {
        Operand start = words.resolve(useAt);
        Operand word = new Operand(start.base(), Operand.RAX, 4, start.displacement(), false);
        Operand result = out.operand(defAt[0]);
        boolean pairs = indices.length == 2;
        for (int i = 0; i < indices.length; i++) {
            Operand index = Operand.memory(Operand.RDI, indices[i]);
            out.assembler.emit(Form.MOVSXD, Operand.register(Operand.RAX), index);
            if (i == 0) {
                out.assembler.emit(pairs ? Form.VMOVQ : Form.VMOVD, result, word);
            } else {
                Form insert = pairs ? Form.VMOVHPS : Form.VINSERTPS;
                out.assembler.emit(insert, i << 4, 0, false, result, result, word);
            }
        }
    }
}
