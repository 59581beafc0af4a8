package inga.spirv.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.lang.FrontEnd;
import inga.runtime.DeepStack;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.spirv.Binary;
import inga.spirv.Modules;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

class SpirvReaderTest {
    private static final String ENTRIES =
            """
            OpEntryPoint GLCompute %f "first"
            OpEntryPoint GLCompute %g "second"
            OpEntryPoint Vertex %f "second"
            OpExecutionMode %f LocalSize 1 1 1
            OpExecutionMode %g LocalSize 2 1 1
            %void = OpTypeVoid
            %action = OpTypeFunction %void
            %f = OpFunction %void None %action %a = OpLabel OpReturn OpFunctionEnd
            %g = OpFunction %void None %action %b = OpLabel OpReturn OpFunctionEnd
            """;

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '`',
            textBlock =
                    """
                    OpCapability Shader => OpCapability RayQueryKHR => OpCapability: the Capability RayQueryKHR is not supported
                    Logical => Physical64 => OpMemoryModel: the AddressingModel Physical64 is not supported
                    GLCompute => Geometry => OpEntryPoint: the ExecutionModel Geometry is not supported
                    LocalSize 1 1 1 => LocalSize 64 64 1 => OpEntryPoint: a workgroup must have from 1 to 1024 invocations
                    ArrayStride 4 => ArrayStride 2 => OpTypeRuntimeArray: an array in a block needs a decoration ArrayStride that is a multiple of 4
                    Offset 0 => Offset 6 => OpTypeStruct: member 0 in a block needs a decoration Offset that is a multiple of 4
                    %int %k %k => %int %k %k2 => OpIAdd: an operand is not defined
                    OpSLessThan %bool => OpSLessThan %int => OpSLessThan: expected i32, found bool
                    OpLoopMerge %end %only None => OpNop => OpLabel: the branches to this block are not structured
                    OpStore %late %i99 => %r = OpFunctionCall %void %main => OpFunctionCall: recursion is not allowed
                    OpReturn => OpKill => OpKill: this is only for fragment shaders
                    StorageBuffer => PushConstant => OpVariable: only a storage buffer can hold a run-time array
                    """)
    void refuses(String old, String changed, String message) throws IOException {
        Binary module = Modules.assemble(text("phis.spvasm").replace(old, changed));
        Refusal refusal = assertThrows(Refusal.class, () -> read(module));
        assertEquals(message, refusal.getMessage());
        assertTrue(Objects.requireNonNull(refusal.span()).text().startsWith("Op"));
    }

    @Test
    void aFaultInWordsHasItsOffset() {
        int[] words = Modules.assemble("OpCapability Shader OpCapability Kernel").words();
        assertEquals("word 7: OpCapability: the Capability Kernel is not supported", fault(words));
        assertEquals(
                "word 7: the module ends inside an instruction", fault(Arrays.copyOf(words, 8)));
        words[1] = Binary.version(7);
        assertEquals("word 1: SPIR-V 1.7 is not supported, only 1.0 to 1.6", fault(words));
        assertEquals("word 0: this is not SPIR-V: the magic number is missing", fault(new int[0]));
    }

    @Test
    void choosesAnEntryPointByNameAndStage() {
        assertEquals(List.of(1, 1, 1), entry("first", null).workgroupSize());
        assertEquals(List.of(2, 1, 1), entry("second", Program.Stage.COMPUTE).workgroupSize());
        assertEquals(Program.Stage.VERTEX, entry(null, Program.Stage.VERTEX).stage());
        String all = "; it has 'first' (compute), 'second' (compute), 'second' (vertex)";
        assertEquals(
                "choose an entry point of the module by its name or stage" + all,
                assertThrows(Refusal.class, () -> entry("second", null)).getMessage());
        assertEquals(
                "the module has no vertex entry point 'first'" + all,
                assertThrows(Refusal.class, () -> entry("first", Program.Stage.VERTEX))
                        .getMessage());
    }

    @Test
    void noContractionMakesAProgramExact() throws IOException {
        String text = text("floats.spvasm");
        assertFalse(read(Modules.assemble(text)).exact());
        assertTrue(read(Modules.assemble(text + "OpDecorate %near NoContraction")).exact());
    }

    @Test
    void nestingIsLimited() {
        StringBuilder ifs = new StringBuilder("%bool = OpTypeBool %yes = OpConstantTrue %bool\n");
        ifs.append("%f = OpFunction %void None %action\n");
        for (int i = 0; i < 1100; i++) {
            ifs.append("%%h%d = OpLabel OpSelectionMerge %%m%d None".formatted(i, i));
            ifs.append(" OpBranchConditional %%yes %%h%d %%m%d\n".formatted(i + 1, i));
            ifs.append("%%m%d = OpLabel OpReturn\n".formatted(i));
        }
        String text = ENTRIES.replace("%f = OpFunction %void None %action %a", ifs + "%h1100");
        SpirvReader.Options first = new SpirvReader.Options("first", null, Map.of());
        assertEquals(
                "OpBranchConditional: constructs can be nested at most 1023 deep",
                assertThrows(
                                Refusal.class,
                                () ->
                                        DeepStack.call(
                                                () ->
                                                        SpirvReader.read(
                                                                Modules.assemble(text), first)))
                        .getMessage());
    }

    @Test
    void typesThatDoubleAreLimited() {
        StringBuilder text = new StringBuilder(ENTRIES + "%s0 = OpTypeStruct\n");
        for (int i = 0; i < 60; i++) {
            text.append("%%s%d = OpTypeStruct %%s%d %%s%d\n".formatted(i + 1, i, i));
        }
        int[] words = Modules.assemble(text.toString().replace("first", "main")).words();
        assertTrue(fault(words).endsWith("OpTypeStruct: a type can have at most 2097152 parts"));
    }

    @Test
    void interfacesAndImagesAreAsTheGlslFrontEndHasThem() throws IOException, InterruptedException {
        Path file = Modules.FOLDER.resolve("interfaces.vert");
        String text = Files.readString(file);
        Program read = read(Binary.decode("a.spv", Modules.glslc(file, text, "-O0")));
        FrontEnd.Options options =
                FrontEnd.Options.of(FrontEnd.Language.GLSL, Program.Stage.VERTEX);
        Program compiled =
                Objects.requireNonNull(
                        FrontEnd.compile(new Source("<stdin>", text), options, new Diagnostics()));
        assertEquals(interfaces(compiled), interfaces(read));
        assertEquals(imageOperations(compiled), imageOperations(read));
    }

    private static List<String> interfaces(Program program) {
        return program.globals().stream()
                .map(
                        each ->
                                Arrays.asList(
                                                each.builtin == null
                                                        ? each.name + each.type
                                                        : each.builtin,
                                                each.space,
                                                Math.max(each.set, 0),
                                                each.binding,
                                                each.location,
                                                each.format)
                                        .toString())
                .sorted()
                .toList();
    }

    /** Each with its line and the types of its operands. */
    private static List<String> imageOperations(Program program) {
        return program.entry().instructions().stream()
                .filter(
                        inst ->
                                inst.is(Op.TEXTURE)
                                        || inst.is(Op.IMAGE_STORE)
                                        || inst.is(Op.IMAGE_UPDATE))
                .map(SpirvReaderTest::describe)
                .toList();
    }

    private static String describe(Inst inst) {
        int line = Objects.requireNonNull(inst.span()).location().line();
        return line + " " + inst.attribute() + inst.args().stream().map(Value::type).toList();
    }

    private static Program entry(@Nullable String name, Program.@Nullable Stage stage) {
        return SpirvReader.read(
                Modules.assemble(ENTRIES), new SpirvReader.Options(name, stage, Map.of()));
    }

    private static String fault(int[] words) {
        return assertThrows(Refusal.class, () -> read(new Binary("a.spv", words))).getMessage();
    }

    private static Program read(Binary module) {
        return SpirvReader.read(module, SpirvReader.Options.DEFAULT);
    }

    private static String text(String name) throws IOException {
        return Files.readString(Modules.FOLDER.resolve(name));
    }
}
