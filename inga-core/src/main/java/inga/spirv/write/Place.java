package inga.spirv.write;

import inga.spirv.ImageFormat;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * A variable or a part of one. Indices pile up until an access needs one chain of them all.
 *
 * @param format the storage format of an image
 */
record Place(
        int variable,
        int storage,
        Type type,
        @Nullable Layout layout,
        int format,
        List<Integer> path) {
    Place(int variable, int storage, Type type) {
        this(variable, storage, type, null, ImageFormat.Unknown, List.of());
    }

    /** The part that the id {@code index} names; {@code member} counts only in a struct. */
    Place part(int member, int index) {
        List<Integer> longer = new ArrayList<>(path);
        longer.add(index);
        Layout inner = layout == null || isBindings() ? layout : layout.part(member);
        return new Place(variable, storage, type.element(member), inner, format, longer);
    }

    /** Whether this is an array of blocks or of handles. */
    boolean isBindings() {
        return type instanceof ArrayType
                && (layout == null
                        ? storage == StorageClass.UniformConstant
                        : layout.type() instanceof StructType);
    }

    int pointee(Types types) {
        return storage == StorageClass.UniformConstant
                ? types.handle(type, format)
                : types.of(type, layout);
    }
}
