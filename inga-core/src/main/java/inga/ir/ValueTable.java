package inga.ir;

import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Objects;

/** The latest instruction built for each pure computation, for value numbering. */
final class ValueTable {
    private @Nullable Inst[] slots = new Inst[256];
    private int size;

    /** The slot that holds this computation, or the empty one where it belongs. */
    int find(Op op, Type type, int imm, @Nullable Object attribute, Value[] args) {
        int hash = op.ordinal() * 31 + imm + Objects.hashCode(attribute);
        for (Value arg : args) {
            hash = hash * 0x01000193 + arg.hashCode();
        }
        int slot = hash * 0x9E3779B9 >>> Integer.numberOfLeadingZeros(slots.length - 1);
        for (Inst inst = slots[slot]; inst != null; inst = slots[slot]) {
            if (inst.op() == op
                    && inst.imm() == imm
                    && Arrays.equals(inst.args, args)
                    && Objects.equals(inst.attribute(), attribute)
                    && inst.type().equals(type)) {
                break;
            }
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }

    @Nullable Inst get(int slot) {
        return slots[slot];
    }

    void put(int slot, Inst inst) {
        boolean added = slots[slot] == null;
        slots[slot] = inst;
        if (added && ++size * 2 > slots.length) {
            grow();
        }
    }

    private void grow() {
        @Nullable Inst[] old = slots;
        slots = new Inst[old.length * 4];
        for (Inst inst : old) {
            if (inst != null) {
                slots[find(inst.op(), inst.type(), inst.imm(), inst.attribute(), inst.args)] = inst;
            }
        }
    }
}
