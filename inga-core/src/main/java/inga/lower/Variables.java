package inga.lower;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Value;
import inga.lower.Data.Known;
import inga.lower.Usage.Variable;
import inga.types.ArrayType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lowers the reads and writes of variables, uniforms and blocks. */
final class Variables extends Formulas {
    /** A variable, and the {@code i32} indices that lead to a part of it. */
    record Pointer(Variable variable, List<Value> indices) {
        Pointer part(Value index) {
            List<Value> longer = new ArrayList<>(indices);
            longer.add(index);
            return new Pointer(variable, longer);
        }
    }

    private final Storage storage;
    private final Composites composites;
    private final Resources resources;

    Variables(Builder b, Storage storage, Composites composites, Resources resources) {
        super(b);
        this.storage = storage;
        this.composites = composites;
        this.resources = resources;
    }

    /** Makes a variable at the cursor, unless it lies in a buffer. */
    void declare(Variable variable) {
        if (!variable.needsMemory()) {
            variable.contents = new Known(Constant.zero(variable.type));
        } else if (variable.isPrivate()) {
            variable.contents = storage.local(variable.name, variable.type);
        } else if (Objects.requireNonNull(variable.global).space == Global.Space.SHARED) {
            variable.contents = storage.shared(variable.name, variable.type);
        }
    }

    /** What a pointer points at; a {@link Place} that it gives is not loaded or copied yet. */
    Data read(Pointer pointer, Type type) {
        Data data = new Known(Constant.zero(type));
        if (type.scalarCount() == 0) {
            return data;
        }
        if (!pointer.variable().needsMemory()) {
            data = Objects.requireNonNull(pointer.variable().contents);
            for (Value index : pointer.indices()) {
                data = composites.part(data, index);
            }
            return data;
        }
        List<Place> places = places(pointer);
        for (int i = 0; i < places.size(); i++) {
            Place place = places.get(i);
            data = i == 0 ? place : composites.choose(place.guard(), place, data);
        }
        return data;
    }

    void write(Pointer pointer, Data data) {
        Variable variable = pointer.variable();
        if (data.type().scalarCount() == 0) {
            return;
        }
        if (!variable.needsMemory()) {
            Data old = Objects.requireNonNull(variable.contents);
            variable.contents = replace(old, pointer.indices(), data);
            return;
        }
        for (Place place : places(pointer)) {
            composites.write(place, data);
        }
    }

    Value update(Pointer pointer, Atomic atomic, Value[] operands) {
        Value result = Constant.zero(operands[0].type());
        for (Place place : places(pointer)) {
            Value old = storage.update(place, atomic, operands);
            result = isZero(result) ? old : select(place.guard(), old, result);
        }
        return result;
    }

    /** The length of an unsized array. */
    Value length(Pointer pointer) {
        Value result = Constant.i32(0);
        for (Place place : places(pointer)) {
            result = select(place.guard(), storage.length(place), result);
        }
        return result;
    }

    private Data replace(Data whole, List<Value> indices, Data part) {
        if (indices.isEmpty()) {
            return part;
        }
        long index = ((Constant) indices.getFirst()).bits();
        if (index >= whole.type().length()) {
            return whole;
        }
        Data inner = composites.part(whole, (int) index);
        List<Value> rest = indices.subList(1, indices.size());
        return composites.insert(whole, (int) index, replace(inner, rest, part));
    }

    /** Where a pointer may point: one place for each binding that it may choose. */
    private List<Place> places(Pointer pointer) {
        List<Place> places = new ArrayList<>(1);
        if (pointer.variable().contents instanceof Place place) {
            places.add(follow(place, pointer.indices()));
        } else {
            Global global = Objects.requireNonNull(pointer.variable().global);
            bindings(global, global.type, 0, Constant.TRUE, pointer.indices(), places);
        }
        return places;
    }

    private void bindings(
            Global global,
            Type type,
            int element,
            Value guard,
            List<Value> indices,
            List<Place> places) {
        if (isZero(guard)) {
            return;
        }
        if (global.space == Global.Space.UNIFORM || !(type instanceof ArrayType)) {
            Place root = storage.bound(type, resources.place(global, element, b), guard);
            places.add(follow(root, indices));
            return;
        }
        List<Value> rest = indices.subList(1, indices.size());
        for (int i = 0; i < type.length(); i++) {
            composites.checkSize();
            Value chosen = both(guard, op(Op.IEQ, indices.getFirst(), i));
            bindings(global, type.element(i), element * type.length() + i, chosen, rest, places);
        }
    }

    private Place follow(Place root, List<Value> indices) {
        Place place = root;
        for (Value index : indices) {
            place = storage.part(place, index);
        }
        return place;
    }
}
