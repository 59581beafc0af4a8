package inga.spirv.write;

import static inga.ir.Global.UNSET;

import inga.ir.Global;
import inga.source.Refusal;
import inga.types.ArrayType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives locations to the inputs or the outputs that lack them, and checks that none overlap. */
final class Locations {
    /** Far more than any device has. */
    private static final int MAX = 4096;

    private static final int WHOLE = 0b1111;

    /**
     * By location, a bit for each component in use; the second source of a blend has the next four.
     */
    private final int[] used = new int[MAX];

    private Locations() {}

    static List<Interface.Varying> assign(List<Global> globals, Global.Space space) {
        Locations locations = new Locations();
        Map<Global, Interface.Varying> stated = new HashMap<>();
        for (Global global : globals) {
            if (global.space == space && !lacksLocation(global)) {
                stated.put(global, locations.place(global, global.location));
            }
        }
        List<Interface.Varying> all = new ArrayList<>();
        for (Global global : globals) {
            if (global.space == space) {
                Interface.Varying varying = stated.get(global);
                all.add(
                        varying != null
                                ? varying
                                : locations.place(global, locations.free(global)));
            }
        }
        return all;
    }

    private static boolean lacksLocation(Global global) {
        return global.location == UNSET
                && global.builtin == null
                && (global.members.isEmpty() || lacksLocation(global.members.getFirst()));
    }

    private int free(Global global) {
        int count = new Locations().take(global, global.type, 0);
        int first = 0;
        for (int i = 0; i < Math.min(first + count, MAX); i++) {
            first = used[i] == 0 ? first : i + 1;
        }
        return first;
    }

    private Interface.Varying place(Global global, int location) {
        List<Integer> members = new ArrayList<>();
        // The later blocks of an array follow the first, so it is taken as a whole.
        boolean whole =
                location != UNSET && (global.members.isEmpty() || global.type instanceof ArrayType);
        Locations ofMembers = whole ? new Locations() : this;
        int next = location;
        for (Global member : global.members) {
            next = member.location == UNSET ? next : member.location;
            members.add(next);
            next = next == UNSET ? next : ofMembers.take(member, member.type, next);
        }
        if (whole) {
            take(global, global.type, location);
        }
        return new Interface.Varying(global, location, members);
    }

    /** Marks a part of a variable as used, and gives the location after it. */
    private int take(Global global, Type type, int location) {
        int next = location;
        if (!(type instanceof ScalarType || type instanceof VectorType)) {
            for (int i = 0; i < type.length(); i++) {
                next = take(global, type.element(i), next);
            }
            return next;
        }
        int components = type.scalarCount() * (type.scalar().bits() == 64 ? 2 : 1);
        for (int rest = (1 << components) - 1 << Math.max(global.component, 0);
                rest != 0;
                rest >>= 4) {
            int bits = (rest & WHOLE) << (global.index == 1 ? 4 : 0);
            if (next >= MAX) {
                throw new Refusal(global.span, "locations must be below " + MAX);
            }
            if ((used[next] & bits) != 0) {
                throw new Refusal(
                        global.span,
                        "'" + global.name + "' overlaps another variable at location " + next);
            }
            used[next++] |= bits;
        }
        return next;
    }
}
