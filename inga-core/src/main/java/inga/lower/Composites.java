package inga.lower;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Value;
import inga.lower.Data.Known;
import inga.lower.Data.Scalars;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes values apart, puts them together, compares and copies them, whatever their size. */
final class Composites extends Formulas {
    /** The most values that a lowered function may have. */
    static final int MAX_VALUES = 2_000_000;

    /** The longest array in registers that is indexed by comparing with each position. */
    private static final int MAX_SELECTS = 4;

    private final Storage storage;

    Composites(Builder b, Storage storage) {
        super(b);
        this.storage = storage;
    }

    /** The scalars of a value that is not large. The array is not to be modified. */
    Value[] scalars(Data data) {
        if (data instanceof Scalars scalars) {
            return scalars.values;
        }
        Value[] values = new Value[data.type().scalarCount()];
        collect(data, values, 0);
        return values;
    }

    /** Loads a value from memory now, unless it is large. */
    Data settle(Data data) {
        return data instanceof Place && !Data.isLarge(data.type())
                ? new Scalars(data.type(), scalars(data))
                : data;
    }

    /** A copy that later writes to the original's memory leave alone. */
    Data snapshot(Data data) {
        if (data instanceof Place place
                && Data.isLarge(data.type())
                && !place.memory().isReadOnly()) {
            return copy(data);
        }
        return settle(data);
    }

    Data part(Data whole, int index) {
        if (whole instanceof Known known) {
            return new Known(known.constant().element(index));
        }
        if (whole instanceof Place place) {
            return place.part(index, place.guard());
        }
        Type type = whole.type().element(index);
        int start = start(whole.type(), index);
        return new Scalars(
                type, Arrays.copyOfRange(scalars(whole), start, start + type.scalarCount()));
    }

    /** The part at an {@code i32} index, or zero if there is none. */
    Data part(Data whole, Value index) {
        Type type = whole.type();
        if (whole instanceof Place place) {
            return storage.part(place, index);
        }
        if (index instanceof Constant constant && constant.bits() < type.length()) {
            return part(whole, (int) constant.bits());
        }
        Known zero = new Known(Constant.zero(type.element(0)));
        if (index instanceof Constant
                || type.scalarCount() == 0
                || (whole instanceof Known known && known.constant().isZero())) {
            return zero;
        }
        if (type instanceof ArrayType && isConstant(whole)) {
            return storage.part(storage.table(constant(whole)), index);
        }
        if (type.length() > MAX_SELECTS) {
            return storage.part(copy(whole), index);
        }
        Data result = zero;
        for (int i = 0; i < type.length(); i++) {
            result = choose(op(Op.IEQ, index, i), part(whole, i), result);
        }
        return result;
    }

    Data construct(Type type, Data[] parts) {
        if (!Data.isLarge(type)) {
            Value[] values = new Value[type.scalarCount()];
            int at = 0;
            for (Data part : parts) {
                at = collect(part, values, at);
            }
            return new Scalars(type, values);
        }
        Place place = storage.local("composite", type);
        for (int i = 0; i < parts.length; i++) {
            write(place.part(i, Constant.TRUE), parts[i]);
        }
        return place;
    }

    /** A copy with one part replaced. */
    Data insert(Data whole, int index, Data part) {
        if (!Data.isLarge(whole.type())) {
            Value[] values = scalars(whole).clone();
            collect(part, values, start(whole.type(), index));
            return new Scalars(whole.type(), values);
        }
        Place place = copy(whole);
        write(place.part(index, Constant.TRUE), part);
        return place;
    }

    Data choose(Value condition, Data x, Data y) {
        if (condition instanceof Constant) {
            return isZero(condition) ? y : x;
        }
        if (!Data.isLarge(x.type())) {
            Value[] values = scalars(x).clone();
            Value[] others = scalars(y);
            for (int i = 0; i < values.length; i++) {
                values[i] = select(condition, values[i], others[i]);
            }
            return new Scalars(x.type(), values);
        }
        Place place = storage.local("choice", x.type());
        b.beginIf(condition);
        write(place, x);
        b.beginElse();
        write(place, y);
        b.end();
        return place;
    }

