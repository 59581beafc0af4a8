package inga.spirv.read;

import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Opcode;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads the instructions that put values together and take them apart. */
final class Composites {
    /** The component of a shuffle that is left undefined. */
    private static final int UNDEFINED = -1;

    private Composites() {}

    /** The result; null if the instruction is not one of these. */
    static @Nullable Value read(Step s) {
        return switch (s.opcode) {
            case Opcode.OpUndef -> Constant.zero(s.type());
            case Opcode.OpCopyObject, Opcode.OpExpectKHR -> s.arg(0);
            case Opcode.OpCopyLogical -> copy(s, s.arg(0), s.type());
            case Opcode.OpCompositeConstruct -> construct(s);
            case Opcode.OpCompositeConstructReplicateEXT ->
                    build(s, s.type(), Collections.nCopies(s.type().length(), s.arg(0)));
            case Opcode.OpCompositeExtract -> {
                Value part = s.arg(0);
                for (int i = 1; i < s.count(); i++) {
                    part = s.extract(part, s.word(i));
                }
                yield part;
            }
            case Opcode.OpCompositeInsert -> insert(s, s.arg(1), 2);
            case Opcode.OpVectorShuffle -> shuffle(s);
            case Opcode.OpVectorExtractDynamic -> {
                Value vector = vector(s, 0);
                yield s.op(Op.EXTRACT_DYNAMIC, vector.type().scalar(), vector, s.index(1));
            }
            case Opcode.OpVectorInsertDynamic -> insertDynamic(s);
            case Opcode.OpSelect ->
                    s.op(Op.SELECT, s.arg(0), s.arg(1, s.type()), s.arg(2, s.type()));
            default -> null;
        };
    }

    private static Value vector(Step s, int operand) {
        Value vector = s.arg(operand);
        s.expect(vector.type() instanceof VectorType, "a vector", vector.type());
        return vector;
    }

    private static Value construct(Step s) {
        Type type = s.type();
        List<Value> parts = new ArrayList<>();
        for (int i = 0; i < s.count(); i++) {
            parts.addAll(type instanceof VectorType ? s.scalars(s.arg(i)) : List.of(s.arg(i)));
        }
        return build(s, type, parts);
    }

    private static Value build(Step s, Type type, List<Value> parts) {
        s.expect(!(type instanceof ScalarType), "a composite", type);
        s.require(parts.size() == type.length(), "the number of parts is not that of the type");
        Value[] args = new Value[parts.size()];
        for (int i = 0; i < args.length; i++) {
            args[i] = s.as(parts.get(i), type.element(i));
        }
        return args.length == 0 ? Constant.zero(type) : s.op(Op.CONSTRUCT, type, args);
    }

    /** A value as a type that has the same parts. */
    private static Value copy(Step s, Value value, Type type) {
        if (type.isPrimitive() || type.equals(value.type())) {
            return value;
        }
        List<Value> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            parts.add(copy(s, s.extract(value, i), type.element(i)));
        }
        return build(s, type, parts);
    }

    private static Value insert(Step s, Value whole, int operand) {
        int index = s.word(operand);
        Type type = whole.type();
        s.require(index >= 0 && index < type.length(), "an index is out of range");
        Value part =
                operand + 1 == s.count()
                        ? s.arg(0, type.element(index))
                        : insert(s, s.extract(whole, index), operand + 1);
        return s.emit(Op.INSERT, type, index, null, whole, part);
    }

    private static Value insertDynamic(Step s) {
        Value index = s.index(2);
        List<Value> parts = s.scalars(vector(s, 0));
        for (int i = 0; i < parts.size(); i++) {
            Value here = s.op(Op.IEQ, index, Constant.of(index.type(), i));
            parts.set(i, s.op(Op.SELECT, here, s.arg(1, parts.get(i).type()), parts.get(i)));
        }
        return s.vector(parts);
    }

    private static Value shuffle(Step s) {
        Type type = s.type();
        s.expect(
                type instanceof VectorType && type.length() == s.count() - 2,
                "a vector of the chosen components",
                type);
        Value a = vector(s, 0);
        Value b = vector(s, 1);
        int length = a.type().length();
        int swizzle = 0;
        boolean onlyFirst = true;
        for (int i = 0; i < type.length(); i++) {
            int chosen = s.word(2 + i);
            onlyFirst &= chosen >= 0 && chosen < length;
            swizzle |= chosen << 2 * i;
        }
        if (onlyFirst) {
            return s.emit(Op.SWIZZLE, type.withScalar(a.type().scalar()), swizzle, null, a);
        }
        List<Value> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            int chosen = s.word(2 + i);
            parts.add(
                    chosen == UNDEFINED
                            ? Constant.zero(type.scalar())
                            : chosen < length
                                    ? s.extract(a, chosen)
                                    : s.extract(b, chosen - length));
        }
        return build(s, type, parts);
    }
}
