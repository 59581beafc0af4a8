package inga.spirv.write;

import static inga.spirv.Opcode.OpArrayLength;
import static inga.spirv.Opcode.OpAtomicAnd;
import static inga.spirv.Opcode.OpAtomicCompareExchange;
import static inga.spirv.Opcode.OpAtomicExchange;
import static inga.spirv.Opcode.OpAtomicFAddEXT;
import static inga.spirv.Opcode.OpAtomicFMaxEXT;
import static inga.spirv.Opcode.OpAtomicFMinEXT;
import static inga.spirv.Opcode.OpAtomicIAdd;
import static inga.spirv.Opcode.OpAtomicOr;
import static inga.spirv.Opcode.OpAtomicSMax;
import static inga.spirv.Opcode.OpAtomicSMin;
import static inga.spirv.Opcode.OpAtomicUMax;
import static inga.spirv.Opcode.OpAtomicUMin;
import static inga.spirv.Opcode.OpAtomicXor;
import static inga.spirv.Opcode.OpControlBarrier;
import static inga.spirv.Opcode.OpDemoteToHelperInvocation;
import static inga.spirv.Opcode.OpFunctionCall;
import static inga.spirv.Opcode.OpMemoryBarrier;
import static inga.spirv.Opcode.OpUConvert;
import static inga.spirv.Opcode.OpVectorExtractDynamic;
import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.U32;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.spirv.Capability;
import inga.spirv.ExecutionModel;
import inga.spirv.MemorySemantics;
import inga.spirv.Scope;
import inga.spirv.Std450;
import inga.spirv.StorageClass;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.Objects;

/** Writes the instructions that touch variables or the world, and hands on the rest. */
final class Operations {
    private static final int ALL_MEMORY =
            MemorySemantics.UniformMemory | MemorySemantics.ImageMemory;

    private final Code code;
    private final Output out;
    private final Types types;
    private final Images images;
    private final boolean inCompute;

    Operations(Code code) {
        this.code = code;
        out = code.out;
        types = code.types;
        images = new Images(code);
        inCompute = code.writer.model() == ExecutionModel.GLCompute;
    }

    void write(Inst inst) {
        if (inst.type() instanceof PointerType
                || Interface.element(inst.type()) instanceof OpaqueType) {
            // A handle is loaded where it is used, as SPIR-V demands of a combined one.
            if (inst.op() != Op.COMBINE_SAMPLER) {
                code.set(inst, place(inst));
            }
            return;
        }
        switch (inst.op()) {
            case WRITE -> {
                Place place = code.place(inst.arg(0));
                code.store(place, code.id(inst.arg(1), place.type()));
            }
            case IMAGE_STORE -> images.store(inst);
            case BARRIER -> {
                int scope = types.uint(Scope.Workgroup);
                int order = MemorySemantics.AcquireRelease | MemorySemantics.WorkgroupMemory;
                code.body.add(OpControlBarrier, scope, scope, types.uint(order));
            }
            case FENCE -> {
                if (inst.imm() == 2) {
                    out.needSubgroups(Capability.GroupNonUniform);
                    int scope = types.uint(Scope.Subgroup);
                    code.body.add(OpControlBarrier, scope, scope, ordered());
                } else {
                    int scope = inst.imm() == 1 && inCompute ? Scope.Workgroup : Scope.Device;
                    code.body.add(OpMemoryBarrier, types.uint(scope), ordered());
                }
            }
            case DEMOTE -> {
                out.need(
                        Capability.DemoteToHelperInvocation,
                        "SPV_EXT_demote_to_helper_invocation",
                        6);
                code.body.add(OpDemoteToHelperInvocation);
            }
            default -> {
                if (!Arithmetic.isPutOff(inst)) {
                    code.set(inst, value(inst));
                }
            }
        }
    }

    private int ordered() {
        int shared = inCompute ? MemorySemantics.WorkgroupMemory : 0;
        return types.uint(MemorySemantics.AcquireRelease | ALL_MEMORY | shared);
    }

