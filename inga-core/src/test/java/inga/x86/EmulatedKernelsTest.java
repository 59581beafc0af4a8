package inga.x86;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.KernelCase;
import inga.ir.Function;
import inga.ir.text.Parser;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.source.Source;
import inga.x86.JobImage.Abi;

import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The back ends give the interpreter's bits on an emulated processor, whatever the host has. */
class EmulatedKernelsTest {
    @ParameterizedTest
    @CsvSource({
        "AVX2, CHECK, 20",
        "AVX2, WINDOWS, 15",
        "AVX512, CHECK, 150",
        "AVX512, FORCE_SPILLS, 90",
        "AVX512, WINDOWS, 15"
    })
    void sameBitsAsTheInterpreter(X86Target target, Option option, int rounds, @TempDir Path folder)
            throws IOException, InterruptedException {
        try (Bochs bochs = new Bochs(target, folder)) {
            KernelCase.checkSeeds(rounds, bochs.runner(EnumSet.of(Option.CHECK, option)));
        }
    }

    /** The files hold patterns that have code of their own and that random kernels seldom make. */
    @ParameterizedTest
    @EnumSource
    void idioms(X86Target target, @TempDir Path folder) throws IOException, InterruptedException {
        try (Bochs bochs = new Bochs(target, folder);
                Stream<Path> files = Files.list(Path.of("src/test/resources/inga/x86/idioms"))) {
            for (Path file : files.sorted().toList()) {
                Function kernel =
                        Parser.function(new Source(file.toString(), Files.readString(file)));
                for (int lanes = 16; lanes <= 64; lanes *= 2) {
                    KernelCase check =
                            new KernelCase(lanes, lanes, bochs.runner(Set.of(Option.CHECK)));
                    assertNull(check.fault(kernel), file + ", " + lanes + " lanes");
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "AVX2, SYSTEM_V, c5fc46c0, exception 6 at offset 0x0", // kxnorw k0, k0, k0
        "AVX512, SYSTEM_V, 900f0b, exception 6 at offset 0x1", // nop; ud2
        "AVX512, SYSTEM_V, 31db, preserved register 3", // xor ebx, ebx
        "AVX512, WINDOWS, 0f57f6, preserved xmm6", // xorps xmm6, xmm6
        "AVX512, SYSTEM_V, f657ff, a stray write", // not byte ptr [rdi-1]
        "AVX512, SYSTEM_V, 488b47408a40ff, exception 14 at offset 0x4", // read before the buffer
        "AVX512, SYSTEM_V, 488b47408a8000100000, exception 14 at offset 0x4" // read after it
    })
    void theMachineReportsFaults(
            X86Target target, Abi abi, String hex, String message, @TempDir Path folder)
            throws IOException, InterruptedException {
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(hex + "c3"));
        MachineCode code = new MachineCode(bytes, 0, List.of(), "");
        MemorySegment page = MemorySegment.ofArray(new byte[4096]);
        try (Bochs bochs = new Bochs(target, folder)) {
            Error error = assertThrows(Error.class, () -> bochs.run(code, abi, new int[0], page));
            assertTrue(error.toString().contains(message), error::toString);
        }
    }
}
