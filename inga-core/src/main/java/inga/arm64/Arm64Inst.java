package inga.arm64;

import inga.machine.MachineInst;

import java.util.Arrays;

/**
 * One instruction, or a few that must stay together because flags or a scratch register link them.
 */
abstract class Arm64Inst extends MachineInst {
    // Inputs that are in registers of their own, and so are no values.
    static final int FRAME = ~Assembler.FRAME;
    static final int POOL = ~Assembler.POOL;

    static final int LOAD_LATENCY = 6;

    private final int[] inputs;

    /** Makes an instruction; its result is a value, or -1. */
    Arm64Inst(int result, int... inputs) {
        super(result < 0 ? NONE : new int[] {result}, values(inputs));
        this.inputs = inputs;
    }

    private static int[] values(int[] inputs) {
        int[] values = new int[inputs.length];
        int count = 0;
        for (int input : inputs) {
            if (input >= 0) {
                values[count++] = input;
            }
        }
        return count == inputs.length ? inputs : Arrays.copyOf(values, count);
    }

    /** Emits the code, once all operands have places. */
    abstract void encode(Encoder out);

    @Override
    protected boolean touchesMemory() {
        return hasEffect;
    }

    final int result() {
        return defAt[0].number();
    }

    /** The registers of the inputs. */
    final int[] registers() {
        int[] registers = new int[inputs.length];
        for (int i = 0, use = 0; i < inputs.length; i++) {
            registers[i] = inputs[i] < 0 ? ~inputs[i] : useAt[use++].number();
        }
        return registers;
    }
}
