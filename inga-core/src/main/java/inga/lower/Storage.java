package inga.lower;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.lower.Resources.Placement;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes memories, finds the parts of a {@link Place}, and loads and stores single scalars. */
final class Storage extends Formulas {
    /** The limit of one variable of an invocation. */
    static final int MAX_LOCAL_BYTES = 1 << 20;

    /** The limit of one shared variable or one constant that is indexed dynamically. */
    static final int MAX_SHARED_BYTES = 1 << 24;

    // Structs that each hold the one before twice would take exponential time without these.
    private final Map<Type, Layout> layouts = new HashMap<>();
    private final Map<Type, Integer> units = new HashMap<>();

    private final Map<Constant, Memory> tables = new HashMap<>();

    Storage(Builder b) {
        super(b);
    }

    /** Declares a variable that is zero. */
    Place local(String name, Type type) {
        return whole(Memory.local(name, words(name, type, MAX_LOCAL_BYTES)), type);
    }

    Place shared(String name, Type type) {
        return whole(Memory.shared(name, words(name, type, MAX_SHARED_BYTES)), type);
    }

    Place table(Constant constant) {
        Memory table = tables.get(constant);
        if (table == null) {
            int[] words = new int[words("constant", constant.type(), MAX_SHARED_BYTES)];
            fill(words, 0, constant, layout(constant.type()));
            table = Memory.table("table" + tables.size(), words);
            tables.put(constant, table);
        }
        return whole(table, constant.type());
    }

    /** A uniform, a block or a counter. */
    Place bound(Type type, Placement placement, Value guard) {
        long end = placement.offset() + placement.layout().size();
        if (end > Memory.MAX_WORDS && end / smallestUnit(type) > Memory.MAX_WORDS) {
            throw new Refusal(b.span(), "the block is too large to address");
        }
        return Place.of(type, placement, guard);
    }

    /** The part at an {@code i32} index, which may be out of range. */
    Place part(Place place, Value index) {
        Value inRange = op(Op.ULT, index, length(place));
        Value guard = both(place.guard(), inRange);
        return index instanceof Constant constant
                ? place.part(isZero(inRange) ? 0 : (int) constant.bits(), guard)
                : place.part(index, guard);
    }

    /** The number of direct parts; of an unsized array, as many as its buffer has room for. */
    Value length(Place place) {
        if (!(place.type() instanceof ArrayType array && array.isUnsized())) {
            return Constant.i32(place.type().length());
        }
        int unit = smallestUnit(array.element());
        Value room = place.root().words();
        if (unit < 4) {
            // An index counts units, so it reaches less far into a buffer than one of words.
            int perWord = 4 / unit;
            Value reachable = op(Op.UMIN, room, Constant.i32(Memory.MAX_WORDS / perWord - 1));
            room = add(mul(reachable, perWord), ushr(place.root().spareBytes(), unit - 1));
        }
        long start = place.offset() / unit;
        if (start != 0) {
            room = op(Op.SMAX, add(room, Constant.i32((int) -start)), 0);
        }
        long stride = Math.min(place.layout().stride() / unit, Integer.MAX_VALUE);
        return Long.bitCount(stride) == 1
                ? ushr(room, Long.numberOfTrailingZeros(stride))
                : op(Op.UDIV, room, Constant.i32((int) stride));
    }

    Value load(Place place) {
        ScalarType type = place.type().scalar().lowered();
        if (type == ScalarType.BOOL && isBuffer(place)) {
            return op(Op.INE, access(Op.LOAD, ScalarType.I32, null, place, ScalarType.I32), 0);
        }
        return access(Op.LOAD, type, null, place, type);
    }

    void store(Place place, Value value) {
        if (value.type() == ScalarType.BOOL && isBuffer(place)) {
            store(place, select(value, Constant.i32(1), 0));
        } else {
            access(Op.STORE, SpecialType.VOID, null, place, typeOf(value), value);
        }
    }

