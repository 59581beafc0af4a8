package inga.spirv.read;

import inga.spirv.Decoration;
import inga.spirv.Grammar;
import inga.spirv.Opcode;
import inga.types.Layout;
import inga.types.Layouts;
import inga.types.MatrixType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays out blocks as their decorations say. Bounds checks rely on what is checked here: scalars are
 * aligned, and an element is no larger than its stride.
 */
final class BlockLayouts {
    private final Index index;
    private final Map<Declared, Layout> structs = new HashMap<>();

    BlockLayouts(Index index) {
        this.index = index;
    }

    Layout of(Declared struct) {
        Layout known = structs.get(struct);
        if (known != null) {
            return known;
        }
        List<Layout> parts = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        long size = 0;
        int alignment = 1;
        for (int i = 0; i < struct.parts.size(); i++) {
            Declared member = struct.part(i);
            boolean mayBeUnsized =
                    member.is(Opcode.OpTypeRuntimeArray) && i == struct.parts.size() - 1;
            if (member.unsized && (!mayBeUnsized || member.part(0).unsized)) {
                throw struct.in.fault("only the last member of a block can be a run-time array");
            }
            Layout part = member(member, struct, i);
            long offset = multiple(struct, i, Decoration.Offset, part.alignment(), 0);
            parts.add(part);
            offsets.add(offset);
            size = Math.max(size, Math.min(offset + part.size(), Layouts.MAX_SIZE));
            alignment = Math.max(alignment, part.alignment());
        }
        Layout layout = new Layout(struct.type, size, alignment, 0, parts, offsets);
        structs.put(struct, layout);
        return layout;
    }

    /** The layout of a type that is member {@code i} of a struct, or an element of that. */
    private Layout member(Declared type, Declared struct, int i) {
        return switch (type.in.opcode()) {
            case Opcode.OpTypeStruct -> of(type);
            case Opcode.OpTypeArray, Opcode.OpTypeRuntimeArray -> {
                Layout element = member(type.part(0), struct, i);
                long least = Math.max(element.size(), 1);
                long stride =
                        multiple(
                                type,
                                Index.WHOLE,
                                Decoration.ArrayStride,
                                element.alignment(),
                                least);
                yield sequence(type.type, element, stride);
            }
            case Opcode.OpTypeMatrix -> matrix((MatrixType) type.type, struct, i);
            case Opcode.OpTypeVector, Opcode.OpTypeInt, Opcode.OpTypeFloat, Opcode.OpTypeBool -> {
                Layout scalar = scalar(type.type);
                yield type.type.length() == 0 ? scalar : sequence(type.type, scalar, scalar.size());
            }
            default -> throw struct.in.fault("a block cannot hold a " + type.type);
        };
    }

    private Layout matrix(MatrixType type, Declared struct, int i) {
        Layout scalar = scalar(type);
        boolean rowMajor = index.has(struct.id(), i, Decoration.RowMajor);
        long vector = scalar.size() * (rowMajor ? type.columns() : type.rows());
        long stride = multiple(struct, i, Decoration.MatrixStride, scalar.alignment(), vector);
        Layout column = sequence(type.column(), scalar, rowMajor ? stride : scalar.size());
        return sequence(type, column, rowMajor ? scalar.size() : stride);
    }

    private static Layout scalar(Type type) {
        return Layouts.of(type.scalar(), Layouts.Standard.SCALAR, false);
    }

    private static Layout sequence(Type type, Layout part, long stride) {
        long size = type.length() == 0 ? 0 : (type.length() - 1) * stride + part.size();
        return new Layout(
                type,
                Math.min(size, Layouts.MAX_SIZE),
                part.alignment(),
                stride,
                List.of(part),
                List.of());
    }

    /** A decoration that must be there, be a multiple of an alignment, and reach a least value. */
    private long multiple(Declared type, int member, int decoration, int alignment, long least) {
        int value = index.decoration(type.id(), member, decoration);
        if (value < least || value % alignment != 0) {
            throw type.in.fault(
                    (member == Index.WHOLE ? "an array" : "member " + member)
                            + " in a block needs a decoration "
                            + Grammar.of("Decoration").name(decoration)
                            + " that is a multiple of "
                            + alignment
                            + (least > alignment ? " and at least " + least : ""));
        }
        return value;
    }
}