    private Place place(Inst inst) {
        return switch (inst.op()) {
            case VAR -> {
                Place place = code.variable(((PointerType) inst.type()).pointee());
                if (inst.attribute() instanceof String name) {
                    out.name(place.variable(), name);
                }
                yield place;
            }
            case GLOBAL -> code.writer.globals.place(inst.attribute(Global.class));
            case READ -> code.place(inst.arg(0));
            case EXTRACT -> part(code.place(inst.arg(0)), Constant.i32(inst.imm()));
            case ACCESS, EXTRACT_DYNAMIC -> part(code.place(inst.arg(0)), inst.arg(1));
            default -> throw Writer.unsupported("a pointer or a handle from '" + inst.op() + "'");
        };
    }

    private Place part(Place whole, Value index) {
        if (whole.type() instanceof StructType) {
            int member = (int) ((Constant) index).bits();
            return whole.part(member, types.uint(member));
        }
        if (whole.isBindings() && !(index instanceof Constant)) {
            out.need(dynamicIndexing(whole));
        }
        return whole.part(0, index(index));
    }

    /** Indices count as signed, so a narrow unsigned one is widened. */
    private int index(Value index) {
        ScalarType type = index.type().scalar();
        int id = code.id(index);
        return type.bits() < 32 && type.isUnsigned() ? code.op(OpUConvert, U32, id) : id;
    }

    private int dynamicIndexing(Place bindings) {
        if (Interface.element(bindings.type()) instanceof OpaqueType handle) {
            return handle.kind() == OpaqueType.Kind.IMAGE
                    ? Capability.StorageImageArrayDynamicIndexing
                    : Capability.SampledImageArrayDynamicIndexing;
        }
        return code.writer.globals.storageBlocks.contains(bindings.variable())
                ? Capability.StorageBufferArrayDynamicIndexing
                : Capability.UniformBufferArrayDynamicIndexing;
    }

    private int value(Inst inst) {
        return switch (inst.op()) {
            case READ -> {
                Place place = code.place(inst.arg(0));
                yield code.cast(code.load(place), place.type(), inst.type());
            }
            case ARRAY_LENGTH -> {
                Inst member = (Inst) inst.arg(0);
                int block = code.pointer(code.place(member.arg(0)));
                int index = (int) ((Constant) member.arg(1)).bits();
                yield code.cast(code.op(OpArrayLength, U32, block, index), U32, inst.type());
            }
            case EXTRACT_DYNAMIC -> extractDynamic(inst);
            case CALL -> call(inst);
            case UPDATE -> {
                Place place = code.place(inst.arg(0));
                boolean shared = place.storage() == StorageClass.Workgroup;
                int scope = shared ? Scope.Workgroup : Scope.Device;
                yield atomic(inst, code.pointer(place), place.type(), scope);
            }
            case IMAGE_UPDATE -> {
                Type texel = ((OpaqueType) inst.arg(0).type()).texel();
                yield atomic(inst, images.texelPointer(inst), texel, Scope.Device);
            }
            case TEXTURE -> images.lookUp(inst);
            case EVAL_CHILD -> images.evaluate(inst);
            case INTERPOLATE -> interpolate(inst);
            case SUBGROUP -> Subgroups.write(code, inst);
            default -> code.arithmetic.write(inst);
        };
    }

    private int extractDynamic(Inst inst) {
        Value whole = inst.arg(0);
        Type part = whole.type().element(0);
        if (whole.type() instanceof VectorType) {
            int id = code.op(OpVectorExtractDynamic, part, code.id(whole), index(inst.arg(1)));
            return code.cast(id, part, inst.type());
        }
        Place copy =
                whole instanceof Constant table
                        ? code.writer.globals.table(table)
                        : code.variable(whole.type());
        if (!(whole instanceof Constant)) {
            code.store(copy, code.id(whole));
        }
        return code.cast(code.load(part(copy, inst.arg(1))), part, inst.type());
    }

