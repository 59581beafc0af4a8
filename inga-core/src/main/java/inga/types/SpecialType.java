package inga.types;

import java.util.Locale;

/** The types that hold no data of the program. */
public enum SpecialType implements Type {
    VOID,
    /** A range of words that the low IR loads from and stores to. */
    MEMORY,
    /** The type of an expression that has been reported as wrong. It never reaches the IR. */
    POISON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
