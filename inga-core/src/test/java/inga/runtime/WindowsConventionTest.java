package inga.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import inga.fuzz.KernelCase;
import inga.ir.Function;
import inga.machine.CpuTarget.Option;
import inga.machine.Frame;
import inga.machine.MachineCode;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;

/** The code for Windows runs when it is called by gcc's idea of that system's convention. */
class WindowsConventionTest {
    private static MemorySegment harness = MemorySegment.NULL;

    @BeforeAll
    static void buildHarness(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(Engine.AVX2.isAvailable() && !Host.isWindows(), "needs System V and AVX2");
        String library = folder.resolve("harness.so").toString();
        OutsideTool.require("gcc")
                .run(
                        "",
                        "-O2",
                        "-shared",
                        "-fPIC",
                        "-o",
                        library,
                        "src/test/resources/inga/runtime/windows.c");
        harness = Native.find(library, "call");
    }

    @Test
    void kernels() {
        KernelCase.checkSeeds(12, WindowsConventionTest::run);
    }

    @Test
    void theProcessorQuery() {
        CodePages usual = new CodePages(Cpuid.stubs(false));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment expected = arena.allocate(JAVA_INT, 3);
            MemorySegment actual = arena.allocate(JAVA_INT, 3);
            int result = (int) Native.call(usual.entry(), 7, expected.address());
            assertEquals(result, call(Cpuid.stubs(true), 7, actual.address()));
            assertArrayEquals(expected.toArray(JAVA_INT), actual.toArray(JAVA_INT));
        } finally {
            usual.run();
        }
    }

    @Test
    void theHarnessSeesChangedRegisters() {
        // Zeroes nothing, rsi, rdi, xmm6 or xmm15; then mov eax, ecx; ret.
        for (String change : new String[] {"", "31f6", "31ff", "0f57f6", "450f57ff"}) {
            ByteBuffer code = ByteBuffer.wrap(HexFormat.of().parseHex(change + "89c8c3"));
            assertEquals(change.isEmpty() ? 5 : -1, call(code, 5, 0), change);
        }
    }

    private static void run(Function kernel, int lanes, int[] arguments, MemorySegment[] buffers) {
        MachineCode code = Host.best().target().compile(kernel, lanes, Set.of(Option.WINDOWS));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment frame =
                    arena.allocate(
                            code.frameBytes() + Frame.buffer(buffers.length), Frame.ALIGNMENT);
            MemorySegment.copy(arguments, 0, frame, JAVA_INT, Frame.argument(0), arguments.length);
            for (int slot = 0; slot < buffers.length; slot++) {
                frame.set(ADDRESS, Frame.buffer(slot), buffers[slot]);
            }
            assertEquals(0, call(code.bytes(), frame.address(), 0));
        }
    }

    private static int call(ByteBuffer code, long first, long second) {
        CodePages pages = new CodePages(code);
        try {
            return (int) Native.call(harness, pages.entry().address(), first, second);
        } finally {
            pages.run();
        }
    }
}