    private int call(Inst inst) {
        Function callee = inst.attribute(Function.class);
        int[] operands = new int[inst.argCount() + 1];
        operands[0] = Objects.requireNonNull(code.writer.functions.get(callee));
        for (Param param : callee.params()) {
            Value arg = inst.arg(param.index());
            operands[param.index() + 1] =
                    param.type() instanceof PointerType
                            ? code.pointer(code.place(arg))
                            : code.id(arg, param.type());
        }
        int id = code.op(OpFunctionCall, callee.returnType(), operands);
        return code.cast(id, callee.returnType(), inst.type());
    }

    private int interpolate(Inst inst) {
        out.need(Capability.InterpolationFunction);
        int[] operands = {code.pointer(code.place(inst.arg(0)))};
        if (inst.argCount() == 1) {
            return code.std(Std450.InterpolateAtCentroid, inst.type(), operands);
        }
        boolean offset = inst.arg(1).type() instanceof VectorType;
        int instruction = offset ? Std450.InterpolateAtOffset : Std450.InterpolateAtSample;
        return code.std(instruction, inst.type(), operands[0], code.id(inst.arg(1)));
    }

    private int atomic(Inst inst, int pointer, Type type, int scope) {
        Atomic atomic = inst.attribute(Atomic.class);
        int opcode =
                switch (atomic) {
                    case ADD -> OpAtomicIAdd;
                    case FADD -> OpAtomicFAddEXT;
                    case SMIN -> OpAtomicSMin;
                    case SMAX -> OpAtomicSMax;
                    case UMIN -> OpAtomicUMin;
                    case UMAX -> OpAtomicUMax;
                    case FMIN -> OpAtomicFMinEXT;
                    case FMAX -> OpAtomicFMaxEXT;
                    case AND -> OpAtomicAnd;
                    case OR -> OpAtomicOr;
                    case XOR -> OpAtomicXor;
                    case EXCHANGE -> OpAtomicExchange;
                    case COMPARE_EXCHANGE -> OpAtomicCompareExchange;
                };
        needAtomic(atomic, type.scalar());
        int order = inst.imm() == Atomic.ORDERED ? ordered() : types.uint(MemorySemantics.Relaxed);
        int[] operands = {pointer, types.uint(scope), order};
        int value = code.id(inst.arg(inst.argCount() - 1), type);
        if (atomic == Atomic.COMPARE_EXCHANGE) {
            int expected = code.id(inst.arg(inst.argCount() - 2), type);
            int failing = MemorySemantics.Acquire | ALL_MEMORY;
            int unequal = inst.imm() == Atomic.ORDERED ? types.uint(failing) : order;
            operands = Section.join(operands, unequal, value, expected);
        } else {
            operands = Section.join(operands, value);
        }
        return code.cast(code.op(opcode, type, operands), type, inst.type());
    }

    private void needAtomic(Atomic atomic, ScalarType type) {
        boolean wide = type.bits() == 64;
        if (type == F16 || (type.isFloat() && atomic == Atomic.COMPARE_EXCHANGE)) {
            throw Writer.unsupported("this atomic operation on a floating-point number");
        } else if (atomic == Atomic.FADD) {
            int capability = wide ? Capability.AtomicFloat64AddEXT : Capability.AtomicFloat32AddEXT;
            out.need(capability, "SPV_EXT_shader_atomic_float_add");
        } else if (atomic == Atomic.FMIN || atomic == Atomic.FMAX) {
            int capability =
                    wide ? Capability.AtomicFloat64MinMaxEXT : Capability.AtomicFloat32MinMaxEXT;
            out.need(capability, "SPV_EXT_shader_atomic_float_min_max");
        } else if (wide && type.isInteger()) {
            out.need(Capability.Int64Atomics);
        }
    }
}
