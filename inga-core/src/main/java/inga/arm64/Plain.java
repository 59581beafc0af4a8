package inga.arm64;

/** One instruction, whose operands are its result, its inputs and then up to two immediates. */
final class Plain extends Arm64Inst {
    private final Form form;
    private int imm;
    private int secondImm;
    private boolean reads;

    Plain(Form form, int result, int... inputs) {
        super(result, inputs);
        this.form = form;
    }

    Plain imm(int value) {
        return imm(value, 0);
    }

    Plain imm(int first, int second) {
        imm = first;
        secondImm = second;
        return this;
    }

    /** Makes the first input the result's old value, which is then no operand of its own. */
    Plain overwritingFirst() {
        tiedUses = 1;
        return this;
    }

    Plain reading() {
        reads = true;
        return this;
    }

    @Override
    protected int latency() {
        return reads ? LOAD_LATENCY : form.latency();
    }

    @Override
    protected boolean touchesMemory() {
        return reads || hasEffect;
    }

    @Override
    void encode(Encoder out) {
        int[] inputs = registers();
        int first = defs.length - tiedUses;
        int[] operands = new int[first + inputs.length + 2];
        System.arraycopy(inputs, 0, operands, first, inputs.length);
        if (defs.length > 0) {
            operands[0] = result();
        }
        operands[first + inputs.length] = imm;
        operands[first + inputs.length + 1] = secondImm;
        out.assembler.emit(form, operands);
    }
}
