package inga.spirv.read;

import inga.spirv.Instruction;
import inga.spirv.Opcode;

/** What is known of a module while one of its entry points is read. */
final class Context {
    final Index index;
    final EntryPoint entry;
    final Types types = new Types(this);
    final Constants constants;
    final Globals globals;
    final Routes routes = new Routes(this);
    final Functions functions = new Functions(this);

    /** Whether an operation that was read must not be contracted. */
    boolean exact;

    Context(Index index, EntryPoint entry, SpirvReader.Options options) {
        this.index = index;
        this.entry = entry;
        constants = new Constants(this, options.specializations());
        globals = new Globals(this);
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
