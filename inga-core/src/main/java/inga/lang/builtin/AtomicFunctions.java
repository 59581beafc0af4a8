package inga.lang.builtin;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.lang.dialect.Dialect;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.lang.tree.Emitter;
import inga.lang.tree.Operation;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** {@code atomicAdd}, {@code imageAtomicAdd} and their kin, derived from the first argument. */
final class AtomicFunctions {
    private static final String MEMORY = "atomic";
    private static final String IMAGE = "imageAtomic";

    private static final String SCOPES = "KHR_memory_scope_semantics";

    private AtomicFunctions() {}

    /** The dialects that have a function of this name; null if it is not one of these. */
    static @Nullable String rule(String name) {
        if (name.startsWith(IMAGE) && operation(name, ScalarType.U32) != null) {
            if (name.endsWith("Load") || name.endsWith("Store")) {
                return SCOPES;
            }
            return name.endsWith("Exchange")
                    ? "gl420 es310 ARB_shader_image_load_store"
                    : "gl420 es320 ARB_shader_image_load_store OES_shader_image_atomic";
        }
        if (name.equals("atomicLoad") || name.equals("atomicStore")) {
            return SCOPES;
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
        boolean loads = name.endsWith("Load");
        boolean stores = name.endsWith("Store");
        int values = loads ? 0 : atomic == Atomic.COMPARE_EXCHANGE ? 2 : 1;
        parameters.addAll(Collections.nCopies(values, new Parameter(type, Mode.IN)));
        Operation meaning =
                new Update(
                        onImage ? Op.IMAGE_UPDATE : Op.UPDATE,
                        atomic,
                        type,
                        parameters.size(),
                        loads);
        List<Callee> overloads = new ArrayList<>();
        if (!loads && !stores) {
            overloads.add(new Callee.Intrinsic(name, type, List.copyOf(parameters), meaning));
        }
        if (dialect.allows(SCOPES)) {
            Parameter flags = new Parameter(ScalarType.I32, Mode.IN);
            parameters.addAll(Collections.nCopies(values == 2 ? 5 : 3, flags));
            overloads.add(
                    new Callee.Intrinsic(
                            name, stores ? SpecialType.VOID : type, parameters, meaning));
        }
        return overloads;
    }

    /**
     * Every atomic is sequentially consistent, which meets any scope and semantics, so the
     * arguments after the first {@code arity} are dropped. A load exchanges zero for zero.
     */
    private record Update(Op op, Atomic atomic, ScalarType type, int arity, boolean loads)
            implements Operation {
        @Override
        public Value build(Emitter out, Type result, Value[] args) {
            Value[] operands = Arrays.copyOf(args, loads ? arity + 2 : arity);
            Arrays.fill(operands, arity, operands.length, Constant.zero(type));
            return out.emit(op, type, args.length > arity ? Atomic.ORDERED : 0, atomic, operands);
        }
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
            case "Exchange", "Store" -> Atomic.EXCHANGE;
            case "Load" -> Atomic.COMPARE_EXCHANGE;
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
