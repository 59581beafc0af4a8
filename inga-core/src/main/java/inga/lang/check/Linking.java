package inga.lang.check;

import inga.ir.Global.Space;
import inga.ir.Program.Stage;
import inga.lang.tree.Expr;
import inga.lang.tree.Unit;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.StructType;
import inga.types.Type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The checks that need the whole text. */
public final class Linking {
    private static final int IN_PROGRESS = -1;

    private final Context context;
    private final Unit unit;

    /** The longest chain of calls from each function that has been visited. */
    private final Map<UserFunction, Integer> heights = new HashMap<>();

    public Linking(Context context) {
        this.context = context;
        unit = context.unit;
    }

    /** Ends a text that may be only a part of its stage. */
    public void finishUnit() {
        unit.originUpperLeft |= context.dialect.isOnlyVulkan();
        for (Variable variable : context.unsized) {
            settle(variable);
        }
        Variable colour = context.builtinVariables.get("gl_FragColor");
        Variable data = context.builtinVariables.get("gl_FragData");
        if (colour != null && data != null && colour.writes > 0 && data.writes > 0) {
            context.error(data.span, "a shader cannot write both 'gl_FragColor' and 'gl_FragData'");
        }
    }

    /** Checks a text that is a whole shader; what is missing is reported at {@code end}. */
    public void link(Span end) {
        for (Refusal fault : context.linkErrors) {
            context.diagnostics.error(fault);
        }
        for (UserFunction function : unit.functions) {
            height(function, 0);
        }
        // In SkSL every call needs a definition, and in GLSL only one that can be reached.
        Map<UserFunction, Boolean> seen = new HashMap<>();
        requireBodies(unit.initializerCalls, seen);
        for (UserFunction function : unit.functions) {
            if (context.dialect.isSksl() || function == unit.main) {
                requireBodies(function.calls, seen);
            }
        }
        checkOverlaps();
        if (context.diagnostics.hasErrors()) {
            return;
        }
        if (unit.main == null) {
            context.error(end, "there is no function 'main'");
        } else if (context.isStage(Stage.COMPUTE)
                && unit.workgroupSize == null
                && !context.dialect.allows("vulkan")) {
            context.error(
                    unit.main.span, "a compute shader needs 'layout(local_size_x = ...) in;'");
        }
    }

    /** Gives an array without a size the least that holds all the elements that were named. */
    private void settle(Variable variable) {
        boolean changed = false;
        for (Variable member : variable.members) {
            if (TypeFacts.isUnsized(member.type) && !member.isOpenEnded) {
                settle(member);
                changed = true;
            }
        }
        if (changed && TypeFacts.innermost(variable.type) instanceof StructType block) {
            variable.type =
                    withElement(variable.type, Types.assemble(block.name(), variable.members));
        }
        if (Blocks.isInMemory(variable)) {
            new Blocks(context).layOut(variable);
        }
        if (TypeFacts.isUnsized(variable.type)) {
            variable.type =
                    new ArrayType(variable.type.element(0), Math.max(variable.highestIndex + 1, 1));
            new Variables(context).checkSize(variable);
        }
    }

    private static Type withElement(Type type, Type element) {
        return type instanceof ArrayType array
                ? new ArrayType(withElement(array.element(), element), array.length())
                : element;
    }

    private int height(UserFunction function, int depth) {
        Integer known = heights.get(function);
        if (known != null && known == IN_PROGRESS) {
            throw new Refusal(
                    function.span,
                    "'"
                            + function.name()
                            + "' calls itself, directly or not; recursion is not allowed");
        }
        if (known != null) {
            return known;
        }
        int limit = context.dialect.isSksl() ? Limits.SKSL_CALL_DEPTH : Limits.CALL_DEPTH;
        if (depth >= limit) {
            throw tooDeep(function, limit);
        }
        heights.put(function, IN_PROGRESS);
        int height = 1;
        for (Expr.Call call : function.calls) {
            height = Math.max(height, 1 + height((UserFunction) call.callee, depth + 1));
        }
        if (height > Limits.CALL_DEPTH) {
            throw tooDeep(function, Limits.CALL_DEPTH);
        }
        heights.put(function, height);
        return height;
    }

    private static Refusal tooDeep(UserFunction function, int limit) {
        return new Refusal(function.span, "calls can nest only " + limit + " deep");
    }

    private void requireBodies(List<Expr.Call> calls, Map<UserFunction, Boolean> seen) {
        for (Expr.Call call : calls) {
            UserFunction callee = (UserFunction) call.callee;
            if (seen.put(callee, true) != null) {
                continue;
            }
            if (callee.body == null) {
                context.error(call.span, "'" + callee.name() + "' is declared but never defined");
            }
            requireBodies(callee.calls, seen);
        }
    }

    /** Two uniforms cannot share a location, nor two counters a word of one binding. */
    private void checkOverlaps() {
        TreeMap<Long, Variable> locations = new TreeMap<>();
        TreeMap<Long, Variable> counters = new TreeMap<>();
        for (Variable variable : unit.globals) {
            int location = variable.qualifiers.value("location");
            if (variable.space == Space.UNIFORM && location >= 0) {
                claim(locations, location, variable);
            } else if (context.facts.has(variable.type, TypeFacts.Trait.COUNTER)) {
                long binding = variable.qualifiers.value("binding");
                claim(
                        counters,
                        (binding << Integer.SIZE) + variable.qualifiers.value("offset") / 4,
                        variable);
            }
        }
    }

    private void claim(NavigableMap<Long, Variable> claimed, long first, Variable variable) {
        Map.Entry<Long, Variable> before = claimed.floorEntry(first + leaves(variable.type) - 1);
        if (before != null && before.getKey() + leaves(before.getValue().type) > first) {
            context.error(
                    variable.span,
                    "'" + variable.name + "' overlaps '" + before.getValue().name + "'");
        } else {
            claimed.put(first, variable);
        }
    }

    /** The number of scalars, vectors, matrices and handles in a type. */
    private static long leaves(Type type) {
        if (type instanceof ArrayType array) {
            return array.length() * leaves(array.element());
        }
        long count = 0;
        for (int i = 0; type instanceof StructType && i < type.length(); i++) {
            count += leaves(type.element(i));
        }
        return Math.max(count, 1);
    }
}
