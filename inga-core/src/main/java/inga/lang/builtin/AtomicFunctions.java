package inga.lang.builtin;

import inga.ir.Atomic;
import inga.ir.Op;
import inga.lang.dialect.Dialect;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.lang.tree.Operation;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code atomicAdd}, {@code imageAtomicAdd} and their kin, derived from the first argument. */
final class AtomicFunctions {
    private static final String MEMORY = "atomic";
    private static final String IMAGE = "imageAtomic";

    private AtomicFunctions() {}

    /** The dialects that have a function of this name; null if it is not one of these. */
    static @Nullable String rule(String name) {
        if (name.startsWith(IMAGE) && operation(name, ScalarType.U32) != null) {
            return name.endsWith("Exchange")
                    ? "gl420 es310 ARB_shader_image_load_store"
                    : "gl420 es320 ARB_shader_image_load_store OES_shader_image_atomic";
        }
        return name.startsWith(MEMORY) && operation(name, ScalarType.U32) != null
                ? "gl430 es310 ARB_shader_storage_buffer_object ARB_compute_shader"
                : null;
    }

    static List<Callee> overloads(String name, Type first, Dialect dialect) {
        List<Parameter> parameters = new ArrayList<>();
        boolean onImage = name.startsWith(IMAGE);
        ScalarType type;
        if (onImage && first instanceof OpaqueType image && TextureFunctions.isImage(image)) {
            type = image.texel();
            parameters.addAll(TextureFunctions.texelAddress(image, Mode.UPDATED));
        } else if (!onImage && first instanceof ScalarType scalar) {
            type = scalar;
            parameters.add(new Parameter(type, Mode.ATOMIC));
        } else {
            return List.of();
        }
        Atomic atomic = operation(name, type);
        if (atomic == null || !supports(atomic, type, onImage, dialect)) {
            return List.of();
        }
        boolean compares = atomic == Atomic.COMPARE_EXCHANGE;
        parameters.addAll(Collections.nCopies(compares ? 2 : 1, new Parameter(type, Mode.IN)));
        Operation meaning =
                new Operation.Single(
                        onImage ? Op.IMAGE_UPDATE : Op.UPDATE, atomic, parameters.size());
        List<Callee> overloads = new ArrayList<>();
        overloads.add(new Callee.Intrinsic(name, type, List.copyOf(parameters), meaning));
        if (dialect.allows("KHR_memory_scope_semantics")) {
            // Every atomic is sequentially consistent, which meets any scope and semantics.
            Parameter flags = new Parameter(ScalarType.I32, Mode.IN);
            parameters.addAll(Collections.nCopies(compares ? 5 : 3, flags));
            overloads.add(new Callee.Intrinsic(name, type, parameters, meaning));
        }
        return overloads;
    }

    private static @Nullable Atomic operation(String name, ScalarType type) {
        boolean real = type.isFloat();
        return switch (name.substring((name.startsWith(IMAGE) ? IMAGE : MEMORY).length())) {
            case "Add" -> real ? Atomic.FADD : Atomic.ADD;
            case "Min" -> real ? Atomic.FMIN : type.isSigned() ? Atomic.SMIN : Atomic.UMIN;
            case "Max" -> real ? Atomic.FMAX : type.isSigned() ? Atomic.SMAX : Atomic.UMAX;
            case "And" -> real ? null : Atomic.AND;
            case "Or" -> real ? null : Atomic.OR;
            case "Xor" -> real ? null : Atomic.XOR;
            case "Exchange" -> Atomic.EXCHANGE;
            case "CompSwap" -> real ? null : Atomic.COMPARE_EXCHANGE;
            default -> null;
        };
    }

    private static boolean supports(
            Atomic atomic, ScalarType type, boolean onImage, Dialect dialect) {
        if (!type.isFloat()) {
            return type.bits() == 32
                    || (type.bits() == 64 && dialect.allows("EXT_shader_atomic_int64"));
        }
        if (atomic == Atomic.FMIN || atomic == Atomic.FMAX || type == ScalarType.F16) {
            return dialect.allows("EXT_shader_atomic_float2");
        }
        return (onImage && atomic == Atomic.EXCHANGE) || dialect.allows("EXT_shader_atomic_float");
    }
}
