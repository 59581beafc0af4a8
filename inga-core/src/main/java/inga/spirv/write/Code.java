package inga.spirv.write;

import static inga.spirv.Opcode.OpAccessChain;
import static inga.spirv.Opcode.OpBitcast;
import static inga.spirv.Opcode.OpCompositeConstruct;
import static inga.spirv.Opcode.OpCompositeExtract;
import static inga.spirv.Opcode.OpDot;
import static inga.spirv.Opcode.OpExtInst;
import static inga.spirv.Opcode.OpFNegate;
import static inga.spirv.Opcode.OpINotEqual;
import static inga.spirv.Opcode.OpLoad;
import static inga.spirv.Opcode.OpSelect;
import static inga.spirv.Opcode.OpStore;
import static inga.spirv.Opcode.OpVariable;
import static inga.spirv.Opcode.OpVectorShuffle;
import static inga.types.ScalarType.U32;

import inga.ir.Constant;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.spirv.Decoration;
import inga.spirv.StorageClass;
import inga.types.Layout;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/** The body of the function that is being written, and what stands for each of its values. */
final class Code {
    final Writer writer;
    final Output out;
    final Types types;
    final Section variables = new Section();
    final Section body = new Section();
    final Arithmetic arithmetic = new Arithmetic(this);
    private final int[] ids;
    private final @Nullable Place[] places;

    Code(Writer writer, Function function) {
        this.writer = writer;
        out = writer.out;
        types = writer.types;
        ids = new int[function.valueCount()];
        places = new Place[function.valueCount()];
    }

    void set(Definition value, int id) {
        ids[value.id()] = id;
    }

    void set(Definition value, Place place) {
        places[value.id()] = place;
    }

    /** The id of a value. One that was put off is computed anew for each use. */
    int id(Value value) {
        if (value instanceof Constant constant) {
            return types.constant(constant);
        }
        int id = ids[((Definition) value).id()];
        if (id == 0 && !(value.is(Op.CONVERT) || value.is(Op.REPACK))) {
            throw Writer.unsupported("this use of a pointer or a handle");
        }
        return id != 0 ? id : arithmetic.write((Inst) value);
    }

    /** The id of a value in a type that may differ in sign. */
    int id(Value value, Type type) {
        return value instanceof Constant constant
                ? types.constant(constant, type)
                : cast(id(value), value.type(), type);
    }

    /** The ids of an instruction's operands, from one of them on. */
    int[] ids(Inst inst, int first) {
        int[] all = new int[inst.argCount() - first];
        for (int i = 0; i < all.length; i++) {
            all[i] = id(inst.arg(first + i));
        }
        return all;
    }

    /** What a pointer points at, or where a handle is. */
    Place place(Value value) {
        Place place = value instanceof Definition known ? places[known.id()] : null;
        if (place == null) {
            throw Writer.unsupported("a choice between pointers or handles");
        }
        return place;
    }

    int cast(int id, Type from, Type to) {
        return from == to || types.of(from) == types.of(to) ? id : op(OpBitcast, to, id);
    }

    int op(int opcode, Type type, int... operands) {
        return op(opcode, types.of(type), operands);
    }

    int op(int opcode, int type, int... operands) {
        int id = out.id();
        body.add(opcode, Section.join(new int[] {type, id}, operands));
        // These opcodes are the floating-point arithmetic, among that of integers.
        if (writer.program.exact() && opcode >= OpFNegate && opcode <= OpDot) {
            out.decorate(id, Decoration.NoContraction);
        }
        return id;
    }

    int std(int instruction, Type type, int... operands) {
        return op(OpExtInst, type, Section.join(new int[] {out.std450, instruction}, operands));
    }

    int extract(int composite, Type type, int index) {
        return op(OpCompositeExtract, type.element(index), composite, index);
    }

    /** The first components of a vector, or the value itself if it has no more. */
    int first(int vector, Type type, int count) {
        if (count == type.scalarCount()) {
            return vector;
        }
        int[] operands = Arrays.copyOf(new int[] {vector, vector, 0, 1, 2}, 2 + count);
        return count == 1
                ? extract(vector, type, 0)
                : op(OpVectorShuffle, VectorType.of(type.scalar(), count), operands);
    }

    int splat(int scalar, Type type) {
        if (type instanceof ScalarType) {
            return scalar;
        }
        int[] parts = new int[type.length()];
        Arrays.fill(parts, splat(scalar, type.element(0)));
        return op(OpCompositeConstruct, type, parts);
    }

    Place variable(Type type) {
        int id = out.id();
        int pointer = types.pointer(StorageClass.Function, types.of(type));
        variables.add(OpVariable, pointer, id, StorageClass.Function);
        return new Place(id, StorageClass.Function, type);
    }

    int pointer(Place place) {
        if (place.path().isEmpty()) {
            return place.variable();
        }
        int[] operands = new int[place.path().size() + 1];
        operands[0] = place.variable();
        for (int i = 1; i < operands.length; i++) {
            operands[i] = place.path().get(i - 1);
        }
        return op(OpAccessChain, types.pointer(place.storage(), place.pointee(types)), operands);
    }

    int load(Place place) {
        int stored = op(OpLoad, place.pointee(types), pointer(place));
        return relayout(stored, place.type(), place.layout(), null);
    }

    void store(Place place, int value) {
        int stored = relayout(value, place.type(), null, place.layout());
        body.add(OpStore, pointer(place), stored);
    }

    /** Takes a value into a block's layout or out of it. */
    private int relayout(int value, Type type, @Nullable Layout from, @Nullable Layout to) {
        if ((from == null && to == null) || types.of(type, from) == types.of(type, to)) {
            return value;
        }
        if (type.isPrimitive()) {
            Type words = type.withScalar(U32);
            int zero = types.constant(Constant.zero(words));
            return to == null
                    ? op(OpINotEqual, type, value, zero)
                    : op(OpSelect, words, value, types.constant(Constant.of(words, 1)), zero);
        }
        Section.checkLength(type.length());
        int[] parts = new int[type.length()];
        for (int i = 0; i < parts.length; i++) {
            Layout inner = from == null ? null : from.part(i);
            int part = op(OpCompositeExtract, types.of(type.element(i), inner), value, i);
            parts[i] = relayout(part, type.element(i), inner, to == null ? null : to.part(i));
        }
        return op(OpCompositeConstruct, types.of(type, to), parts);
    }
}