    Value equal(Data x, Data y) {
        Type type = x.type();
        if (type instanceof ScalarType scalar) {
            Value first = scalars(x)[0];
            Value second = scalars(y)[0];
            return scalar == ScalarType.BOOL
                    ? op(Op.NOT, xor(first, second))
                    : op(scalar.isFloat() ? Op.FEQ : Op.IEQ, first, second);
        }
        if (type instanceof ArrayType && isSplat(x) && isSplat(y)) {
            return equal(part(x, 0), part(y, 0));
        }
        if (needsLoop(type) && !(x instanceof Known && y instanceof Known)) {
            Construct loop = beginLoop(type.length(), List.of(Constant.TRUE));
            Value index = loop.params().getFirst();
            Value same = equal(element(x, index), element(y, index));
            b.exitIf(op(Op.NOT, same), loop, List.of(Constant.FALSE));
            List<Value> results = endLoop(index);
            return results.isEmpty() ? Constant.FALSE : results.getFirst();
        }
        checkSize();
        Value all = Constant.TRUE;
        for (int i = 0; i < type.length(); i++) {
            all = both(all, equal(part(x, i), part(y, i)));
        }
        return all;
    }

    void write(Place place, Data data) {
        Type type = place.type();
        if (type instanceof ScalarType) {
            storage.store(place, scalars(data)[0]);
        } else if (needsLoop(type)) {
            Value index = beginLoop(type.length(), List.of()).params().getFirst();
            write(storage.part(place, index), element(data, index));
            endLoop(index);
        } else if (type.scalarCount() > 0) {
            checkSize();
            for (int i = 0; i < type.length(); i++) {
                write(place.part(i, place.guard()), part(data, i));
            }
        }
    }

    /** Refuses a function that has grown beyond the limit. */
    void checkSize() {
        if (b.function().valueCount() > MAX_VALUES) {
            throw new Refusal(
                    b.span(), "the shader needs more than " + MAX_VALUES + " scalar instructions");
        }
    }

    /** The value of data whose scalars are all constants. */
    Constant constant(Data data) {
        Type type = data.type();
        if (data instanceof Known known) {
            return known.constant();
        }
        if (type instanceof ScalarType) {
            return Constant.of(type, ((Constant) scalars(data)[0]).bits());
        }
        List<Constant> parts = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            parts.add(constant(part(data, i)));
        }
        return parts.isEmpty() ? Constant.zero(type) : Constant.composite(type, parts);
    }

    private int collect(Data data, Value[] values, int start) {
        Type type = data.type();
        if (data instanceof Scalars scalars) {
            System.arraycopy(scalars.values, 0, values, start, scalars.values.length);
            return start + scalars.values.length;
        }
        if (type instanceof ScalarType scalar) {
            values[start] =
                    data instanceof Known known
                            ? Constant.of(scalar.lowered(), known.constant().bits())
                            : storage.load((Place) data);
            return start + 1;
        }
        int at = start;
        for (int i = 0, end = start + type.scalarCount(); at < end; i++) {
            at = collect(part(data, i), values, at);
        }
        return at;
    }

    private Place copy(Data data) {
        Place place = storage.local("copy", data.type());
        write(place, data);
        return place;
    }

    /** An element at an index that is in range. */
    private Data element(Data array, Value index) {
        return isSplat(array) ? part(array, 0) : part(array, index);
    }

    /** With the test in front, the optimizer sees that the index needs no guard. */
    private Construct beginLoop(int count, List<Value> results) {
        Construct loop = b.beginLoop(List.of(Constant.i32(0)));
        b.exitIf(op(Op.ULE, Constant.i32(count), loop.params().getFirst()), loop, results);
        return loop;
    }

    private List<Value> endLoop(Value index) {
        b.repeat(List.of(add(index, 1)));
        return b.end();
    }

    private static boolean needsLoop(Type type) {
        return type instanceof ArrayType && Data.isLarge(type);
    }

    private static boolean isSplat(Data data) {
        return data instanceof Known known && known.constant().isSplat();
    }

    private static boolean isConstant(Data data) {
        if (data instanceof Scalars scalars) {
            for (Value value : scalars.values) {
                if (!(value instanceof Constant)) {
                    return false;
                }
            }
        }
        return !(data instanceof Place);
    }

    /** The position of a direct part's first scalar. */
    private static int start(Type type, int index) {
        if (!(type instanceof StructType)) {
            return index * type.element(0).scalarCount();
        }
        int start = 0;
        for (int i = 0; i < index; i++) {
            start += type.element(i).scalarCount();
        }
        return start;
    }
}
