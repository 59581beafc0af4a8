package inga.spirv.read;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Grammar;
import inga.spirv.Opcode;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the instructions that make and follow pointers. */
final class Pointers {
    private Pointers() {}

    /** The pointer that an access chain gives. */
    static Pointer chain(Step s) {
        Pointer pointer = s.pointer(0);
        int first = 1;
        if (s.opcode == Opcode.OpPtrAccessChain || s.opcode == Opcode.OpInBoundsPtrAccessChain) {
            pointer =
                    offset(s, pointer, s.convert(s.signed(s.index(first++), true), ScalarType.I32));
        }
        for (int i = first; i < s.count(); i++) {
            Type type = pointer.pointee().type;
            s.index(i);
            int member = 0;
            if (type instanceof StructType) {
                long given = s.integer(i);
                s.require(given >= 0 && given < type.length(), "there is no such member");
                member = (int) given;
            }
            s.require(
                    type != Routes.ENCODED && (type.length() > 0 || type instanceof ArrayType),
                    "there are too many indices");
            pointer = pointer.part(s.word(i), pointer.pointee().part(member));
        }
        check(s, pointer, s.context.types.pointerOf(s.in));
        return pointer;
    }

    /** Refuses a pointer that does not have a type. */
    static void check(Step s, Pointer pointer, Declared type) {
        if (!pointer.pointee().type.equals(type.part(0).type)
                || pointer.storage() != type.storage()) {
            throw s.in.fault(
                    "the pointer is to a "
                            + pointer.pointee().type
                            + " in the storage class "
                            + Grammar.of("StorageClass").name(pointer.storage())
                            + ", which is not what its type says");
        }
    }

    /** A pointer as data. */
    static Value encode(Step s, Pointer pointer) {
        requireVariable(s, pointer);
        return s.context.routes.encode(
                s, targets(s, pointer), pointer.pointee().type, pointer.storage());
    }

    /** The IR's pointer, for one whose root is known. */
    static Value address(Step s, Pointer pointer) {
        s.require(pointer.varying() == 0, "a variable pointer is not supported here");
        return address(s, pointer, targets(s, pointer).getFirst());
    }

    static Value load(Step s, Pointer pointer) {
        return access(s, pointer, Op.READ, pointer.pointee().data(s.in), null);
    }

    static void store(Step s, Pointer pointer, Value value) {
        Value stored = s.as(value, pointer.pointee().data(s.in));
        access(s, pointer, Op.WRITE, SpecialType.VOID, null, stored);
    }

    static Value arrayLength(Step s) {
        Pointer block = s.pointer(0);
        Declared struct = block.pointee();
        int member = s.word(1);
        s.require(
                struct.is(Opcode.OpTypeStruct)
                        && member >= 0
                        && member < struct.parts.size()
                        && struct.part(member).is(Opcode.OpTypeRuntimeArray),
                "the member must be a run-time array");
        Value length =
                access(s, block, Op.ARRAY_LENGTH, ScalarType.I32, null, Constant.i32(member));
        return s.convert(length, s.integers(s.type()));
    }

    /** Compares two variable pointers, or counts the elements between them. */
    static Value compare(Step s) {
        Value a = encode(s, s.pointer(0));
        Value b = encode(s, s.pointer(1));
        if (s.opcode == Opcode.OpPtrDiff) {
            return s.convert(s.op(Op.ISUB, s.extract(a, 1), s.extract(b, 1)), s.integers(s.type()));
        }
        Value equal = s.op(Op.EQUAL, ScalarType.BOOL, a, b);
        return s.opcode == Opcode.OpPtrEqual ? equal : s.op(Op.NOT, equal);
    }

