package inga.kernel;

import inga.ir.Constant;
import inga.ir.Semantics;
import inga.source.Spelling;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A named part of a block of memory, such as {@code lights[2].colour}. Faults in a name or in
 * values are thrown as an {@link IllegalArgumentException} whose message is meant for the user.
 *
 * @param offset in bytes
 */
public record Member(String name, Layout layout, long offset) {
    /** Whole numbers beyond this may have been rounded on their way into a double. */
    private static final double EXACT_IN_DOUBLE = 0x1p53;

    /** The members of a struct that starts at an offset, each named by a prefix and its name. */
    public static List<Member> of(String prefix, Layout struct, long offset) {
        List<Member> members = new ArrayList<>();
        for (StructType.Member member : ((StructType) struct.type()).members()) {
            int index = members.size();
            members.add(
                    new Member(
                            prefix + member.name(),
                            struct.part(index),
                            offset + struct.offset(index)));
        }
        return members;
    }

    /**
     * Follows a path from one of the roots.
     *
     * @param what what a root is called in a message, such as "uniform"
     */
    public static Member find(List<Member> roots, String path, String what) {
        List<String> names = new ArrayList<>();
        for (Member root : roots) {
            if (root.starts(path)) {
                return root.follow(path, what);
            }
            names.add(root.name);
        }
        throw new IllegalArgumentException(
                "the shader has no " + what + " '" + path + "'" + Spelling.hint(path, names));
    }

    /** Whether a path names this or goes on from it. */
    public boolean starts(String path) {
        int end = name.length();
        return path.startsWith(name)
                && (end == path.length() || ".[".indexOf(path.charAt(end)) >= 0);
    }

    public Type type() {
        return layout.type();
    }

    /** Stores one number for each scalar, matrices column by column, in a little-endian buffer. */
    public void write(ByteBuffer memory, List<? extends Number> values) {
        int count = type().scalarCount();
        if (values.size() != count) {
            throw fault(
                    "takes "
                            + count
                            + (count == 1 ? " value" : " values")
                            + ", not "
                            + values.size());
        }
        write(memory, layout, offset, values.iterator());
    }

    /** Stores a constant of this member's type. */
    void write(ByteBuffer memory, Constant value) {
        write(memory, layout, offset, value);
    }

    private Member follow(String path, String what) {
        int at = name.length();
        if (at == path.length()) {
            return this;
        }
        if (path.charAt(at) == '.' && type() instanceof StructType) {
            return find(of(name + ".", layout, offset), path, what);
        }
        int close = path.indexOf(']', at);
        if (path.charAt(at) != '[' || close < 0 || type() instanceof StructType) {
            throw fault("has no part '" + path.substring(at) + "'");
        }
        int index = index(path.substring(at + 1, close));
        return new Member(
                        path.substring(0, close + 1),
                        layout.part(index),
                        offset + layout.offset(index))
                .follow(path, what);
    }

    private int index(String text) {
        boolean unsized = type() instanceof ArrayType array && array.isUnsized();
        int index;
        try {
            index = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            index = -1;
        }
        if (index < 0 || index >= type().length() && !unsized) {
            throw fault("has no element " + text);
        }
        return index;
    }

    private void write(ByteBuffer memory, Layout part, long at, Iterator<? extends Number> values) {
        if (part.type() instanceof ScalarType scalar) {
            put(memory, part, at, bits(scalar, values.next()));
        }
        for (int i = 0; i < part.type().length(); i++) {
            write(memory, part.part(i), at + part.offset(i), values);
        }
    }

    private static void write(ByteBuffer memory, Layout part, long at, Constant value) {
        if (part.type() instanceof ScalarType) {
            put(memory, part, at, value.bits());
        }
        for (int i = 0; i < part.type().length(); i++) {
            write(memory, part.part(i), at + part.offset(i), value.element(i));
        }
    }

    private static void put(ByteBuffer memory, Layout scalar, long at, long bits) {
        for (int i = 0; i < scalar.size(); i++) {
            memory.put(Math.toIntExact(at + i), (byte) (bits >>> 8 * i));
        }
    }

    private long bits(ScalarType type, Number value) {
        double real = value.doubleValue();
        if (type.isFloat()) {
            return Semantics.floatBits(type, real);
        }
        if (type == ScalarType.BOOL) {
            return real != 0 ? 1 : 0;
        }
        long whole = value.longValue();
        boolean isInteger = value instanceof Integer || value instanceof Long;
        if (!isInteger && (real != Math.rint(real) || Math.abs(real) > EXACT_IN_DOUBLE)) {
            throw fault("takes whole numbers, not " + value);
        }
        // Java has no unsigned types, so one of its integers may stand for its bits.
        boolean asBits = type.bits() == (value instanceof Integer ? 32 : 64) && isInteger;
        boolean fits =
                type.isSigned()
                        ? Semantics.signed(type, whole) == whole
                        : whole >= 0 && (whole & type.mask()) == whole;
        if (!fits && !asBits) {
            throw fault("cannot hold " + whole);
        }
        return whole;
    }

    private IllegalArgumentException fault(String fault) {
        return new IllegalArgumentException("'" + name + "' " + fault);
    }
}
