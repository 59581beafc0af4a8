package inga.spirv.read;

import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.Backend;
import inga.ComputeShader;
import inga.Options;
import inga.ShaderException;
import inga.ShaderSource;
import inga.Shaders;
import inga.fuzz.Seeds;
import inga.ir.Program;
import inga.source.Refusal;
import inga.spirv.Binary;
import inga.spirv.Disassembler;
import inga.spirv.Instruction;
import inga.spirv.Modules;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Changes words of modules at random. Each result must be refused, or else compile and run; the
 * interpreter would throw at an access outside a buffer.
 */
class DamagedModulesTest {
    private static final Options OPTIONS =
            Options.DEFAULT.withThreads(1).withTimeLimit(Duration.ofMillis(50));

    @Test
    void aDamagedModuleIsRefusedOrRuns() throws IOException, InterruptedException {
        List<Binary> modules = new ArrayList<>();
        for (Path file : Modules.files(Modules.FOLDER, "")) {
            String text = Files.readString(file);
            modules.add(
                    file.toString().endsWith(".spvasm")
                            ? Modules.assemble(text)
                            : Binary.decode("a.spv", Modules.glslc(file, text, "-O0")));
        }
        int refused = 0;
        long[] seeds = Seeds.of(400);
        for (long seed : seeds) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            int[] words = damage(modules.get(random.nextInt(modules.size())), random);
            try {
                use(
                        new Binary("a.spv", words),
                        OPTIONS.withBackend(seed % 4 == 0 ? Backend.AUTO : Backend.INTERPRETER));
            } catch (Refusal | ShaderException expected) {
                refused++;
            } catch (RuntimeException bug) {
                throw new AssertionError("seed " + seed, bug);
            }
        }
        assertTrue(seeds.length < 100 || (refused > 0 && refused < seeds.length));
    }

    @Test
    void damagedTextIsRefusedOrAssembled() throws IOException {
        String text = Files.readString(Modules.FOLDER.resolve("floats.spvasm"));
        String noise = "%=\"\\;|!-x.p09 \n";
        for (long seed : Seeds.of(300)) {
            Random random = new Random(seed);
            StringBuilder damaged = new StringBuilder(text);
            damaged.setCharAt(
                    random.nextInt(text.length()), noise.charAt(random.nextInt(noise.length())));
            damaged.setLength(random.nextBoolean() ? text.length() : random.nextInt(text.length()));
            try {
                Disassembler.disassemble(Modules.assemble(damaged.toString()));
            } catch (Refusal refusal) {
                assertTrue(refusal.span() != null, "seed " + seed);
            }
        }
    }

    private static int[] damage(Binary module, Random random) {
        int[] words = module.words();
        List<Instruction> all = new ArrayList<>(module.instructions());
        all.removeIf(
                in ->
                        in.name()
                                .matches(
                                        "Op(Line|Name|MemberName|String|Source.*|ModuleProcessed)"));
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            Instruction victim = all.get(random.nextInt(all.size()));
            int at = victim.offset() + random.nextInt(victim.count() + 1);
            int earlier = Math.max(Binary.HEADER_WORDS, at - random.nextInt(60));
            words[at] =
                    switch (random.nextInt(8)) {
                        case 0 -> words[at] ^ 1 << random.nextInt(Integer.SIZE);
                        case 1 ->
                                words[at] & ~0xFFFF
                                        | random.nextInt(
                                                at == victim.offset() ? 404 : module.bound());
                        case 2, 3 -> words[earlier];
                        default -> words[at] + random.nextInt(-6, 7);
                    };
        }
        return words;
    }

    private static void use(Binary module, Options options) {
        Program program = SpirvReader.read(module, SpirvReader.Options.DEFAULT);
        ShaderSource source = ShaderSource.spirv("a.spv", module.bytes());
        if (program.stage() != Program.Stage.COMPUTE) {
            Shaders.ir(source, options);
        } else {
            try (ComputeShader shader = ComputeShader.compile(source, options)) {
                ComputeShader bound = shader;
                for (String block : shader.blocks()) {
                    bound = bound.withBuffer(block, new int[101]);
                }
                bound.dispatch(1);
            }
        }
        Disassembler.disassemble(module);
    }
}
