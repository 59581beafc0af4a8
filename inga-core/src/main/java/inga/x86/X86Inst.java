package inga.x86;

import inga.machine.MachineInst;

/** One instruction, or a few that must stay together because flags or rax link them. */
abstract class X86Inst extends MachineInst {
    X86Inst(int[] defs, int[] uses) {
        super(defs, uses);
    }

    /** Lists a result, or none for -1. */
    static int[] result(int value) {
        return value < 0 ? NONE : new int[] {value};
    }

    @Override
    protected boolean touchesMemory() {
        return hasEffect;
    }

    /** Emits the code, once all operands have places. */
    abstract void encode(Encoder out);
}
