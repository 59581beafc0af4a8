package inga.lang.irgen;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Op;
import inga.ir.Value;
import inga.lang.tree.Callee;
import inga.lang.tree.Emitter;
import inga.lang.tree.Expr;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds the instructions of expressions, from left to right, and keeps a function's variables. */
final class ExpressionGenerator extends Emitter {
    /** Something to assign to: what a pointer points at, or some of its components. */
    private record Place(Value pointer, int @Nullable [] components) {}

    private final Generator program;
    private final Builder builder;

    /** A pointer for each local; for a parameter that never changes, its value. */
    private final Map<Variable, Value> locals = new HashMap<>();

    ExpressionGenerator(Generator program, Builder builder) {
        this.program = program;
        this.builder = builder;
    }

    @Override
    public Value emit(Op op, Type type, int imm, @Nullable Object attribute, Value... args) {
        return builder.emit(op, type, imm, attribute, args);
    }

    void bind(Variable parameter, Value argument) {
        if (parameter.writes == 0 || argument.type() instanceof PointerType) {
            locals.put(parameter, argument);
        } else {
            write(allocate(parameter), argument);
        }
    }

    /** Makes room for a local, which then holds zero. */
    Value allocate(Variable local) {
        Value pointer = temporary(local.type, local.name);
        locals.put(local, pointer);
        return pointer;
    }

    /** Starts a variable. One that already has its room is zeroed if it has no initial value. */
    void declare(Variable variable, @Nullable Expr initial) {
        Value value = initial == null ? null : value(initial);
        builder.at(variable.span);
        boolean fresh = variable.space == null && !locals.containsKey(variable);
        Value pointer = fresh ? allocate(variable) : storage(variable);
        if (value != null || !fresh) {
            write(pointer, value == null ? Constant.zero(variable.type) : value);
        }
    }

    /** Evaluates an expression for its effects; what is only named is not read. */
    void discard(Expr expression) {
        if (isInMemory(expression)) {
            place(expression);
        } else {
            value(expression);
        }
    }

    Value value(Expr expression) {
        if (expression instanceof Expr.Literal literal) {
            return literal.value;
        }
        if (isInMemory(expression)) {
            Place place = place(expression);
            builder.at(expression.span);
            return load(place);
        }
        if (expression instanceof Expr.Name name) {
            return storage(name.variable);
        }
        if (expression instanceof Expr.Call call) {
            return call(call);
        }
        if (expression instanceof Expr.Assign assign) {
            return assign(assign);
        }
        if (expression instanceof Expr.Choice) {
            return choose(expression);
        }
        if (expression instanceof Expr.Sequence) {
            discard(expression.operands.get(0));
            return value(expression.operands.get(1));
        }
        Value[] args = new Value[expression.operands.size()];
        for (int i = 0; i < args.length; i++) {
            args[i] = value(expression.operands.get(i));
        }
        builder.at(expression.span);
        if (expression instanceof Expr.Apply apply) {
            return apply.operation.build(this, apply.type, args);
        }
        if (expression instanceof Expr.Swizzle swizzle) {
            return swizzle(args[0], swizzle.components);
        }
        return expression.operands.get(1) instanceof Expr.Literal index && index.asLong() >= 0
                ? extract(args[0], (int) index.asLong())
                : op(Op.EXTRACT_DYNAMIC, expression.type, args);
    }

    /** Whether an expression is a variable that has a pointer, or a part of one. */
    private boolean isInMemory(Expr expression) {
        Variable root = expression.root();
        return root != null && (root.space != null || storage(root).type() instanceof PointerType);
    }

    private Value storage(Variable variable) {
        return variable.space == null
                ? Objects.requireNonNull(locals.get(variable))
                : emit(Op.GLOBAL, new PointerType(variable.type), 0, program.global(variable));
    }

