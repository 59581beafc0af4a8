package inga.lower;

import inga.ir.Constant;
import inga.ir.Value;
import inga.types.Type;

/** What stands for a value of the high IR while it is lowered. It never changes. */
sealed interface Data permits Data.Known, Data.Scalars, Place {
    /** The most scalars that a value keeps in registers. A larger one lies in memory. */
    int MAX_SCALARS = 128;

    /** The type in the high IR. */
    Type type();

    static boolean isLarge(Type type) {
        return type.scalarCount() > MAX_SCALARS;
    }

    /** A constant of any size, kept whole so that it can become a table. */
    record Known(Constant constant) implements Data {
        @Override
        public Type type() {
            return constant.type();
        }
    }

    /** All scalars of a value in order, a matrix's column by column. */
    final class Scalars implements Data {
        private final Type type;
        final Value[] values;

        Scalars(Type type, Value... values) {
            this.type = type;
            this.values = values;
        }

        @Override
        public Type type() {
            return type;
        }
    }
}
