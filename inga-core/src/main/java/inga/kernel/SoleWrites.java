package inga.kernel;

import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;

import org.jspecify.annotations.Nullable;

/**
 * Finds the variables that are written once, whole and unconditionally, as most parameters are.
 * Linking sees through them to tell which texture is read, and where.
 */
final class SoleWrites {
    /**
     * By the id of a variable: its only write, or the variable itself if there is no such thing.
     */
    private final @Nullable Inst[] writes;

    SoleWrites(Function function) {
        writes = new Inst[function.valueCount()];
        for (Inst inst : function.instructions()) {
            if (inst.op() == Op.WRITE || inst.op() == Op.UPDATE) {
                note(inst);
            }
        }
    }

    /** What is written to a variable, if it is one of those. */
    @Nullable Value of(Inst variable) {
        Inst write = writes[variable.id()];
        return write == null || write == variable ? null : write.arg(1);
    }

    /** What a read gives, if that is known. */
    @Nullable Value valueOf(Inst read) {
        if (!(read.arg(0) instanceof Inst variable)) {
            return null;
        }
        Inst write = writes[variable.id()];
        return write != null && write.id() < read.id() ? of(variable) : null;
    }

    private void note(Inst write) {
        Value root = write.arg(0);
        while (root.is(Op.ACCESS)) {
            root = ((Inst) root).arg(0);
        }
        if (root instanceof Inst variable && variable.op() == Op.VAR) {
            boolean sole =
                    writes[variable.id()] == null
                            && write.op() == Op.WRITE
                            && write.arg(0) == variable
                            && write.block() == variable.block();
            writes[variable.id()] = sole ? write : variable;
        }
    }
}
