package inga.arm64;

/** A bitwise choice. Any operand may be overwritten; the form follows. */
final class Blend extends Arm64Inst {
    Blend(int result, int mask, int chosen, int otherwise) {
        super(result, mask, chosen, otherwise);
        tiedUses = 7;
    }

    @Override
    protected int latency() {
        return Form.BSL.latency();
    }

    @Override
    void encode(Encoder out) {
        int[] inputs = registers();
        if (inputs[0] == result()) {
            out.assembler.emit(Form.BSL, result(), inputs[1], inputs[2]);
        } else if (inputs[1] == result()) {
            out.assembler.emit(Form.BIF, result(), inputs[2], inputs[0]);
        } else {
            out.assembler.emit(Form.BIT, result(), inputs[1], inputs[0]);
        }
    }
}
