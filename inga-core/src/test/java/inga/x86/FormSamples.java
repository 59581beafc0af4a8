package inga.x86;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Instructions of one form: every register in every position, and every base with the awkward
 * displacements. The other operands, the mask and the immediate are drawn at random.
 */
final class FormSamples {
    private static final int RSP = 4;
    private static final int[] IMMEDIATES = {
        0, 1, 2, 31, 127, 128, 255, -1, -128, -129, Integer.MIN_VALUE, Integer.MAX_VALUE
    };

    /** In units of the operand's size, which is what one byte counts under EVEX. */
    private static final int[] DISPLACEMENTS = {0, 1, -1, 127, 128, -128, -129, 1 << 20};

    private final Form form;
    private final boolean evex;
    private final int memory;
    private final SplittableRandom random;

    FormSamples(Form form, X86Target target) {
        this.form = form;
        evex = target == X86Target.AVX512 && form.has(Encoding.EVEX);
        memory = form.memoryOperand();
        random = new SplittableRandom(form.name().hashCode());
    }

    static boolean exists(Form form, X86Target target) {
        String classes = new String(form.classes);
        if (target == X86Target.AVX512) {
            return form.has(Encoding.EVEX) || !classes.contains("v");
        }
        return !classes.contains("k") && (form.has(Encoding.VEX) || !form.has(Encoding.EVEX));
    }

    void emit(Assembler assembler) {
        emit(assembler, draw());
        for (int position = 0; position < operandCount(); position++) {
            for (int number = 0; number < registers(position); number++) {
                Operand[] operands = draw();
                operands[position] = operand(position, number);
                emit(assembler, operands);
            }
        }
        for (int base = 0; memory >= 0 && base < 16; base++) {
            emitAddresses(assembler, base);
        }
        for (int i = 0; memory >= 0 && !isIndexed() && i < 8; i++) {
            emit(assembler, new Operand(Operand.POOL, Operand.NONE, 1, 100 * i, i % 2 == 0));
        }
    }

    private void emitAddresses(Assembler assembler, int base) {
        int size = form.memoryBytes(memory, evex ? 64 : 32);
        for (int units : DISPLACEMENTS) {
            emit(assembler, address(base, index(), units, false));
            emit(assembler, address(base, index(), units * size, false));
            emit(assembler, address(base, index(), units * 4, true));
        }
        for (int index = 0; index < (isIndexed() ? registers(memory) : 16); index++) {
            if (isIndexed() || index != RSP) {
                emit(assembler, address(base, index, 0, false));
            }
        }
    }

    private void emit(Assembler assembler, Operand address) {
        Operand[] operands = draw();
        operands[memory] = address;
        emit(assembler, operands);
    }

    private void emit(Assembler assembler, Operand[] operands) {
        if (isIndexed() && !areDistinct(operands)) {
            return;
        }
        int imm =
                form.has(Encoding.CONDITIONAL)
                        ? random.nextInt(16)
                        : IMMEDIATES[random.nextInt(IMMEDIATES.length)];
        boolean masks = evex && !form.has(Encoding.L0);
        int mask = masks ? random.nextInt(isIndexed() ? 1 : 0, 8) : 0;
        boolean mayZero =
                mask != 0 && !isIndexed() && form.classes[0] != 'k' && operands[0].isRegister();
        assembler.emit(form, imm, mask, mayZero && random.nextBoolean(), operands);
    }

    /** A gather whose registers overlap is undefined. */
    private static boolean areDistinct(Operand[] operands) {
        Set<Integer> seen = new HashSet<>();
        return Arrays.stream(operands)
                .allMatch(each -> seen.add(each.isRegister() ? each.base() : each.index()));
    }

    private Operand[] draw() {
        Operand[] operands = new Operand[operandCount()];
        Arrays.setAll(operands, i -> operand(i, random.nextInt(registers(i))));
        return operands;
    }

    private Operand operand(int position, int number) {
        return switch (form.fields[position]) {
            case 'A' -> Operand.memory(number % 16, 0);
            case 'G' -> address(random.nextInt(16), number, 0, false);
            default -> Operand.register(number);
        };
    }

    private Operand address(int base, int index, int displacement, boolean splat) {
        int scale = index == Operand.NONE ? 1 : 1 << random.nextInt(4);
        return new Operand(base, index, scale, displacement, splat);
    }

    private int index() {
        if (isIndexed()) {
            return random.nextInt(registers(memory));
        }
        int index = random.nextInt(32);
        return index == RSP || index >= 16 ? Operand.NONE : index;
    }

    private boolean isIndexed() {
        return memory >= 0 && form.fields[memory] == 'G';
    }

    private int operandCount() {
        return new String(form.fields).replace("I", "").replace("J", "").length();
    }

    private int registers(int position) {
        return switch (form.classes[position]) {
            case 'v', 'h', 'x' -> evex ? 32 : 16;
            case 'k' -> 8;
            default -> 16;
        };
    }
}
