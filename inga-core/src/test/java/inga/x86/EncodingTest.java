package inga.x86;

import static org.junit.jupiter.api.Assertions.assertAll;

import inga.fuzz.RandomKernel;
import inga.fuzz.Seeds;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.x86.Assembler.Label;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Consumer;

/** An outside decoder reads the assembler's bytes as what its listing says. */
class EncodingTest {
    @ParameterizedTest
    @EnumSource
    void everyForm(X86Target target) {
        assertAll(
                Arrays.stream(Form.values())
                        .filter(form -> FormSamples.exists(form, target))
                        .map(form -> () -> check(target, new FormSamples(form, target)::emit)));
    }

    @Test
    void jumpsAroundTheLimitOfOneByte() {
        check(
                X86Target.AVX2,
                assembler -> {
                    for (int distance = 120; distance < 135; distance++) {
                        for (Condition condition : Condition.values()) {
                            Label label = new Label(condition.name() + distance);
                            assembler.jump(condition, label);
                            assembler.jump(null, label);
                            assembler.bind(label);
                            fill(assembler, distance);
                            assembler.jump(condition, label);
                            assembler.jump(null, label);
                        }
                    }
                });
    }

    @Test
    void paddingOfEveryLength() {
        check(
                X86Target.AVX2,
                assembler -> {
                    for (int bytes = 0; bytes < 32; bytes++) {
                        fill(assembler, bytes);
                        assembler.align(32);
                    }
                });
    }

    @ParameterizedTest
    @EnumSource
    void randomKernels(X86Target target) {
        for (long seed : Seeds.of(30)) {
            int lanes = 16 << seed % 3;
            MachineCode code =
                    target.compile(
                            new RandomKernel(seed, lanes, new BitSet()).kernel(),
                            lanes,
                            seed % 2 == 0
                                    ? Set.of(Option.LISTING)
                                    : Set.of(Option.LISTING, Option.FORCE_SPILLS));
            assertAll(
                    "seed " + seed, () -> Disassembly.check(code.bytes(), code.listing(), target));
        }
    }

    private static void fill(Assembler assembler, int bytes) {
        for (int i = 0; i < bytes; i++) {
            assembler.emit(Form.RET);
        }
    }

    private static void check(X86Target target, Consumer<Assembler> emitter) {
        int vectorBytes = target == X86Target.AVX512 ? 64 : 32;
        Listing listing = new Listing(vectorBytes);
        Assembler assembler = new Assembler(vectorBytes, listing);
        emitter.accept(assembler);
        Disassembly.check(assembler.finish(new byte[0]), listing.toString(), target);
    }
}
