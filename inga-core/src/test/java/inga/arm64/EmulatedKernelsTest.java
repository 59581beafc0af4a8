package inga.arm64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.KernelCase;
import inga.ir.Function;
import inga.ir.text.Parser;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.source.Source;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** NEON gives the interpreter's bits on an emulated processor, whatever the host has. */
class EmulatedKernelsTest {
    private Qemu qemu;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, InterruptedException {
        qemu = new Qemu(folder);
    }

    @AfterEach
    void stop() throws IOException {
        if (qemu != null) {
            qemu.close();
        }
    }

    @Test
    void randomKernels() {
        KernelCase.checkSeeds(90, qemu.runner(Set.of(Option.CHECK)));
    }

    @Test
    void randomKernelsWithFewRegisters() {
        KernelCase.checkSeeds(45, qemu.runner(Set.of(Option.CHECK, Option.FORCE_SPILLS)));
    }

    @Test
    void idioms() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/inga/x86/idioms"))) {
            for (Path file : files.sorted().toList()) {
                Function kernel =
                        Parser.function(new Source(file.toString(), Files.readString(file)));
                for (int lanes = 16; lanes <= 64; lanes *= 2) {
                    assertNull(
                            new KernelCase(lanes, lanes, qemu.runner(Set.of(Option.CHECK)))
                                    .fault(kernel),
                            file + ", " + lanes + " lanes");
                }
            }
        }
    }

    @Test
    void theHarnessReportsFaults() {
        assertEquals(-1, run(Form.MOVZ, 18, 0, 0));
        assertEquals(-1, run(Form.ZEROS, 15));
        Error crash = assertThrows(AssertionError.class, () -> run(Form.LDR_W, 0, 0, 128));
        assertTrue(crash.toString().contains("signal 11"), crash::toString);
        assertEquals(7, run(Form.MOVZ, 0, 7, 0));
    }

    private int run(Form form, int... operands) {
        Assembler assembler = new Assembler(false, false);
        assembler.emit(form, operands);
        assembler.emit(Form.RET);
        MachineCode code =
                new MachineCode(Objects.requireNonNull(assembler.finish()), 0, List.of(), "");
        return qemu.run(code, false, new int[0]);
    }
}
