package inga.lang.tree;

import inga.ir.Program;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** All that one text declares. */
public final class Unit {
    /** Null in SkSL until the signature of {@code main} tells. */
    public Program.@Nullable Stage stage;

    /** The globals that need storage, in order. A built-in one joins when it is first used. */
    public final List<Variable> globals = new ArrayList<>();

    /** What gives the private globals their first values. */
    public final List<Stmt.Declare> initializers = new ArrayList<>();

    /** The calls of the shader's own functions in those initializers. */
    public final List<Expr.Call> initializerCalls = new ArrayList<>();

    /** The functions that have a body, in order. */
    public final List<UserFunction> functions = new ArrayList<>();

    public @Nullable UserFunction main;

    /** Null until a compute shader declares it. */
    public @Nullable List<Integer> workgroupSize;

    /** Whether {@code precise} is used anywhere. */
    public boolean exact;

    public boolean originUpperLeft;
    public boolean earlyFragmentTests;
}
