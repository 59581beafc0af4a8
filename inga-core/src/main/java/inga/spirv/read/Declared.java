package inga.spirv.read;

import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import java.util.List;

/** A type of the module. Unlike the IR's type, it has an id, and so decorations. */
final class Declared {
    /** The most scalars, vectors, arrays and structs in one value or variable. */
    private static final int MAX_WEIGHT = 1 << 21;

    private static final int MAX_DEPTH = 64;

    final Instruction in;

    /** For a pointer that may vary, {@link Routes#ENCODED}. */
    final Type type;

    /** The members, or the one element, pointee or image; or a function's result and parameters. */
    final List<Declared> parts;

    /** Whether this is a handle, or an array of them. */
    final boolean opaque;

    /** Whether this is a run-time array, or holds one. */
    final boolean unsized;

    private final int depth;
    private final long weight;

    /** The weight if each array had one element. */
    private final long breadth;

    Declared(Instruction in, Type type, List<Declared> parts) {
        this.in = in;
        this.type = type;
        this.parts = parts;
        boolean holdsHandle = type instanceof OpaqueType;
        boolean endless = is(Opcode.OpTypeRuntimeArray);
        int deepest = 0;
        long sum = 0;
        long kinds = 1;
        for (Declared part : parts) {
            deepest = Math.max(deepest, part.depth);
            if (!is(Opcode.OpTypePointer)) {
                holdsHandle |= part.opaque;
                endless |= part.unsized;
                sum += part.weight;
                kinds += part.breadth;
            }
        }
        opaque = holdsHandle;
        unsized = endless;
        depth = deepest + 1;
        weight =
                Math.min(1 + (is(Opcode.OpTypeStruct) ? sum : sum * type.length()), MAX_WEIGHT + 1);
        breadth = kinds;
        if (breadth > MAX_WEIGHT) {
            throw in.fault("a type can have at most " + MAX_WEIGHT + " parts");
        }
        if (depth > MAX_DEPTH) {
            throw in.fault("types can be nested at most " + MAX_DEPTH + " deep");
        }
    }

    int id() {
        return in.word(0);
    }

    boolean is(int opcode) {
        return in.opcode() == opcode;
    }

    /** The storage class of a pointer. */
    int storage() {
        return in.word(1);
    }

    Declared part(int index) {
        return parts.get(is(Opcode.OpTypeStruct) ? index : 0);
    }

    /** What is left without the arrays around it. */
    Declared innermost() {
        return type instanceof ArrayType ? part(0).innermost() : this;
    }

    /** The IR's type, which {@code user} needs to be one that a value or a local can have. */
    Type data(Instruction user) {
        if (opaque || unsized || type instanceof PointerType || type instanceof SpecialType) {
            throw user.fault("a value of the type " + type + " is not supported here");
        }
        if (weight > MAX_WEIGHT) {
            throw user.fault("a value can have at most " + MAX_WEIGHT + " parts");
        }
        return type;
    }
}
