package inga.types;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lays types out in memory by one of the standards for uniform and storage blocks. */
public final class Layouts {
    /** Sizes stop growing here, so that an absurd type cannot wrap round to a small one. */
    public static final long MAX_SIZE = 1L << 60;

    private static final int VEC4_ALIGNMENT = 16;

    /** The rules of alignment. */
    public enum Standard {
        /** As std430, with arrays, matrices and structs aligned to at least 16 bytes. */
        STD140,
        /** A vector is aligned to its size, and one of three components as one of four. */
        STD430,
        /** Everything is aligned to its components. */
        SCALAR
    }

    /**
     * What the qualifiers of a block's member, or else of the block, ask for.
     *
     * @param rowMajor applies to every matrix in the member, however deep
     * @param offset the {@code offset} qualifier, or {@link #NO_OFFSET}
     * @param align the {@code align} qualifier, a power of two; 1 if there is none
     */
    public record Placement(boolean rowMajor, long offset, int align) {
        public static final long NO_OFFSET = -1;

        /** With neither {@code offset} nor {@code align}. */
        public Placement(boolean rowMajor) {
            this(rowMajor, NO_OFFSET, 1);
        }
    }

    /** An {@code offset} qualifier that cannot be honoured. The message is meant for the user. */
    public static final class Misplaced extends RuntimeException {
        private final int member;
        private final String problem;

        private Misplaced(StructType block, int member, long offset, String fault) {
            this.member = member;
            this.problem =
                    "the offset "
                            + offset
                            + " of '"
                            + block.members().get(member).name()
                            + "' "
                            + fault;
        }

        /** The index of the member at fault. */
        public int member() {
            return member;
        }

        @Override
        public String getMessage() {
            return problem;
        }
    }

    private final Standard standard;

    // Structs that each hold the one before twice would otherwise take exponential time.
    private final Map<StructType, Layout> columnMajorStructs = new HashMap<>();
    private final Map<StructType, Layout> rowMajorStructs = new HashMap<>();

    private Layouts(Standard standard) {
        this.standard = standard;
    }

    /** The layout of a scalar, vector, matrix, array or struct that has no explicit offsets. */
    public static Layout of(Type type, Standard standard, boolean rowMajor) {
        return new Layouts(standard).layOut(type, rowMajor);
    }

    /**
     * The layout of an interface block. Its size is where its last member ends, with no padding:
     * the least that a buffer must hold.
     *
     * @param placements one for each member
     * @param anyOrder whether an offset may lie before an earlier member, as Vulkan allows
     * @throws Misplaced if an offset is misaligned, out of order, or makes members overlap
     */
    public static Layout block(
            StructType block, Standard standard, List<Placement> placements, boolean anyOrder) {
        Layout layout = new Layouts(standard).members(block, placements);
        TreeMap<Long, Integer> placed = new TreeMap<>();
        for (int i = 0; i < block.length(); i++) {
            long wanted = placements.get(i).offset();
            int alignment = layout.part(i).alignment();
            if (wanted != Placement.NO_OFFSET && wanted % alignment != 0) {
                throw new Misplaced(
                        block, i, wanted, "is not a multiple of its alignment, " + alignment);
            }
            if (!anyOrder
                    && i > 0
                    && wanted != Placement.NO_OFFSET
                    && wanted < end(layout, i - 1)) {
                throw new Misplaced(
                        block, i, wanted, "lies before the end of the member before it");
            }
            // Those placed so far do not overlap, so only the last that starts before its end can.
            Map.Entry<Long, Integer> before = placed.lowerEntry(end(layout, i));
            if (before != null && end(layout, before.getValue()) > layout.offset(i)) {
                throw new Misplaced(
                        block,
                        i,
                        layout.offset(i),
                        "makes it overlap '" + block.members().get(before.getValue()).name() + "'");
            }
            placed.put(layout.offset(i), i);
        }
        return layout;
    }

    private static long end(Layout block, int member) {
        boolean endless =
                block.type().element(member) instanceof ArrayType array && array.isUnsized();
        return endless ? Long.MAX_VALUE : block.offset(member) + block.part(member).size();
    }

