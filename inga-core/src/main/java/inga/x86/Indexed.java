package inga.x86;

import inga.machine.Location;

/** A gather or a scatter. Both use up their mask, so they work on a copy. */
final class Indexed extends X86Inst {
    private final Form form;
    private final Address address;
    private final boolean masked;

    private Indexed(Form form, int[] defs, int[] inputs, boolean masked, Address address) {
        super(defs, address.after(inputs));
        this.form = form;
        this.address = address;
        this.masked = masked;
        writesEarly = true;
        memoryUses = masked ? 1 : 0;
    }

    /** Makes a gather; the mask is -1 for all lanes. */
    static Indexed gather(Form form, int result, int maskCopy, int mask, Address address) {
        return new Indexed(form, new int[] {result, maskCopy}, result(mask), mask >= 0, address);
    }

    static Indexed scatter(int value, int maskCopy, int mask, Address address) {
        int[] inputs = mask < 0 ? result(value) : new int[] {mask, value};
        Indexed inst = new Indexed(Form.VPSCATTERDD, result(maskCopy), inputs, mask >= 0, address);
        inst.hasEffect = true;
        return inst;
    }

    @Override
    protected int latency() {
        return 24;
    }

    @Override
    protected boolean touchesMemory() {
        return true;
    }

    @Override
    void encode(Encoder out) {
        Assembler assembler = out.assembler;
        boolean evex = form.has(Encoding.EVEX);
        Location copy = defAt[defAt.length - 1];
        Operand mask = out.operand(copy);
        if (masked) {
            out.copy(useAt[0], copy);
        } else {
            assembler.emit(evex ? Form.KXNORW : Form.VPCMPEQD, mask, mask, mask);
        }
        Operand memory = address.resolve(useAt);
        if (form == Form.VPSCATTERDD) {
            assembler.emit(
                    form, 0, copy.number(), false, memory, out.operand(useAt[masked ? 1 : 0]));
            return;
        }
        Operand result = out.operand(defAt[0]);
        assembler.emit(Form.VPXOR, result, result, result);
        if (evex) {
            assembler.emit(form, 0, copy.number(), false, result, memory);
        } else {
            assembler.emit(form, result, memory, mask);
        }
    }
}
