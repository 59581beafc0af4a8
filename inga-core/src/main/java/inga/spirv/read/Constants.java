package inga.spirv.read;

import inga.ir.Constant;
import inga.spirv.BuiltIn;
import inga.spirv.Decoration;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.Map;

/** Reads the constants of a module, and specializes them. */
final class Constants {
    private final Context context;
    private final Map<Integer, Number> specializations;
    private final Map<Integer, Constant> byId = new HashMap<>();

    /** The constant that is decorated as the workgroup's size. */
    @Nullable Constant workgroupSize;

    Constants(Context context, Map<Integer, Number> specializations) {
        this.context = context;
        this.specializations = specializations;
    }

    @Nullable Constant find(int id) {
        return byId.get(id);
    }

    Constant get(int id, Instruction user) {
        Constant constant = find(id);
        if (constant == null) {
            throw user.fault(context.index.describe(id) + " is not a constant");
        }
        return constant;
    }

    long integer(int id, Instruction user) {
        Constant constant = get(id, user);
        if (!(constant.type() instanceof ScalarType type && type.isInteger())) {
            throw user.fault(context.index.describe(id) + " is not an integer");
        }
        return type.isSigned() ? constant.signed() : constant.bits();
    }

    void declare(Instruction in) {
        Declared declared = context.types.of(in);
        if (in.opcode() == Opcode.OpUndef
                && (declared.opaque || declared.type instanceof PointerType)) {
            // Optimizers leave these behind; a use of one is refused.
            return;
        }
        Constant value = evaluate(in, declared.data(in));
        byId.put(in.word(1), value);
        if (context.index.decoration(in.word(1), Index.WHOLE, Decoration.BuiltIn)
                == BuiltIn.WorkgroupSize) {
            if (!Step.alike(value.type(), VectorType.of(ScalarType.U32, 3))) {
                throw in.fault("the workgroup size must be three 32-bit integers");
            }
            workgroupSize = value;
        }
    }

    private Constant evaluate(Instruction in, Type type) {
        return switch (in.opcode()) {
            case Opcode.OpUndef, Opcode.OpConstantNull -> Constant.zero(type);
            case Opcode.OpConstantTrue, Opcode.OpSpecConstantTrue -> scalar(in, type, true, 1);
            case Opcode.OpConstantFalse, Opcode.OpSpecConstantFalse -> scalar(in, type, true, 0);
            case Opcode.OpConstant, Opcode.OpSpecConstant -> {
                boolean wide = type instanceof ScalarType scalar && scalar.bits() == 64;
                long high = wide ? (long) in.word(3) << 32 : 0;
                yield scalar(in, type, false, high | Integer.toUnsignedLong(in.word(2)));
            }
            case Opcode.OpConstantComposite, Opcode.OpSpecConstantComposite ->
                    fold(in, Opcode.OpCompositeConstruct, 2);
            case Opcode.OpConstantCompositeReplicateEXT,
                    Opcode.OpSpecConstantCompositeReplicateEXT ->
                    fold(in, Opcode.OpCompositeConstructReplicateEXT, 2);
            case Opcode.OpSpecConstantOp -> fold(in, in.word(2), 3);
            default -> throw Index.unsupported(in);
        };
    }

    private Constant fold(Instruction in, int opcode, int first) {
        return (Constant) new Step(context, null, in, opcode, first).compute();
    }

    private Constant scalar(Instruction in, Type type, boolean isBool, long bits) {
        if (!(type instanceof ScalarType scalar) || isBool != (scalar == ScalarType.BOOL)) {
            throw in.fault("the type cannot be " + type);
        }
        int id = context.index.decoration(in.word(1), Index.WHOLE, Decoration.SpecId);
        Number given = id == Index.ABSENT ? null : specializations.get(id);
        return given == null ? Constant.of(type, bits) : Constant.from(scalar, given);
    }
}
