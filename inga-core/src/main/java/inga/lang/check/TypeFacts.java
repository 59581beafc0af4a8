package inga.lang.check;

import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import java.util.HashMap;
import java.util.Map;

/** What a type holds at any depth. A struct is walked once, however often it is nested. */
final class TypeFacts {
    /** Something that a type can be or hold. */
    enum Trait {
        ARRAY,
        UNSIZED,
        STRUCT,
        OPAQUE,
        COUNTER,
        BOOL,
        /** A number that cannot be interpolated: an integer or a double. */
        FLAT
    }

    /** Slots are scalars and handles, saturating at {@code Integer.MAX_VALUE}. */
    record Facts(int traits, int slots, int depth) {}

    private final Map<StructType, Facts> structs = new HashMap<>();

    boolean has(Type type, Trait trait) {
        return (of(type).traits & bit(trait)) != 0;
    }

    Facts of(Type type) {
        if (type instanceof ArrayType array) {
            Facts element = of(array.element());
            long slots = (long) element.slots * Math.max(array.length(), 1);
            int own = bit(Trait.ARRAY) | (array.isUnsized() ? bit(Trait.UNSIZED) : 0);
            return new Facts(element.traits | own, saturate(slots), element.depth + 1);
        }
        if (type instanceof StructType struct) {
            return ofStruct(struct);
        }
        if (type instanceof OpaqueType opaque) {
            boolean counter = opaque.kind() == OpaqueType.Kind.ATOMIC_COUNTER;
            return new Facts(bit(Trait.OPAQUE) | (counter ? bit(Trait.COUNTER) : 0), 1, 0);
        }
        ScalarType scalar = type.isPrimitive() ? type.scalar() : ScalarType.F32;
        boolean flat = scalar.isInteger() || scalar == ScalarType.F64;
        int traits = scalar == ScalarType.BOOL ? bit(Trait.BOOL) : flat ? bit(Trait.FLAT) : 0;
        return new Facts(traits, type.scalarCount(), 0);
    }

    private Facts ofStruct(StructType struct) {
        Facts facts = structs.get(struct);
        if (facts == null) {
            int traits = bit(Trait.STRUCT);
            long slots = 0;
            int depth = 0;
            for (StructType.Member member : struct.members()) {
                Facts part = of(member.type());
                traits |= part.traits;
                slots += part.slots;
                depth = Math.max(depth, part.depth);
            }
            facts = new Facts(traits, saturate(slots), depth + 1);
            structs.put(struct, facts);
        }
        return facts;
    }

    /** The type without its array dimensions. */
    static Type innermost(Type type) {
        return type instanceof ArrayType array ? innermost(array.element()) : type;
    }

    static boolean isUnsized(Type type) {
        return type instanceof ArrayType array && array.isUnsized();
    }

    static boolean isInteger(Type type) {
        return type instanceof ScalarType scalar && scalar.isInteger();
    }

    private static int bit(Trait trait) {
        return 1 << trait.ordinal();
    }

    private static int saturate(long slots) {
        return Math.clamp(slots, 0, Integer.MAX_VALUE);
    }
}
