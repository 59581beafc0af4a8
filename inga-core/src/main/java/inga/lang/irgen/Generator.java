package inga.lang.irgen;

import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Program;
import inga.lang.dialect.Qualifier;
import inga.lang.tree.Callee;
import inga.lang.tree.Expr;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Stmt;
import inga.lang.tree.Unit;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.types.PointerType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes a program from a unit that has no errors. Only what {@code main} can reach is kept. */
public final class Generator {
    private final Map<Variable, Global> globals = new LinkedHashMap<>();

    /** Callees first. */
    private final Map<UserFunction, Function> functions = new LinkedHashMap<>();

    private Generator() {}

    public static Program generate(Unit unit) {
        Generator generator = new Generator();
        for (Variable variable : unit.globals) {
            generator.globals.put(variable, declare(variable));
        }
        generator.buildCallees(unit.initializerCalls);
        Function entry = generator.build(Objects.requireNonNull(unit.main), unit.initializers);
        return new Program(
                Objects.requireNonNull(unit.stage),
                List.copyOf(generator.globals.values()),
                List.copyOf(generator.functions.values()),
                entry,
                Objects.requireNonNullElse(unit.workgroupSize, List.of(1, 1, 1)),
                unit.exact,
                unit.originUpperLeft,
                unit.earlyFragmentTests);
    }

    Global global(Variable variable) {
        return Objects.requireNonNull(globals.get(variable));
    }

    Function function(UserFunction function) {
        return Objects.requireNonNull(functions.get(function));
    }

    private void buildCallees(List<Expr.Call> calls) {
        for (Expr.Call call : calls) {
            if (call.callee instanceof UserFunction callee && !functions.containsKey(callee)) {
                build(callee, List.of());
            }
        }
    }

    private Function build(UserFunction source, List<Stmt.Declare> prologue) {
        buildCallees(source.calls);
        List<Type> types = new ArrayList<>();
        for (Callee.Parameter parameter : source.parameters()) {
            boolean byValue = parameter.mode() == Callee.Mode.IN;
            types.add(byValue ? parameter.type() : new PointerType(parameter.type()));
        }
        Function function = new Function(source.name(), source.result(), types);
        new StatementGenerator(this, function).build(source, prologue);
        functions.put(source, function);
        return function;
    }

    private static Global declare(Variable variable) {
        Global global =
                new Global(
                        variable.name,
                        variable.type,
                        Objects.requireNonNull(variable.space),
                        variable.span);
        Qualifiers qualifiers = variable.qualifiers;
        for (Qualifier qualifier : qualifiers.keywords.keySet()) {
            switch (qualifier) {
                case READONLY -> global.flags.add(Global.Flag.READ_ONLY);
                case WRITEONLY -> global.flags.add(Global.Flag.WRITE_ONLY);
                case COHERENT, VOLATILE, DEVICECOHERENT, QUEUEFAMILYCOHERENT ->
                        global.flags.add(Global.Flag.COHERENT);
                case FLAT -> global.flags.add(Global.Flag.FLAT);
                case NOPERSPECTIVE -> global.flags.add(Global.Flag.NO_PERSPECTIVE);
                case CENTROID -> global.flags.add(Global.Flag.CENTROID);
                case SAMPLE -> global.flags.add(Global.Flag.SAMPLE);
                case INVARIANT -> global.flags.add(Global.Flag.INVARIANT);
                default -> {}
            }
        }
        if (qualifiers.has("color")) {
            global.flags.add(Global.Flag.COLOR);
        }
        global.layout = variable.layout;
        global.builtin = variable.builtin;
        global.initializer = variable.preset;
        global.format =
                qualifiers.has(Qualifiers.FORMAT) ? qualifiers.choice(Qualifiers.FORMAT) : null;
        global.set = qualifiers.value("set");
        global.binding = qualifiers.value("binding");
        global.location = qualifiers.value("location");
        global.component = qualifiers.value("component");
        global.offset = qualifiers.value("offset");
        global.index = qualifiers.value("index");
        global.attachment = qualifiers.value("input_attachment_index");
        List<Global> members = new ArrayList<>();
        for (Variable member : variable.members) {
            members.add(declare(member));
            if (members.getLast().flags.contains(Global.Flag.COHERENT)) {
                global.flags.add(Global.Flag.COHERENT);
            }
        }
        global.members = List.copyOf(members);
        return global;
    }
}
