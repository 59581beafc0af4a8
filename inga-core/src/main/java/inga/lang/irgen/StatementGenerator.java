package inga.lang.irgen;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Value;
import inga.lang.tree.Stmt;
import inga.lang.tree.UserFunction;
import inga.types.SpecialType;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds the body of one function. */
final class StatementGenerator {
    private final Builder builder;
    private final ExpressionGenerator expressions;

    /** What {@code break} and {@code continue} leave, innermost last. */
    private final List<Construct> breakTargets = new ArrayList<>();

    private final List<Construct> continueTargets = new ArrayList<>();

    StatementGenerator(Generator program, Function function) {
        builder = new Builder(function);
        expressions = new ExpressionGenerator(program, builder);
    }

    void build(UserFunction source, List<Stmt.Declare> prologue) {
        builder.at(source.span);
        for (int i = 0; i < source.variables.size(); i++) {
            builder.function().params().get(i).setName(source.variables.get(i).name);
            expressions.bind(source.variables.get(i), builder.function().params().get(i));
        }
        for (Stmt initializer : prologue) {
            statement(initializer);
        }
        statement(Objects.requireNonNull(source.body));
        builder.finish();
    }

    private void statement(Stmt statement) {
        if (!builder.isReachable()) {
            return;
        }
        if (statement instanceof Stmt.Evaluate evaluate) {
            expressions.discard(evaluate.expression());
        } else if (statement instanceof Stmt.Declare declare) {
            expressions.declare(declare.variable(), declare.initial());
        } else if (statement instanceof Stmt.Block block) {
            for (Stmt inner : block.statements()) {
                statement(inner);
            }
        } else if (statement instanceof Stmt.If branch) {
            builder.beginIf(expressions.value(branch.condition()));
            statement(branch.yes());
            builder.beginElse();
            statement(branch.no());
            builder.end();
        } else if (statement instanceof Stmt.Loop loop) {
            loop(loop);
        } else if (statement instanceof Stmt.Switch choice) {
            switchStatement(choice);
        } else if (statement instanceof Stmt.Return leave) {
            Value[] result =
                    leave.value() == null
                            ? new Value[0]
                            : new Value[] {expressions.value(leave.value())};
            builder.at(leave.span());
            builder.terminate(Op.RETURN, result);
        } else {
            jump((Stmt.Jump) statement);
        }
    }

    private void jump(Stmt.Jump jump) {
        builder.at(jump.span());
        switch (jump.kind()) {
            case BREAK -> builder.exit(breakTargets.getLast(), List.of());
            case CONTINUE -> builder.exit(continueTargets.getLast(), List.of());
            case DISCARD -> builder.terminate(Op.DISCARD);
            case DEMOTE -> builder.op(Op.DEMOTE, SpecialType.VOID);
        }
    }

    private void loop(Stmt.Loop loop) {
        builder.at(loop.span());
        breakTargets.add(builder.beginLoop(List.of()));
        Stmt.Test test = loop.test();
        if (test != null && loop.testsFirst()) {
            test(test);
        }
        continueTargets.add(builder.beginScope());
        statement(loop.body());
        continueTargets.removeLast();
        builder.end();
        if (loop.step() != null) {
            expressions.discard(loop.step());
        }
        if (test != null && !loop.testsFirst()) {
            test(test);
        }
        breakTargets.removeLast();
        builder.at(loop.span());
        builder.end();
    }

    private void test(Stmt.Test test) {
        statement(test.declaration());
        Value done = builder.op(Op.NOT, expressions.value(test.condition()));
        if (!done.equals(Constant.FALSE)) {
            builder.exitIf(done, breakTargets.getLast(), List.of());
        }
    }

    /**
     * A switch is a flat run of ifs in one scope, however many cases it has. A case runs if one of
     * its labels matches, or if the case before it ran and did not leave.
     */
    private void switchStatement(Stmt.Switch choice) {
        Value selector = expressions.value(choice.selector());
        List<Value> matches = new ArrayList<>();
        Value anyMatch = Constant.FALSE;
        for (Stmt.Case each : choice.cases()) {
            allocateLocals(each.body());
            Value match = Constant.FALSE;
            for (Constant label : each.labels()) {
                match = either(match, builder.op(Op.IEQ, selector, label));
            }
            matches.add(match);
            anyMatch = either(anyMatch, match);
        }
        breakTargets.add(builder.beginScope());
        Value fallsIn = Constant.FALSE;
        for (int i = 0; i < matches.size(); i++) {
            Stmt.Case each = choice.cases().get(i);
            Value runs = either(fallsIn, matches.get(i));
            runs = each.isDefault() ? either(runs, builder.op(Op.NOT, anyMatch)) : runs;
            builder.beginIf(runs);
            statement(each.body());
            fallsIn = builder.isReachable() ? runs : Constant.FALSE;
            builder.end();
        }
        breakTargets.removeLast();
        builder.end();
    }

    /** What one case declares is visible in the later ones. */
    private void allocateLocals(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            expressions.allocate(declare.variable());
        } else if (statement instanceof Stmt.Block block) {
            for (Stmt inner : block.statements()) {
                allocateLocals(inner);
            }
        }
    }

    private Value either(Value a, Value b) {
        return a.equals(Constant.FALSE)
                ? b
                : b.equals(Constant.FALSE) ? a : builder.op(Op.OR, a, b);
    }
}
