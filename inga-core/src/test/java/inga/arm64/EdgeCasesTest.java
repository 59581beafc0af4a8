package inga.arm64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.KernelCase;
import inga.ir.Function;
import inga.ir.text.Parser;
import inga.machine.CpuTarget.Option;
import inga.machine.MachineCode;
import inga.source.Source;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What random kernels are too small or too unlucky to reach. */
class EdgeCasesTest {
    private static final int LANES = 64;

    /** Both zeros, a quiet and a signalling NaN, an infinity, a denormal, 2^31 and -1. */
    private static final int[] FLOATS = {
        0, 0x8000_0000, 0x7FC0_0000, 0x7F80_0001, 0xFF80_0000, 1, 0x4F00_0000, 0xBF80_0000
    };

    /** Ways to make an operand, which differ in what the back end can prove of it. */
    private static final List<String> OPERANDS =
            List.of(
                    "fneg %s",
                    "fabs %s",
                    "fmul %s, 3.0",
                    "fadd %s, 1.0",
                    "fsub %s, 0.0",
                    "fsub 0.0, %s",
                    "fmax %s, -1.0",
                    "fmin %s, 0.0",
                    "fmax %s, 0.0",
                    "fmin -0.0, %s");

    @TempDir Path folder;

    @Test
    void minimaAndMaximaOfZerosAndNaNs() throws IOException, InterruptedException {
        StringBuilder body =
                new StringBuilder(
                        """
                %i = and %lane, 7
                %j = ushr %lane, 3
                %x: f32 = load #4 %in, %i, true
                %y: f32 = load #4 %in, %j, true
                """);
        int count = OPERANDS.size();
        for (int i = 0; i < count; i++) {
            body.append("%%x%d = %s\n".formatted(i, OPERANDS.get(i).formatted("%x")));
            body.append("%%y%d = %s\n".formatted(i, OPERANDS.get(i).formatted("%y")));
        }
        for (int i = 0; i < 2 * count * count; i++) {
            body.append(
                    """
                    %%r# = %s %%x%d, %%y%d
                    %%nan# = fne %%r#, %%r#
                    %%s# = select %%nan#, 123.0, %%r#
                    %%at# = iadd %%lane, %d
                    store #4 %%out, %%at#, true, %%s#
                    """
                            .formatted(
                                    i % 2 == 0 ? "fmin" : "fmax",
                                    i / 2 % count,
                                    i / 2 / count,
                                    i * LANES)
                            .replaceAll("(?<=\\w)#", Integer.toString(i)));
        }
        compare(kernel("", body), 2 * count * count * LANES);
    }

    @Test
    void framesAndPoolsBeyondAnyImmediate() throws IOException, InterruptedException {
        String words =
                Arrays.toString(IntStream.range(0, 20_000).toArray()).replaceAll("\\d+", "0x$0");
        String memories =
                "shared $big 4300000\ntable $table {"
                        + words.substring(1, words.length() - 1)
                        + "}\n";
        String body =
                """
                %big = memory $big
                %table = memory $table
                %i = imul %lane, 311
                %word: i32 = load #4 %table, %i, true
                %far = iadd %lane, 4299001
                store #4 %big, %far, true, %word
                %back = isub 4299064, %lane
                %found: i32 = load #4 %big, %back, true
                %mixed = imul %found, 123456789
                %sum = iadd %mixed, %word
                store #4 %out, %lane, true, %sum
                """;
        compare(kernel(memories, body), LANES);
    }

    @Test
    void aLoopOfMoreThanAMebibyteRunsAndStops() throws IOException, InterruptedException {
        int steps = 3000;
        StringBuilder body =
                new StringBuilder(
                        """
                %first = imul %lane, %lane
                %total = loop ^turns %i = 0, %v0 = %first {
                %done = sle 3, %i
                if %done {
                exit ^turns %v0
                }
                """);
        for (int i = 0; i < steps; i++) {
            body.append("%%h%d = umul_high %%v%d, -7\n".formatted(i, i));
            body.append("%%v%d = iadd %%h%d, %%first\n".formatted(i + 1, i));
        }
        body.append(
                "%next = iadd %i, 1\nrepeat %next, %v"
                        + steps
                        + "\n}\nstore #4 %out, %lane, true, %total\n");
        MachineCode code = compare(kernel("", body), LANES);
        assertTrue(code.bytes().limit() > 1.1 * (1 << 20), () -> code.bytes().toString());
        try (Qemu qemu = new Qemu(folder.resolve("stopped"))) {
            assertEquals(1, qemu.run(code, true, new int[0], buffers(LANES)));
        }
    }

    private static Function kernel(String memories, CharSequence body) {
        String text =
                """
                buffer $input 0 read_only
                buffer $output 1
                %s
                func &kernel() {
                %%lane: i32 = lane_index
                %%in = memory $input
                %%out = memory $output
                %s
                return
                }
                """
                        .formatted(memories, body);
        return Parser.function(new Source("kernel", text));
    }

    private static MemorySegment[] buffers(int outputWords) {
        return new MemorySegment[] {
            MemorySegment.ofArray(FLOATS.clone()), MemorySegment.ofArray(new int[outputWords])
        };
    }

    private MachineCode compare(Function kernel, int outputWords)
            throws IOException, InterruptedException {
        MemorySegment[] expected = buffers(outputWords);
        MemorySegment[] actual = buffers(outputWords);
        KernelCase.interpret(kernel, LANES, new int[0], expected);
        MachineCode code = Arm64Target.NEON.compile(kernel, LANES, Set.of(Option.FORCE_SPILLS));
        try (Qemu qemu = new Qemu(folder)) {
            assertEquals(0, qemu.run(code, false, new int[0], actual));
        }
        assertEquals(-1, expected[1].mismatch(actual[1]), "the first byte that differs");
        return code;
    }
}
