package inga.fuzz;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import inga.machine.CpuTarget.Option;
import inga.runtime.Engine;
import inga.runtime.Executable;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.Set;

/** The JITs give the interpreter's bits for random kernels, as built and once optimized. */
class CompiledKernelsTest {
    @ParameterizedTest
    @CsvSource({
        "AVX2, false",
        "AVX2, true",
        "AVX512, false",
        "AVX512, true",
        "NEON, false",
        "NEON, true"
    })
    void sameBitsAsTheInterpreter(Engine engine, boolean spills) {
        assumeTrue(engine.isAvailable(), engine::obstacle);
        Set<Option> options =
                spills ? Set.of(Option.CHECK, Option.FORCE_SPILLS) : Set.of(Option.CHECK);
        KernelCase.checkSeeds(
                90,
                (kernel, lanes, arguments, buffers) -> {
                    try (Executable code = engine.load(kernel, lanes, options)) {
                        code.run(arguments, buffers);
                    }
                });
    }
}
