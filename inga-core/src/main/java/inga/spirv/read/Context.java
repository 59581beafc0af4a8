package inga.spirv.read;

import inga.spirv.Instruction;
import inga.spirv.Opcode;

/** What is known of a module while one of its entry points is read. */
final class Context {
    /** The most operations and operands that are built; a few words can ask for very many. */
    private static final int MAX_WORK = 1 << 23;

    final Index index;
    final EntryPoint entry;
    final Types types = new Types(this);
    final Constants constants;
    final Globals globals;
    final Routes routes = new Routes(this);
    final Functions functions = new Functions(this);

    /** Whether an operation that was read must not be contracted. */
    boolean exact;

    private int work;

    Context(Index index, EntryPoint entry, SpirvReader.Options options) {
        this.index = index;
        this.entry = entry;
        constants = new Constants(this, options.specializations());
        globals = new Globals(this);
    }

    void spend(int amount, Instruction in) {
        work += amount;
        if (work > MAX_WORK) {
            throw in.fault(
                    "the shader is too large: the limit is "
                            + MAX_WORK
                            + " operations and operands");
        }
    }

    /** Reads a type, a constant or a variable of the module. */
    void declare(Instruction in) {
        if (in.opcode() == Opcode.OpVariable) {
            globals.declare(in);
        } else if (Index.entry(in).hasType()) {
            constants.declare(in);
        } else {
            types.declare(in);
        }
    }
}
