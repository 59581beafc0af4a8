package inga.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.FormatterOptions;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;

import org.jspecify.annotations.Nullable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks code against its {@link Listing} with the decoder of the iced library. */
final class Disassembly {
    private static final Set<Integer> X86_64_V3 =
            Set.of(
                    CpuidFeature.INTEL8086,
                    CpuidFeature.INTEL186,
                    CpuidFeature.INTEL386,
                    CpuidFeature.INTEL486,
                    CpuidFeature.X64,
                    CpuidFeature.CMOV,
                    CpuidFeature.MULTIBYTENOP,
                    CpuidFeature.POPCNT,
                    CpuidFeature.LZCNT,
                    CpuidFeature.BMI1,
                    CpuidFeature.BMI2,
                    CpuidFeature.F16C,
                    CpuidFeature.FMA,
                    CpuidFeature.AVX,
                    CpuidFeature.AVX2);
    private static final Set<Integer> ADDED_BY_V4 =
            Set.of(
                    CpuidFeature.AVX512F,
                    CpuidFeature.AVX512DQ,
                    CpuidFeature.AVX512BW,
                    CpuidFeature.AVX512VL);

    private static final Pattern INSTRUCTION = Pattern.compile("  (\\p{XDigit}+)  (.*)");
    private static final Pattern END = Pattern.compile("; (\\d+) bytes of code");
    private static final Pattern POOL = Pattern.compile("\\[pool(?:\\+0x(\\p{XDigit}+))?]");

    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private final IntelFormatter formatter = new IntelFormatter();
    private int end;

    private record Line(int offset, String text) {}

    private Disassembly(String listing) {
        List<String> waiting = new ArrayList<>();
        for (String line : listing.lines().toList()) {
            Matcher instruction = INSTRUCTION.matcher(line);
            Matcher last = END.matcher(line);
            if (instruction.matches()) {
                int offset = Integer.parseInt(instruction.group(1), 16);
                lines.add(new Line(offset, instruction.group(2)));
                waiting.forEach(label -> labels.put(label, offset));
                waiting.clear();
            } else if (last.matches()) {
                end = Integer.parseInt(last.group(1));
            } else if (line.endsWith(":")) {
                waiting.add(line.substring(0, line.length() - 1));
            }
        }
        FormatterOptions options = formatter.getOptions();
        options.setSpaceAfterOperandSeparator(true);
        options.setHexPrefix("0x");
        options.setHexSuffix("");
        options.setUppercaseHex(false);
        options.setSmallHexNumbersInDecimal(false);
        options.setBranchLeadingZeros(false);
        options.setShowBranchSize(false);
        options.setUsePseudoOps(false);
        options.setMemorySizeOptions(MemorySizeOptions.ALWAYS);
    }

    /**
     * Requires each instruction to decode to the listing's offset and text, and to be one that a
     * target may use.
     */
    static void check(ByteBuffer code, String listing, X86Target target) {
        new Disassembly(listing).check(code, target);
    }

    private void check(ByteBuffer code, X86Target target) {
        byte[] bytes = new byte[end];
        code.get(0, bytes);
        Decoder decoder = new Decoder(64, bytes, 0L);
        for (Line line : lines) {
            assertEquals(line.offset(), decoder.getIP(), line::text);
            Instruction decoded = decoder.decode();
            assertEquals(resolve(line.text()), text(decoded));
            for (int feature : decoded.getCpuidFeatures()) {
                assertTrue(
                        X86_64_V3.contains(feature)
                                || (target == X86Target.AVX512 && ADDED_BY_V4.contains(feature)),
                        () -> target + " lacks feature " + feature + ": " + line.text());
            }
        }
        assertEquals(end, decoder.getIP());
    }

    /** Replaces names by the addresses that the decoder shows. */
    private String resolve(String text) {
        if (text.startsWith("j")) {
            String[] parts = text.split(" ", 2);
            return "%s %#x".formatted(parts[0], labels.get(parts[1]));
        }
        int pool = Math.ceilDiv(end, 64) * 64;
        return POOL.matcher(text).replaceAll(at -> "[%#x]".formatted(pool + hex(at.group(1))));
    }

    private String text(Instruction decoded) {
        if (decoded.getMnemonic() == Mnemonic.NOP) {
            return "nop";
        }
        StringOutput out = new StringOutput();
        formatter.format(decoded, out);
        // It shows the mask of a gather or a scatter as an operand.
        boolean indexed = decoded.isVsib();
        return indexed ? out.toString().replaceFirst(", (k\\d),", "{$1},") : out.toString();
    }

    private static int hex(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits, 16);
    }
}
