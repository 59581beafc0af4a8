package inga.testing;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the numbers of one item of a buffer lie. The values of a script fill these slots in order,
 * item after item, and skip the padding.
 *
 * @param extent where the next member of a struct may start
 */
record DataType(List<Slot> slots, long extent, int alignment) {
    /** How many numbers one item may hold. */
    static final int MAX_SLOTS = 1 << 16;

    private static final int VEC4_BYTES = 16;
    private static final Pattern NUMERIC =
            Pattern.compile("(?:(?:vec|mat([234])x)([234])<(\\w+)>|(\\w+))(\\[])?");
    private static final Pattern FORMAT =
            Pattern.compile(
                    "([RGBA](8|16|32|64)(?:[RGBA]\\2){0,3})_([SU])(INT|NORM|SCALED|FLOAT|RGB)");
    private static final Pattern PACKED_FORMAT = Pattern.compile("[A-Z0-9_]+_PACK(8|16|32)");

    record Slot(long offset, Scalar scalar) {}

    /** The distance between items. */
    long stride() {
        return roundUp(extent, alignment);
    }

    /** The kind of a buffer's {@code index}th number. */
    Scalar scalar(long index) {
        return slots.get((int) (index % slots.size())).scalar();
    }

    /** Where a buffer's {@code index}th number starts. */
    long offset(long index) {
        return index / slots.size() * stride() + slots.get((int) (index % slots.size())).offset();
    }

    /** A scalar, vector, matrix or image format, or null if {@code name} is none of these. */
    static @Nullable DataType builtIn(String name, boolean std140) {
        Matcher numeric = NUMERIC.matcher(name);
        if (!numeric.matches()) {
            return null;
        }
        Scalar scalar = Scalar.named(numeric.group(numeric.group(3) != null ? 3 : 4));
        if (scalar == null) {
            return format(name);
        }
        int columns = numeric.group(1) == null ? 1 : Integer.parseInt(numeric.group(1));
        int rows = numeric.group(2) == null ? 1 : Integer.parseInt(numeric.group(2));
        return grid(scalar, columns, rows, std140 && (columns > 1 || numeric.group(5) != null));
    }

    /** A format's channels hold the integers that are stored, not what they stand for. */
    private static @Nullable DataType format(String name) {
        Matcher packed = PACKED_FORMAT.matcher(name);
        Matcher plain = FORMAT.matcher(name);
        Scalar scalar = null;
        int channels = 1;
        if (packed.matches()) {
            scalar = Scalar.named("uint" + packed.group(1));
        } else if (plain.matches()) {
            String bits = plain.group(2);
            boolean signed = plain.group(3).equals("S") && !plain.group(4).equals("RGB");
            String real =
                    bits.equals("32") ? "float" : bits.equals("64") ? "double" : "float" + bits;
            scalar =
                    Scalar.named(
                            plain.group(4).equals("FLOAT")
                                    ? real
                                    : (signed ? "int" : "uint") + bits);
            channels = plain.group(1).length() / (1 + bits.length());
        }
        return scalar == null ? null : grid(scalar, 1, channels, false);
    }

    /** Amber's std140 pads to four components, which is 16 bytes only for 32-bit ones. */
    private static DataType grid(Scalar scalar, int columns, int rows, boolean padded) {
        int step = scalar.bytes * (padded || rows == 3 ? 4 : rows);
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < columns * rows; i++) {
            slots.add(new Slot((long) (i / rows * step + i % rows * scalar.bytes), scalar));
        }
        int extent = columns == 1 && !padded ? rows * scalar.bytes : columns * step;
        return new DataType(slots, extent, step);
    }

    static DataType emptyStruct(boolean std140) {
        return new DataType(new ArrayList<>(), 0, std140 ? VEC4_BYTES : 1);
    }

    /** This struct, which is used up, with one more member: at {@code offset}, if not negative. */
    DataType plus(DataType member, long offset, Span place) {
        if (offset >= 0 && offset < extent) {
            throw new Refusal(place, "the members before this one already reach to byte " + extent);
        }
        if (slots.size() + member.slots.size() > MAX_SLOTS) {
            throw new Refusal(place, "a struct may hold at most " + MAX_SLOTS + " numbers");
        }
        long start = offset >= 0 ? offset : roundUp(extent, member.alignment);
        for (Slot slot : member.slots) {
            slots.add(new Slot(start + slot.offset, slot.scalar));
        }
        return new DataType(slots, start + member.extent, Math.max(alignment, member.alignment));
    }

    /** This struct with its padding: up to {@code stride}, if that is not negative. */
    DataType closed(long stride, Span place) {
        if (slots.isEmpty()) {
            throw new Refusal(place, "a struct needs a member");
        }
        if (stride < 0) {
            return new DataType(slots, stride(), alignment);
        }
        if (stride < extent) {
            throw new Refusal(place, "the members take " + extent + " bytes, more than the STRIDE");
        }
        return new DataType(slots, stride, (int) Math.min(alignment, Long.lowestOneBit(stride)));
    }

    private static long roundUp(long value, int alignment) {
        return Math.ceilDiv(value, alignment) * alignment;
    }
}
