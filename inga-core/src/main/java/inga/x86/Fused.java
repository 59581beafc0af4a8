package inga.x86;

/** A multiply-add. Any operand may be overwritten and any other be in memory; the form follows. */
final class Fused extends X86Inst {
    private final Form form;

    Fused(Form form, int result, int factor, int otherFactor, int addend) {
        super(result(result), new int[] {factor, otherFactor, addend});
        this.form = form;
        tiedUses = 7;
        memoryUses = 7;
    }

    @Override
    protected int latency() {
        return 4;
    }

    @Override
    void encode(Encoder out) {
        int order;
        int second;
        int third;
        if (useAt[2] == defAt[0]) {
            order = 2;
            second = useAt[0].isRegister() ? 0 : 1;
            third = 1 - second;
        } else {
            int factor = useAt[0] == defAt[0] ? 1 : 0;
            order = useAt[factor].isRegister() ? 1 : 0;
            second = order == 1 ? factor : 2;
            third = order == 1 ? 2 : factor;
        }
        out.assembler.emit(
                form.reordered(order),
                out.operand(defAt[0]),
                out.operand(useAt[second]),
                out.operand(useAt[third]));
    }
}
