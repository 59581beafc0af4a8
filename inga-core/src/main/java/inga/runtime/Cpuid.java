package inga.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Asks an x86-64 processor what it has, and its operating system which registers it saves. */
final class Cpuid {
    private static final String SYSTEM_V_ARGUMENTS =
            "89f8" // mov eax, edi
                    + "4989f0"; // mov r8, rsi
    private static final String WINDOWS_ARGUMENTS =
            "89c8" // mov eax, ecx
                    + "4989d0"; // mov r8, rdx
    private static final String QUERY =
            "53" // push rbx
                    + "31c9" // xor ecx, ecx
                    + "0fa2" // cpuid
                    + "418900" // mov [r8], eax
                    + "41895804" // mov [r8 + 4], ebx
                    + "41894808" // mov [r8 + 8], ecx
                    + "5b" // pop rbx
                    + "c3"; // ret
    private static final String READ_XCR0 =
            "31c9" // xor ecx, ecx
                    + "0f01d0" // xgetbv
                    + "c3"; // ret

    private static final int EAX = 0;
    private static final int EBX = 1;
    private static final int ECX = 2;

    /** FMA, POPCNT, OSXSAVE, AVX and F16C. */
    private static final int LEAF_1_AVX2 = 1 << 12 | 1 << 23 | 1 << 27 | 1 << 28 | 1 << 29;

    /** BMI1, AVX2 and BMI2. */
    private static final int LEAF_7_AVX2 = 1 << 3 | 1 << 5 | 1 << 8;

    /** F, DQ, BW and VL. */
    private static final int LEAF_7_AVX512 = 1 << 16 | 1 << 17 | 1 << 30 | 1 << 31;

    private static final int EXTENDED_LEAF = 0x8000_0001;
    private static final int LZCNT = 1 << 5;
    private static final int SAVES_YMM = 0x06;
    private static final int SAVES_ZMM = 0xE6;

    private Cpuid() {}

    /** The best engine that this processor can run. */
    static Engine best() {
        CodePages code = new CodePages(stubs(Host.isWindows()));
        try {
            MemorySegment query = code.entry();
            if (ask(query, 0, EAX) < 7
                    || !has(ask(query, 1, ECX), LEAF_1_AVX2)
                    || !has(ask(query, EXTENDED_LEAF, ECX), LZCNT)) {
                return Engine.INTERPRETER;
            }
            int features = ask(query, 7, EBX);
            int saved =
                    (int) Native.call(query.asSlice(query.byteSize() - READ_XCR0.length() / 2), 0);
            if (!has(features, LEAF_7_AVX2) || !has(saved, SAVES_YMM)) {
                return Engine.INTERPRETER;
            }
            return has(features, LEAF_7_AVX512) && has(saved, SAVES_ZMM)
                    ? Engine.AVX512
                    : Engine.AVX2;
        } finally {
            code.run();
        }
    }

    /** The function {@code void query(int leaf, int *registers)}, and then one that reads XCR0. */
    static ByteBuffer stubs(boolean windows) {
        String code =
                windows
                        ? WINDOWS_ARGUMENTS + QUERY + READ_XCR0
                        : SYSTEM_V_ARGUMENTS + QUERY + READ_XCR0;
        return ByteBuffer.wrap(HexFormat.of().parseHex(code));
    }

    private static int ask(MemorySegment query, int leaf, int register) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment registers = arena.allocate(3 * Integer.BYTES, Integer.BYTES);
            Native.call(query, leaf, registers.address());
            return registers.toArray(ValueLayout.JAVA_INT)[register];
        }
    }

    private static boolean has(int bits, int wanted) {
        return (bits & wanted) == wanted;
    }
}
