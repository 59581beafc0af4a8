package inga.spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import inga.source.Refusal;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Holds the assembler and the disassembler against spirv-as and spirv-dis. */
class AssemblyTest {
    @ParameterizedTest
    @MethodSource("inga.spirv.Modules#handWritten")
    void agreesOnModules(Path file) throws IOException, InterruptedException {
        agrees(Files.readString(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"functions.comp", "textures.frag"})
    void readsWhatSpirvDisWrites(String name, @TempDir Path folder)
            throws IOException, InterruptedException {
        Path file = Modules.FOLDER.resolve(name);
        Path module =
                Files.write(
                        folder.resolve("a.spv"),
                        Modules.glslc(file, Files.readString(file), "-O0"));
        agrees(OutsideTool.require("spirv-dis").run("", module.toString()));
    }

    @Test
    void agreesOnLiterals() throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder("OpSourceExtension \"a \\\" ; \\\\ b\"\r\n");
        String[] rows = {
            "OpTypeFloat 16:1.5 -0.1 65504 0x1p-24 0x1p+16 -0x1.8p+16 0.7",
            "OpTypeFloat 32:-0.0 .5 1e-3 3.4028235e38 0x1p-149 -0x1p+128 0x1.0002p+128 16777217",
            "OpTypeFloat 64:0.1 1e308 0x1p-1074 0x1.8p+1024",
            "OpTypeInt 8 1:-128 127 0xff",
            "OpTypeInt 16 0:65535 0x8000",
            "OpTypeInt 32 1:-2147483648 0x80000000 -0x10 !7",
            "OpTypeInt 64 0:18446744073709551615 0x100000000",
            "OpTypeInt 64 1:-9223372036854775808 -1"
        };
        for (int i = 0; i < rows.length; i++) {
            String[] row = rows[i].split(":", -1);
            text.append("%t" + i + " = " + row[0] + "\n");
            for (String number : row[1].split(" ", -1)) {
                text.append("%c" + text.length() + " = OpConstant %t" + i + " " + number + "\n");
            }
        }
        agrees(
                text
                        + "%wide = OpUndef %t7 OpSwitch %wide %a -1 %b\nOpStore %a %b Volatile|Aligned 4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '`',
            textBlock =
                    """
                    OpNop OpRetrun => 1:7: error: expected an instruction, found 'OpRetrun'; did you mean 'OpReturn'?
                    OpCapability Shaderr => 1:14: error: expected a value of Capability, found 'Shaderr'; did you mean 'Shader'?
                    OpTypeVoid => 1:1: error: OpTypeVoid needs a result: %name = OpTypeVoid
                    %a = OpReturn => 1:6: error: OpReturn has no result
                    %a = OpTypeInt 32 => 1:6: error: OpTypeInt needs more operands
                    OpBranch a => 1:10: error: expected an id such as %name, found 'a'
                    OpName %a "b => 1:11: error: this string never ends
                    %t = OpTypeInt 8 1 %c = OpConstant %t 128 => 1:39: error: expected a signed 8-bit integer, found '128'
                    %t = OpTypeFloat 32 %c = OpConstant %t 1e39 => 1:40: error: expected a 32-bit float, found '1e39'
                    """)
    void saysWhereAFaultIs(String text, String message) {
        Refusal refusal = assertThrows(Refusal.class, () -> Modules.assemble(text));
        assertEquals("a.spvasm:" + message, refusal.diagnostic().headline());
    }

    private static void agrees(String text) throws IOException, InterruptedException {
        Binary ours = Modules.assemble(text);
        assertArrayEquals(body(Modules.madeBy("spirv-as", text)), body(ours.bytes()));
        assertArrayEquals(
                body(ours.bytes()),
                body(Modules.madeBy("spirv-as", Disassembler.disassemble(ours))));
    }

    /** Without the version and the generator. */
    private static byte[] body(byte[] module) {
        return Arrays.copyOfRange(module, 3 * Integer.BYTES, module.length);
    }
}
