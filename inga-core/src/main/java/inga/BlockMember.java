package inga;

import inga.ir.Semantics;
import inga.kernel.Member;
import inga.kernel.compute.Port;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.ScalarType;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A named part of a block, in a buffer. */
record BlockMember(Member member, MemorySegment buffer) {
    /** Numbers are boxed on their way, so larger arrays are better reached through the buffer. */
    private static final int MAX_SCALARS = 1 << 24;

    static BlockMember find(Port port, String name, MemorySegment buffer) {
        return new BlockMember(Member.find(port.members(), name, "block member"), buffer);
    }

    /** Changes nothing unless all values fit. */
    void write(List<Number> values) {
        Layout layout = member.layout();
        if (isUnsized()) {
            layout =
                    withLength(Math.ceilDiv(values.size(), layout.type().element(0).scalarCount()));
        }
        MemorySegment part = part(layout);
        byte[] bytes = part.toArray(ValueLayout.JAVA_BYTE);
        new Member(member.name(), layout, 0).write(ByteBuffer.wrap(bytes), values);
        part.copyFrom(MemorySegment.ofArray(bytes));
    }

    List<Number> read() {
        Layout layout = member.layout();
        if (isUnsized()) {
            layout = withLength(Math.max(buffer.byteSize() - member.offset(), 0) / layout.stride());
        }
        List<Number> values = new ArrayList<>();
        read(part(layout), layout, 0, values);
        return values;
    }

    private boolean isUnsized() {
        return member.type() instanceof ArrayType array && array.isUnsized();
    }

    private Layout withLength(long elements) {
        Layout layout = member.layout();
        int length = (int) Math.min(elements, Integer.MAX_VALUE);
        return new Layout(
                new ArrayType(layout.type().element(0), length),
                length * layout.stride(),
                layout.alignment(),
                layout.stride(),
                layout.parts(),
                layout.offsets());
    }

    private MemorySegment part(Layout layout) {
        if (layout.type().scalarCount() > MAX_SCALARS) {
            throw new IllegalArgumentException(
                    "'" + member.name() + "' has more than " + MAX_SCALARS + " values");
        }
        long bytes = Port.extent(layout);
        if (member.offset() + bytes > buffer.byteSize()) {
            throw new IllegalArgumentException(
                    "'"
                            + member.name()
                            + "' ends at byte "
                            + (member.offset() + bytes)
                            + ", but its buffer has "
                            + buffer.byteSize());
        }
        return buffer.asSlice(member.offset(), bytes);
    }

    private static void read(MemorySegment memory, Layout layout, long at, List<Number> values) {
        if (layout.type() instanceof ScalarType scalar) {
            long bits = 0;
            for (int i = 0; i < layout.size(); i++) {
                bits |= Byte.toUnsignedLong(memory.get(ValueLayout.JAVA_BYTE, at + i)) << 8 * i;
            }
            values.add(number(scalar, bits));
        }
        for (int i = 0; i < layout.type().length(); i++) {
            read(memory, layout.part(i), at + layout.offset(i), values);
        }
    }

    static Number number(ScalarType type, long bits) {
        if (type.isFloat()) {
            return Semantics.floatValue(type, bits);
        }
        if (type == ScalarType.U64 && bits < 0) {
            return new BigInteger(Long.toUnsignedString(bits));
        }
        if (type == ScalarType.BOOL) {
            return bits == 0 ? 0 : 1;
        }
        return type.isSigned() ? Semantics.signed(type, bits) : bits;
    }
}
