package inga.arm64;

/** A load or a store at any offset, or the address alone. */
final class Access extends Arm64Inst {
    private final Form form;
    private final long offset;
    private final int lane;

    private Access(Form form, int result, long offset, int lane, int... inputs) {
        super(result, inputs);
        this.form = form;
        this.offset = offset;
        this.lane = lane;
    }

    static Access pointer(int result, Address address) {
        return load(Form.ADD_X_IMM, result, address);
    }

    static Access load(Form form, int result, Address address) {
        return new Access(form, result, address.offset(), 0, address.base());
    }

    /** Replaces one lane of a vector. */
    static Access loadLane(Form form, int result, int vector, int lane, Address address) {
        Access access = new Access(form, result, address.offset(), lane, vector, address.base());
        access.tiedUses = 1;
        return access;
    }

    static Access store(Form form, int value, Address address) {
        return new Access(form, -1, address.offset(), 0, value, address.base());
    }

    @Override
    protected int latency() {
        return !touchesMemory() ? 1 : tiedUses == 0 ? LOAD_LATENCY : 2;
    }

    @Override
    protected boolean touchesMemory() {
        return form != Form.ADD_X_IMM;
    }

    @Override
    void encode(Encoder out) {
        int[] inputs = registers();
        int base = inputs[inputs.length - 1];
        if (touchesMemory()) {
            out.assembler.access(form, hasEffect ? inputs[0] : result(), base, offset, lane);
        } else {
            out.assembler.add(result(), base, offset);
        }
    }
}