    private Place place(Expr expression) {
        if (expression instanceof Expr.Name name) {
            return new Place(storage(name.variable), null);
        }
        Place base = place(expression.operands.getFirst());
        if (expression instanceof Expr.Swizzle swizzle) {
            return new Place(base.pointer, swizzle.components);
        }
        Value index = value(expression.operands.get(1));
        builder.at(expression.span);
        if (base.components == null) {
            return new Place(access(base.pointer, index), null);
        }
        if (pointee(base.pointer) instanceof ScalarType) {
            return new Place(base.pointer, null);
        }
        // Looked up one too high, so that an index out of range stays out of range.
        List<Constant> shifted = new ArrayList<>();
        for (int component : base.components) {
            shifted.add(Constant.i32(component + 1));
        }
        Constant table = Constant.composite(VectorType.of(ScalarType.I32, shifted.size()), shifted);
        Value component =
                op(Op.ISUB, op(Op.EXTRACT_DYNAMIC, ScalarType.I32, table, index), Constant.i32(1));
        return new Place(access(base.pointer, component), null);
    }

    private Value access(Value pointer, Value index) {
        int member = index instanceof Constant constant ? (int) constant.bits() : 0;
        return op(Op.ACCESS, new PointerType(pointee(pointer).element(member)), pointer, index);
    }

    private Value load(Place place) {
        Value whole = op(Op.READ, pointee(place.pointer), place.pointer);
        return place.components == null ? whole : swizzle(whole, place.components);
    }

    /** Components are written one by one, as another invocation may own the rest. */
    private void store(Place place, Value value) {
        if (place.components == null) {
            write(place.pointer, value);
            return;
        }
        for (int i = 0; i < place.components.length; i++) {
            write(access(place.pointer, Constant.i32(place.components[i])), extract(value, i));
        }
    }

    private void write(Value pointer, Value value) {
        op(Op.WRITE, SpecialType.VOID, pointer, value);
    }

    private Value temporary(Type type, String name) {
        return emit(Op.VAR, new PointerType(type), 0, name);
    }

    /** A compound assignment reads its target after the right side has run, as glslang's does. */
    private Value assign(Expr.Assign assign) {
        Place place = place(assign.target);
        Value value = value(assign.value);
        builder.at(assign.span);
        Value old = value;
        if (assign.operator != null) {
            old = load(place);
            value = assign.operator.build(this, assign.type, new Value[] {old, value});
        }
        store(place, value);
        return assign.yieldsOld ? old : value;
    }

    private Value choose(Expr choice) {
        Value condition = value(choice.operands.get(0));
        builder.at(choice.span);
        Construct branch = builder.beginIf(condition);
        leave(branch, choice.operands.get(1));
        builder.beginElse();
        leave(branch, choice.operands.get(2));
        List<Value> results = builder.end();
        return results.isEmpty() ? Constant.zero(choice.type) : results.getFirst();
    }

    private void leave(Construct branch, Expr side) {
        Value value = value(side);
        builder.exit(branch, side.type == SpecialType.VOID ? List.of() : List.of(value));
    }

    private Value call(Expr.Call call) {
        List<Callee.Parameter> parameters = call.callee.parameters();
        Value[] args = new Value[parameters.size()];
        @Nullable Place[] targets = new Place[args.length];
        for (int i = 0; i < args.length; i++) {
            Callee.Mode mode = parameters.get(i).mode();
            Expr argument = call.operands.get(i);
            if (mode.copiesOut()) {
                Place target = place(argument);
                targets[i] = target;
                args[i] = temporary(parameters.get(i).type(), "argument");
                if (mode == Callee.Mode.INOUT) {
                    write(args[i], load(target));
                }
            } else {
                args[i] = mode.isReference() ? place(argument).pointer : value(argument);
            }
        }
        builder.at(call.span);
        Value result =
                call.callee instanceof Callee.Intrinsic intrinsic
                        ? intrinsic.operation().build(this, call.type, args.clone())
                        : emit(
                                Op.CALL,
                                call.type,
                                0,
                                program.function((UserFunction) call.callee),
                                args);
        for (int i = 0; i < args.length; i++) {
            Place target = targets[i];
            if (target != null) {
                store(target, convert(load(new Place(args[i], null)), call.operands.get(i).type));
            }
        }
        return result;
    }

    private static Type pointee(Value pointer) {
        return ((PointerType) pointer.type()).pointee();
    }
}
