package inga.types;

import java.util.List;

/**
 * Where the parts of a value lie in memory, in bytes. A boolean takes four bytes.
 *
 * @param size the extent, without the elements of an unsized array
 * @param stride the distance between the components, columns or elements. In a row-major matrix the
 *     columns are one component apart, and each column's own stride is that of the rows.
 * @param parts the members of a struct; for a vector, a matrix or an array, the one layout that all
 *     its parts share
 * @param offsets where each member of a struct starts
 */
public record Layout(
        Type type, long size, int alignment, long stride, List<Layout> parts, List<Long> offsets) {

    /** The layout of a direct part. */
    public Layout part(int index) {
        return parts.get(type instanceof StructType ? index : 0);
    }

    /** Where a direct part starts. */
    public long offset(int index) {
        return type instanceof StructType ? offsets.get(index) : index * stride;
    }

    /** The layout of the innermost element, or this one if it is not an array's. */
    public Layout withoutArrays() {
        return type instanceof ArrayType ? part(0).withoutArrays() : this;
    }

    public boolean isRowMajor() {
        return type instanceof MatrixType && stride < part(0).stride();
    }

    /** The distance between a matrix's columns, or its rows if it is row-major; otherwise zero. */
    public long matrixStride() {
        return type instanceof MatrixType ? Math.max(stride, part(0).stride()) : 0;
    }
}
