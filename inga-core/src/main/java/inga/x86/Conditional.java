package inga.x86;

import java.util.Arrays;
import java.util.List;

/** Tests, and what acts on their flags: a branch, a conditional move, or a result of 0 or 1. */
final class Conditional extends X86Inst {
    private enum Action {
        BRANCH_IF_ALL,
        BRANCH_UNLESS_ALL,
        MOVE,
        SET
    }

    private final Action action;
    private final List<Test> tests;
    private final int inputs;

    private Conditional(Action action, int result, List<Test> tests, int... inputs) {
        super(result(result), uses(inputs, tests));
        this.action = action;
        this.tests = tests;
        this.inputs = inputs.length;
        int first = inputs.length;
        for (Test test : tests) {
            int memory = test.form().memoryOperand();
            memoryUses |= memory < 0 ? 0 : 1 << first + memory;
            first += test.useCount();
        }
    }

    /** Goes to the first successor if all tests hold; or, if negated, unless they all do. */
    static Conditional branch(List<Test> tests, boolean negated) {
        return new Conditional(
                negated ? Action.BRANCH_UNLESS_ALL : Action.BRANCH_IF_ALL, -1, tests);
    }

    static Conditional set(int result, Test test) {
        return new Conditional(Action.SET, result, List.of(test));
    }

    static Conditional move(int result, Test test, int chosen, int otherwise) {
        Conditional inst = new Conditional(Action.MOVE, result, List.of(test), chosen, otherwise);
        inst.tiedUses = 3;
        inst.memoryUses |= 3;
        return inst;
    }

    private static int[] uses(int[] inputs, List<Test> tests) {
        int[] uses = Arrays.copyOf(inputs, inputs.length + 2 * tests.size());
        int count = inputs.length;
        for (Test test : tests) {
            uses[count] = test.left();
            uses[count + 1] = test.right();
            count += test.useCount();
        }
        return Arrays.copyOf(uses, count);
    }

    @Override
    void encode(Encoder out) {
        Assembler assembler = out.assembler;
        int yes = action == Action.BRANCH_UNLESS_ALL ? 1 : 0;
        int first = inputs;
        for (int i = 0; i < tests.size(); i++) {
            Test test = tests.get(i);
            Operand[] operands = new Operand[test.useCount()];
            for (int k = 0; k < operands.length; k++) {
                operands[k] = out.operand(useAt[first++]);
            }
            assembler.emit(test.form(), test.imm(), 0, false, operands);
            if (i + 1 < tests.size()) {
                assembler.jump(test.condition().opposite(), out.successor(1 - yes));
            }
        }
        Condition condition = tests.getLast().condition();
        switch (action) {
            case SET -> {
                Operand rax = Operand.register(Operand.RAX);
                assembler.emit(Form.SET, condition.ordinal(), 0, false, rax);
                assembler.emit(Form.MOVZX_8, out.operand(defAt[0]), rax);
            }
            case MOVE -> {
                int moved = useAt[1] == defAt[0] ? 0 : 1;
                int code = (moved == 0 ? condition : condition.opposite()).ordinal();
                assembler.emit(
                        Form.CMOV,
                        code,
                        0,
                        false,
                        out.operand(defAt[0]),
                        out.operand(useAt[moved]));
            }
            default -> out.branch(condition, out.successor(yes), out.successor(1 - yes));
        }
    }
}
