package inga.spirv.read;

import inga.ir.Global;
import inga.ir.Value;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * A pointer of the module: a root and the ids of indices. The IR's pointer is built at each use,
 * because it could not leave the construct that defines it.
 *
 * @param global the root, if that is a variable of the module
 * @param local the root, if that is a variable or a parameter of the function
 * @param varying the id of a root that is only known at run time, if neither of those is given
 * @param root what the root points at
 */
record Pointer(
        @Nullable Global global,
        @Nullable Value local,
        int varying,
        Declared root,
        int storage,
        List<Integer> indices,
        Declared pointee) {
    static Pointer to(Global global, Declared type, int storage) {
        return new Pointer(global, null, 0, type, storage, List.of(), type);
    }

    static Pointer to(Value local, Declared pointer) {
        return new Pointer(
                null, local, 0, pointer.part(0), pointer.storage(), List.of(), pointer.part(0));
    }

    static Pointer varying(int id, Declared pointee, int storage) {
        return new Pointer(null, null, id, pointee, storage, List.of(), pointee);
    }

    /** A pointer to a direct part, which has the given type. */
    Pointer part(int index, Declared type) {
        List<Integer> longer = new ArrayList<>(indices);
        longer.add(index);
        return new Pointer(global, local, varying, root, storage, longer, type);
    }
}