    Value update(Place place, Atomic atomic, Value[] operands) {
        ScalarType type = typeOf(operands[0]);
        return access(Op.ATOMIC, type, atomic, place, type, operands);
    }

    private Value access(
            Op op,
            Type result,
            @Nullable Atomic atomic,
            Place place,
            ScalarType type,
            Value... operands) {
        if (isZero(place.guard())) {
            return Constant.zero(result);
        }
        int bytes = isBuffer(place) ? type.bits() / 8 : wordsOf(type) * 4;
        int unit = Math.min(bytes, 4);
        Value[] args = new Value[3 + operands.length];
        args[0] = place.root().memory();
        args[1] = add(sum(place.steps(), unit), Constant.i32((int) (place.offset() / unit)));
        args[2] = place.guard();
        System.arraycopy(operands, 0, args, 3, operands.length);
        return b.emit(op, result, bytes, atomic, args);
    }

    private Value sum(Place.@Nullable Step step, int unit) {
        if (step == null) {
            return Constant.i32(0);
        }
        int stride = (int) (step.stride() / unit);
        Value outer = sum(step.outer(), unit);
        return add(outer, mul(step.index(), stride));
    }

    private static boolean isBuffer(Place place) {
        return place.memory().kind() == Memory.Kind.BUFFER;
    }

    /** The size in a buffer of a type's smallest scalar, or of a word if that is less. */
    private int smallestUnit(Type type) {
        if (type.isPrimitive()) {
            int bits = type.scalar().bits();
            return bits == 8 || bits == 16 ? bits / 8 : 4;
        }
        Integer known = units.get(type);
        if (known != null) {
            return known;
        }
        int unit = 4;
        int distinct = type instanceof ArrayType ? 1 : type.length();
        for (int i = 0; i < distinct; i++) {
            unit = Math.min(unit, smallestUnit(type.element(i)));
        }
        units.put(type, unit);
        return unit;
    }

    private Place whole(Memory memory, Type type) {
        return Place.of(b.memory(memory), layout(type));
    }

    private int words(String name, Type type, int limit) {
        if (type.scalarCount() > limit / 4 || layout(type).size() > limit) {
            throw new Refusal(
                    b.span(), "'" + name + "' is larger than the limit of " + limit + " bytes");
        }
        return (int) (layout(type).size() / 4);
    }

    private static int wordsOf(ScalarType type) {
        return type.bits() == 64 ? 2 : 1;
    }

    /** The layout outside buffers: one or two words for each scalar, and no gaps. */
    private Layout layout(Type type) {
        Layout layout = layouts.get(type);
        if (layout == null) {
            layout = newLayout(type);
            layouts.put(type, layout);
        }
        return layout;
    }

    private Layout newLayout(Type type) {
        if (type instanceof StructType) {
            List<Layout> parts = new ArrayList<>();
            List<Long> offsets = new ArrayList<>();
            long size = 0;
            for (int i = 0; i < type.length(); i++) {
                parts.add(layout(type.element(i)));
                offsets.add(size);
                size += parts.getLast().size();
            }
            return new Layout(type, size, 4, 0, parts, offsets);
        }
        if (type.length() == 0) {
            int size = type instanceof ScalarType scalar ? 4 * wordsOf(scalar) : 0;
            return new Layout(type, size, 4, 0, List.of(), List.of());
        }
        Layout part = layout(type.element(0));
        return new Layout(
                type, part.size() * type.length(), 4, part.size(), List.of(part), List.of());
    }

    private static void fill(int[] words, int at, Constant constant, Layout layout) {
        if (constant.type() instanceof ScalarType scalar) {
            for (int i = 0; i < wordsOf(scalar); i++) {
                words[at + i] = (int) (constant.bits() >>> 32 * i);
            }
        }
        for (int i = 0; i < constant.type().length(); i++) {
            fill(words, at + (int) (layout.offset(i) / 4), constant.element(i), layout.part(i));
        }
    }
}
