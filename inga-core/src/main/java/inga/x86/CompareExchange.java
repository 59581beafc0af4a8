package inga.x86;

/** An interlocked compare-exchange, by way of rax. */
final class CompareExchange extends X86Inst {
    private final boolean wide;
    private final Address address;

    CompareExchange(boolean wide, int result, int expected, int next, Address address) {
        super(result(result), address.after(expected, next));
        this.wide = wide;
        this.address = address;
        memoryUses = 1;
        hasEffect = true;
    }

    @Override
    void encode(Encoder out) {
        Operand rax = Operand.register(Operand.RAX);
        out.assembler.emit(Form.MOV_64, rax, out.operand(useAt[0]));
        out.assembler.emit(
                wide ? Form.CMPXCHG_64 : Form.CMPXCHG,
                address.resolve(useAt),
                out.operand(useAt[1]));
        out.assembler.emit(wide ? Form.MOV_64 : Form.MOV, out.operand(defAt[0]), rax);
    }
}