    private Layout layOut(Type type, boolean rowMajor) {
        if (type instanceof StructType struct) {
            return struct(struct, rowMajor);
        }
        if (type instanceof ArrayType array) {
            return sequence(array, layOut(array.element(), rowMajor), array.length());
        }
        if (type instanceof MatrixType matrix) {
            return rowMajor
                    ? rowMajor(matrix)
                    : sequence(matrix, layOut(matrix.column(), false), matrix.columns());
        }
        if (type instanceof OpaqueType) {
            // A sampler in a struct of loose uniforms takes no room.
            return new Layout(type, 0, 1, 0, List.of(), List.of());
        }
        int bytes = type.scalar() == ScalarType.BOOL ? 4 : type.scalar().bits() / 8;
        Layout component = new Layout(type.scalar(), bytes, bytes, 0, List.of(), List.of());
        if (type instanceof ScalarType) {
            return component;
        }
        int alignment = standard == Standard.SCALAR ? bytes : bytes * (type.length() == 2 ? 2 : 4);
        return new Layout(
                type,
                (long) bytes * type.length(),
                alignment,
                bytes,
                List.of(component),
                List.of());
    }

    /** The elements of an array, or the vectors of a matrix. */
    private Layout sequence(Type type, Layout element, int count) {
        int alignment = aggregateAlignment(element.alignment());
        long stride = roundUp(element.size(), alignment);
        long size = count > 0 && stride > MAX_SIZE / count ? MAX_SIZE : stride * count;
        if (standard == Standard.SCALAR && count > 0) {
            size -= stride - element.size();
        }
        return new Layout(type, size, alignment, stride, List.of(element), List.of());
    }

    private Layout rowMajor(MatrixType matrix) {
        Layout row = layOut(VectorType.of(matrix.scalar(), matrix.columns()), false);
        Layout rows = sequence(matrix, row, matrix.rows());
        Layout component = row.part(0);
        long extent = rows.offset(matrix.rows() - 1) + component.size();
        Layout column =
                new Layout(
                        matrix.column(),
                        extent,
                        component.alignment(),
                        rows.stride(),
                        row.parts(),
                        List.of());
        return new Layout(
                matrix,
                rows.size(),
                rows.alignment(),
                component.size(),
                List.of(column),
                List.of());
    }

    private Layout struct(StructType struct, boolean rowMajor) {
        Map<StructType, Layout> known = rowMajor ? rowMajorStructs : columnMajorStructs;
        Layout layout = known.get(struct);
        if (layout == null) {
            Layout bare =
                    members(struct, Collections.nCopies(struct.length(), new Placement(rowMajor)));
            long size =
                    standard == Standard.SCALAR
                            ? bare.size()
                            : roundUp(bare.size(), bare.alignment());
            layout = new Layout(struct, size, bare.alignment(), 0, bare.parts(), bare.offsets());
            known.put(struct, layout);
        }
        return layout;
    }

    /** A struct without the padding at its end. */
    private Layout members(StructType struct, List<Placement> placements) {
        List<Layout> parts = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        int alignment = aggregateAlignment(1);
        long next = 0;
        long size = 0;
        for (int i = 0; i < struct.length(); i++) {
            Placement placement = placements.get(i);
            Layout part = layOut(struct.element(i), placement.rowMajor());
            long start = placement.offset() == Placement.NO_OFFSET ? next : placement.offset();
            long offset = roundUp(start, Math.max(part.alignment(), placement.align()));
            parts.add(part);
            offsets.add(offset);
            alignment = Math.max(alignment, part.alignment());
            next = Math.min(offset + part.size(), MAX_SIZE);
            size = Math.max(size, next);
        }
        return new Layout(struct, size, alignment, 0, List.copyOf(parts), List.copyOf(offsets));
    }

    private int aggregateAlignment(int alignment) {
        return standard == Standard.STD140 ? Math.max(alignment, VEC4_ALIGNMENT) : alignment;
    }

    private static long roundUp(long value, int alignment) {
        return Math.ceilDiv(value, alignment) * alignment;
    }
}
