package inga.lang.check;

import inga.lang.builtin.BuiltinVariables;
import inga.lang.tree.Qualifiers;
import inga.source.Span;

import java.util.ArrayList;
import java.util.List;

/** Works out the size of a workgroup from {@code layout(local_size_x = ...) in;}. */
final class Workgroup {
    private static final List<String> AXES =
            List.of("local_size_x", "local_size_y", "local_size_z");

    private final Context context;

    /** The entries of all such declarations so far. */
    private Qualifiers declared = new Qualifiers();

    Workgroup(Context context) {
        this.context = context;
    }

    void declare(Qualifiers qualifiers, Span span) {
        for (Qualifiers.Entry entry : qualifiers.layout.values()) {
            if (declared.has(entry.name()) && declared.value(entry.name()) != entry.value()) {
                context.error(entry.span(), "'" + entry.name() + "' already has another value");
            }
        }
        declared = declared.with(qualifiers);
        List<Integer> size = new ArrayList<>();
        long invocations = 1;
        for (String axis : AXES) {
            Number specialized =
                    declared.has(axis + "_id")
                            ? context.specializations.get(declared.value(axis + "_id"))
                            : null;
            long extent =
                    specialized != null
                            ? specialized.longValue()
                            : declared.has(axis) ? declared.value(axis) : 1;
            size.add(Math.clamp(extent, 0, BuiltinVariables.MAX_INVOCATIONS + 1));
            invocations *= size.getLast();
        }
        if (invocations < 1 || invocations > BuiltinVariables.MAX_INVOCATIONS) {
            context.error(
                    span,
                    "a workgroup must have from 1 to "
                            + BuiltinVariables.MAX_INVOCATIONS
                            + " invocations");
        }
        context.unit.workgroupSize = List.copyOf(size);
    }
}
