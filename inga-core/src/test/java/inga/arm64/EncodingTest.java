package inga.arm64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.RandomKernel;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** LLVM, told of no more than ARMv8.0, assembles the listings to the bytes of the encoder. */
class EncodingTest {
    private static final Set<Form> LABELLED =
            Set.of(Form.B, Form.B_IF, Form.CBZ, Form.CBNZ, Form.TBZ, Form.ADR);

    @TempDir Path folder;

    private final Random random = new Random(0);
    private final Assembler assembler = new Assembler(false, true);

    @Test
    void everyForm() throws IOException, InterruptedException {
        List<Integer> registers = new ArrayList<>(IntStream.range(0, 31).boxed().toList());
        for (Form form : Form.values()) {
            for (int round = 0; round < 64; round++) {
                Collections.shuffle(registers, random);
                int[] operands = new int[form.fields.length];
                for (int i = 0; i < operands.length; i++) {
                    operands[i] =
                            form.fields[i].isRegister() ? registers.get(i) : sample(form.fields[i]);
                }
                if (LABELLED.contains(form)) {
                    Assembler.Label label = assembler.newLabel();
                    assembler.emit(form, label, operands);
                    assembler.align(4 << round % 4);
                    assembler.bind(label);
                } else {
                    assembler.emit(form, operands);
                }
            }
        }
        compare(Objects.requireNonNull(assembler.finish()), assembler.listing());
    }

    @Test
    void everyLogicalImmediate() throws IOException, InterruptedException {
        Set<Integer> words = new HashSet<>();
        for (int period = 2; period <= 32; period *= 2) {
            for (int ones = 1; ones < period; ones++) {
                int word = (int) (((1L << ones) - 1) * (0xFFFF_FFFFL / ((1L << period) - 1)));
                for (int turn = 0; turn < period; turn++) {
                    words.add(Integer.rotateLeft(word, turn));
                }
            }
        }
        for (int word : words) {
            assembler.emit(Form.AND_IMM, 1, 2, word);
            for (int bit = 0; bit < 32; bit++) {
                assertEquals(words.contains(word ^ 1 << bit), Field.logical(word ^ 1 << bit) >= 0);
            }
        }
        compare(Objects.requireNonNull(assembler.finish()), assembler.listing());
    }

    @Test
    void wholeKernels() throws IOException, InterruptedException {
        for (int seed = 0; seed < 8; seed++) {
            MachineCode code =
                    Arm64Target.NEON.compile(
                            new RandomKernel(seed, 16, new BitSet()).kernel(),
                            16,
                            Set.of(Option.LISTING));
            compare(code.bytes(), code.listing());
        }
    }

    private int sample(Field field) {
        return switch (field) {
            case SHAPE -> random.nextInt(2);
            case UNSIGNED -> random.nextInt(4096);
            case SHIFT -> random.nextInt(64);
            case OFFSET_2 -> 2 * random.nextInt(4096);
            case OFFSET_4 -> 4 * random.nextInt(4096);
            case OFFSET_8 -> 8 * random.nextInt(4096);
            case OFFSET_16 -> 16 * random.nextInt(4096);
            case UNSCALED -> random.nextInt(-256, 256);
            case PAIR_OFFSET -> 8 * random.nextInt(-64, 64);
            case VECTOR_PAIR_OFFSET -> 16 * random.nextInt(-64, 64);
            case HALFWORD -> random.nextInt(1 << 16);
            case HALFWORD_SHIFT -> 16 * random.nextInt(4);
            case CONDITION, OPPOSITE, BRANCH_CONDITION -> random.nextInt(Condition.values().length);
            case BITS -> Integer.rotateLeft(-1 >>> random.nextInt(1, 32), random.nextInt(32));
            case VECTOR_RIGHT -> random.nextInt(1, 33);
            case LANE, SOURCE_LANE, MEMORY_LANE, FACTOR_LANE -> random.nextInt(4);
            case BYTE -> random.nextInt(16);
            default -> random.nextInt(32);
        };
    }

    private void compare(ByteBuffer ours, String listing) throws IOException, InterruptedException {
        String object = folder.resolve("code").toString();
        String source = listing.replaceAll("(?m)^  \\p{XDigit}+  ", "");
        OutsideTool.require("llvm-mc")
                .run(source, "-triple=aarch64", "-filetype=obj", "-o", object);
        OutsideTool.require("aarch64-linux-gnu-objcopy").run("", "-O", "binary", object);
        ByteBuffer theirs =
                ByteBuffer.wrap(Files.readAllBytes(Path.of(object))).order(ByteOrder.LITTLE_ENDIAN);
        int at = ours.mismatch(theirs) & -4;
        assertTrue(
                at < 0,
                () ->
                        "%08x, not %08x: %s"
                                .formatted(
                                        ours.getInt(at),
                                        theirs.getInt(at),
                                        listing.lines()
                                                .filter(
                                                        line ->
                                                                line.startsWith(
                                                                        "  %05x ".formatted(at)))
                                                .toList()));
    }
}
