package inga.lang.builtin;

import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;
import inga.lang.dialect.Feature;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The built-in functions of one dialect and stage. Each name is looked up on its first use. */
public final class BuiltinFunctions {
    private final Dialect dialect;
    private final @Nullable Stage stage;
    private final Map<String, List<Callee>> known = new HashMap<>();

    public BuiltinFunctions(Dialect dialect, @Nullable Stage stage) {
        this.dialect = dialect;
        this.stage = stage;
    }

    /** Forgets what was looked up, after the dialect's extensions have changed. */
    public void reset() {
        known.clear();
    }

    /** Whether this names a built-in function here. */
    public boolean has(String name) {
        if (!tabled(name).isEmpty()) {
            return true;
        }
        String rule = derivedRule(name);
        return rule != null && dialect.allows(rule);
    }

    /** The overloads of a name, or of those derived from it the ones that take {@code first}. */
    public List<Callee> overloads(String name, @Nullable Type first) {
        String rule = first == null ? null : derivedRule(name);
        if (first == null || rule == null || !dialect.allows(rule)) {
            return tabled(name);
        }
        if (AtomicFunctions.rule(name) != null) {
            return AtomicFunctions.overloads(name, first, dialect);
        }
        return first instanceof OpaqueType handle
                ? TextureFunctions.overloads(name, handle, dialect, stage == Stage.FRAGMENT)
                : List.of();
    }

    /** Why a function that other dialects or stages have is not here; null for any other name. */
    public @Nullable String whyAbsent(String name) {
        String rule = derivedRule(name);
        return rule != null
                ? dialect.lacks("'" + name + "'", rule)
                : FunctionTable.TABLE.whyAbsent(name, dialect);
    }

    /** The names in the table that exist here. */
    public List<String> names() {
        return FunctionTable.TABLE.names(dialect, stage);
    }

    private @Nullable String derivedRule(String name) {
        String rule = AtomicFunctions.rule(name);
        return dialect.isSksl() ? null : rule != null ? rule : TextureFunctions.rule(name);
    }

    private List<Callee> tabled(String name) {
        List<Callee> overloads = known.get(name);
        if (overloads == null) {
            overloads = new ArrayList<>();
            for (Table.Row row : FunctionTable.TABLE.rows(name)) {
                if (row.holds(dialect, stage)) {
                    instantiate(name, row.rest().split(" ", 0), overloads);
                }
            }
            known.put(name, overloads);
        }
        return overloads;
    }

    private void instantiate(String name, String[] columns, List<Callee> overloads) {
        String signature = columns[1];
        boolean anyMatrix = signature.contains("xM");
        boolean withScalars = signature.contains("G");
        boolean sized =
                withScalars || anyMatrix || signature.contains("V") || signature.contains("Q");
        for (ScalarType scalar : scalars(columns[0])) {
            for (int size = withScalars ? 1 : 2; size <= (sized ? 4 : 2); size++) {
                for (int rows = 2; rows <= (anyMatrix ? 4 : 2); rows++) {
                    Generic generic = new Generic(scalar, size, rows);
                    add(name, signature, new Template(columns[2], generic), overloads);
                }
            }
        }
    }

    private static void add(String name, String signature, Template body, List<Callee> overloads) {
        String[] lists = signature.split("\\(", 0);
        Type result = body.generic().resolve(lists[0]);
        int before = overloads.size();
        for (int i = 1; i < lists.length; i++) {
            List<Parameter> parameters = new ArrayList<>();
            for (String text : lists[i].replace(")", "").split(",", 0)) {
                if (!text.isEmpty()) {
                    parameters.add(parameter(text, body.generic()));
                }
            }
            Callee overload = new Callee.Intrinsic(name, result, parameters, body);
            // The lists (G,G) and (G,T) are the same for a scalar.
            if (i == 1 || !overload.takesSameTypes(overloads.get(before))) {
                overloads.add(overload);
            }
        }
    }

    private static Parameter parameter(String text, Generic generic) {
        if (text.equals("counter")) {
            return new Parameter(OpaqueType.ATOMIC_COUNTER, Mode.REFERENCE);
        }
        int colon = text.indexOf(':');
        Mode mode = colon < 0 ? Mode.IN : Table.constant(Mode.values(), text.substring(0, colon));
        return new Parameter(generic.resolve(text.substring(colon + 1)), mode);
    }

    private List<ScalarType> scalars(String sets) {
        List<ScalarType> scalars = new ArrayList<>();
        for (String set : sets.split(",", 0)) {
            switch (set) {
                case "-" -> scalars.add(ScalarType.F32);
                case "f" -> {
                    scalars.add(ScalarType.F32);
                    addIf(dialect.isSksl(), ScalarType.HALF, scalars);
                    addIf(dialect.has(Feature.FLOAT16), ScalarType.F16, scalars);
                }
                case "d" -> addIf(dialect.has(Feature.DOUBLE), ScalarType.F64, scalars);
                case "i" ->
                        integers(
                                ScalarType.I8,
                                ScalarType.I16,
                                ScalarType.I32,
                                ScalarType.I64,
                                scalars);
                case "u" ->
                        integers(
                                ScalarType.U8,
                                ScalarType.U16,
                                ScalarType.U32,
                                ScalarType.U64,
                                scalars);
                default -> scalars.add(Generic.NONE.resolve(set).scalar());
            }
        }
        return scalars;
    }

    private void integers(
            ScalarType bytes,
            ScalarType shorts,
            ScalarType ints,
            ScalarType longs,
            List<ScalarType> scalars) {
        scalars.add(ints);
        addIf(dialect.has(Feature.INT8), bytes, scalars);
        addIf(dialect.has(Feature.INT16), shorts, scalars);
        addIf(dialect.has(Feature.INT64), longs, scalars);
    }

    private static void addIf(boolean wanted, ScalarType scalar, List<ScalarType> scalars) {
        if (wanted) {
            scalars.add(scalar);
        }
    }
}