    /** Builds an op on a pointer, under a test for each place where that may point. */
    static Value access(
            Step s, Pointer pointer, Op op, Type type, @Nullable Atomic atomic, Value... rest) {
        Builder b = s.builder();
        Value result = Constant.zero(type);
        for (Routes.Target target : targets(s, pointer)) {
            if (op.hasEffect()) {
                checkWritable(s, pointer, target.global(), op);
            }
            if (target.guard().equals(Constant.TRUE)) {
                result = apply(s, address(s, pointer, target), op, type, atomic, rest);
            } else if (!target.guard().equals(Constant.FALSE)) {
                Construct test = b.beginIf(target.guard());
                Value found = apply(s, address(s, pointer, target), op, type, atomic, rest);
                if (type != SpecialType.VOID) {
                    b.exit(test, List.of(found));
                    b.beginElse();
                    b.exit(test, List.of(result));
                }
                List<Value> results = b.end();
                result = results.isEmpty() ? result : results.getFirst();
            }
        }
        return result;
    }

    private static Value apply(
            Step s, Value address, Op op, Type type, @Nullable Atomic atomic, Value[] rest) {
        if (op == Op.ARRAY_LENGTH) {
            return s.op(op, type, part(s, address, rest[0]));
        }
        Value[] args = new Value[1 + rest.length];
        args[0] = address;
        System.arraycopy(rest, 0, args, 1, rest.length);
        return s.emit(op, type, 0, atomic, args);
    }

    private static void checkWritable(Step s, Pointer pointer, @Nullable Global global, Op op) {
        boolean inBuffer = global != null && global.space == Global.Space.STORAGE_BLOCK;
        int storage = pointer.storage();
        boolean own =
                storage == StorageClass.Function
                        || storage == StorageClass.Private
                        || storage == StorageClass.Output;
        s.require(
                inBuffer || storage == StorageClass.Workgroup || (own && op == Op.WRITE),
                "this storage class cannot be changed in this way");
        if (global != null && inBuffer) {
            // The flag is a promise, which a variable pointer or a damaged module need not keep.
            global.flags.remove(Global.Flag.READ_ONLY);
        }
    }

    private static Pointer offset(Step s, Pointer base, Value elements) {
        requireVariable(s, base);
        List<Routes.Target> moved = new ArrayList<>();
        for (Routes.Target target : targets(s, base)) {
            moved.add(Routes.offset(s, target, elements));
        }
        s.frame()
                .define(
                        s.result(),
                        s.context.routes.encode(s, moved, base.pointee().type, base.storage()));
        return Pointer.varying(s.result(), base.pointee(), base.storage());
    }

    private static void requireVariable(Step s, Pointer pointer) {
        s.require(
                pointer.storage() == StorageClass.StorageBuffer
                        || pointer.storage() == StorageClass.Workgroup,
                "only pointers to storage buffers and workgroup memory can be used as values");
    }

    private static List<Routes.Target> targets(Step s, Pointer pointer) {
        List<Routes.Target> targets =
                pointer.varying() == 0
                        ? List.of(
                                new Routes.Target(
                                        Constant.TRUE, pointer.global(), new ArrayList<>()))
                        : s.context.routes.decode(
                                s,
                                s.frame().local(pointer.varying(), s),
                                pointer.root().type,
                                pointer.storage());
        for (int id : pointer.indices()) {
            Value index = s.value(id);
            for (Routes.Target target : targets) {
                target.indices().add(index);
            }
        }
        return targets;
    }

    private static Value address(Step s, Pointer pointer, Routes.Target target) {
        Global global = target.global();
        List<Value> indices = target.indices();
        if (global != null && s.context.globals.isSplit(global)) {
            s.require(!indices.isEmpty(), "a block of built-ins must be used member by member");
            global = global.members.get((int) ((Constant) indices.getFirst()).bits());
            indices = indices.subList(1, indices.size());
        }
        Value address =
                global == null
                        ? Objects.requireNonNull(pointer.local())
                        : s.context.globals.use(global, s.in, s.builder());
        for (Value index : indices) {
            address = part(s, address, index);
        }
        return address;
    }

    private static Value part(Step s, Value address, Value index) {
        Type whole = ((PointerType) address.type()).pointee();
        int member = whole instanceof StructType ? (int) ((Constant) index).bits() : 0;
        return s.op(Op.ACCESS, new PointerType(whole.element(member)), address, index);
    }
}
