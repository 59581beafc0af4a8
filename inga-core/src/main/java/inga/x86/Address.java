package inga.x86;

import inga.machine.Location;

import java.util.Arrays;

/**
 * An address before allocation, in machine values.
 *
 * @param base a value, {@link #FRAME} or {@link Operand#POOL}
 * @param index a value, or {@link Operand#NONE}
 */
record Address(int base, int index, int scale, int displacement) {
    static final int FRAME = -1;

    static Address of(int base, int displacement) {
        return new Address(base, Operand.NONE, 1, displacement);
    }

    Address indexed(int by, int bytes) {
        return new Address(base, by, bytes, displacement);
    }

    Address plus(int bytes) {
        return new Address(base, index, scale, displacement + bytes);
    }

    /** Some uses, followed by the values that the address needs. */
    int[] after(int... uses) {
        int count = uses.length + (base >= 0 ? 1 : 0) + (index >= 0 ? 1 : 0);
        int[] all = Arrays.copyOf(uses, count);
        if (base >= 0) {
            all[uses.length] = base;
        }
        if (index >= 0) {
            all[count - 1] = index;
        }
        return all;
    }

    /** The operand, given the places of uses that were listed by {@link #after}. */
    Operand resolve(Location[] places) {
        int next = places.length;
        int indexRegister = index >= 0 ? places[--next].number() : Operand.NONE;
        int baseRegister =
                base >= 0 ? places[next - 1].number() : base == FRAME ? Operand.RDI : base;
        return new Operand(baseRegister, indexRegister, scale, displacement, false);
    }
}
