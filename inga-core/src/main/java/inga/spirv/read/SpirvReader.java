package inga.spirv.read;

import inga.ir.Function;
import inga.ir.Program;
import inga.ir.Validator;
import inga.spirv.Binary;
import inga.spirv.Instruction;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/** Makes a program of one entry point of a module. */
public final class SpirvReader {
    /**
     * What to read.
     *
     * @param entry the name of the entry point; null for the only one, or else {@code main}
     * @param stage the stage that the entry point must have; null for any
     * @param specializations values of specialization constants by their id, each converted to the
     *     constant's type; a {@code bool} is true unless it is given zero
     */
    public record Options(
            @Nullable String entry,
            Program.@Nullable Stage stage,
            Map<Integer, Number> specializations) {
        public static final Options DEFAULT = new Options(null, null, Map.of());
    }

    private SpirvReader() {}

    /**
     * Reads an entry point and all that it can reach.
     *
     * @throws Refusal if the module is damaged or needs something that is not supported
     */
    public static Program read(Binary binary, Options options) {
        Index index = new Index(binary);
        Context context = new Context(index, EntryPoint.choose(index, options), options);
        for (Instruction declaration : index.declarations) {
            context.declare(declaration);
        }
        Function entry = context.functions.entry();
        Program program =
                new Program(
                        context.entry.stage,
                        context.globals.listed(),
                        context.functions.all(),
                        entry,
                        context.entry.workgroupSize(context.constants),
                        context.exact || context.entry.isExact(),
                        context.entry.hasOriginUpperLeft(),
                        context.entry.hasEarlyFragmentTests());
        try {
            Validator.check(program);
        } catch (Validator.Fault fault) {
            throw binary.fault(-1, "the module is not valid: " + fault.getMessage());
        }
        return program;
    }
}
