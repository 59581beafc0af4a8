package inga.x86;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/** One instruction, whose operands are its result, its inputs and perhaps an address. */
final class Plain extends X86Inst {
    private static final int LOAD_LATENCY = 7;

    private final Form form;
    private final int inputs;
    private final boolean masked;
    private final @Nullable Address address;
    private int imm;
    private boolean zeroing;

    /**
     * Makes an instruction.
     *
     * @param result a value, or -1
     * @param mask the value that chooses the lanes to write, or -1
     * @param inputs the other operands in Intel's order, leaving out the address
     */
    Plain(Form form, int result, int mask, @Nullable Address address, int... inputs) {
        super(result(result), uses(inputs, mask, address));
        this.form = form;
        this.inputs = inputs.length;
        this.address = address;
        masked = mask >= 0;
        int memory = form.memoryOperand() - defs.length;
        memoryUses = address == null && memory >= 0 ? 1 << memory : 0;
    }

    private static int[] uses(int[] inputs, int mask, @Nullable Address address) {
        int[] uses = inputs;
        if (mask >= 0) {
            uses = Arrays.copyOf(inputs, inputs.length + 1);
            uses[inputs.length] = mask;
        }
        return address == null ? uses : address.after(uses);
    }

    Plain imm(int value) {
        imm = value;
        return this;
    }

    /** Makes the first input the result's old value, which is then no operand of its own. */
    Plain overwritingFirst() {
        tiedUses = 1;
        memoryUses <<= 1;
        return this;
    }

    /** Lets the two inputs change places. */
    Plain commuting() {
        memoryUses = memoryUses == 0 ? 0 : 3;
        tiedUses = tiedUses == 0 ? 0 : 3;
        return this;
    }

    Plain zeroing() {
        zeroing = true;
        return this;
    }

    Plain withEffect() {
        hasEffect = true;
        return this;
    }

    @Override
    protected int latency() {
        return touchesMemory() ? LOAD_LATENCY : form.latency();
    }

    @Override
    protected boolean touchesMemory() {
        return address != null && form != Form.LEA && form != Form.LEA_64;
    }

    @Override
    void encode(Encoder out) {
        int overwritten = tiedUses == 0 ? -1 : useAt[0] == defAt[0] ? 0 : 1;
        int count = defs.length + inputs - (overwritten < 0 ? 0 : 1) + (address == null ? 0 : 1);
        Operand[] operands = new Operand[count];
        int def = 0;
        int use = 0;
        for (int i = 0; i < count; i++) {
            use += use == overwritten ? 1 : 0;
            if (address != null && i == form.memoryOperand()) {
                operands[i] = address.resolve(useAt);
            } else {
                operands[i] = out.operand(def < defs.length ? defAt[def++] : useAt[use++]);
            }
        }
        if (memoryUses == 3 && count == 3 && !operands[1].isRegister()) {
            operands = new Operand[] {operands[0], operands[2], operands[1]};
        }
        out.assembler.emit(form, imm, masked ? useAt[inputs].number() : 0, zeroing, operands);
    }
}
