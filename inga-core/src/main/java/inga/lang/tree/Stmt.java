package inga.lang.tree;

import inga.ir.Constant;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** A checked statement. */
public sealed interface Stmt {
    Stmt EMPTY = new Block(List.of());

    /** Statements in order. Names are already resolved, so it need not be a scope. */
    record Block(List<Stmt> statements) implements Stmt {}

    /** Where a variable starts; without an initial value, as zero. */
    record Declare(Variable variable, @Nullable Expr initial) implements Stmt {}

    record Evaluate(Expr expression) implements Stmt {}

    record If(Expr condition, Stmt yes, Stmt no) implements Stmt {}

    /** A condition, and the declaration that it may be. */
    record Test(Stmt declaration, Expr condition) {}

    /** Any loop, without the first clause of a {@code for}. */
    record Loop(@Nullable Test test, boolean testsFirst, Stmt body, @Nullable Expr step, Span span)
            implements Stmt {}

    /** The statements after a run of labels. */
    record Case(List<Constant> labels, boolean isDefault, Stmt body) {}

    record Switch(Expr selector, List<Case> cases) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {}

    /** A statement that is one keyword. */
    record Jump(Kind kind, Span span) implements Stmt {
        /** Which keyword. */
        public enum Kind {
            BREAK,
            CONTINUE,
            DISCARD,
            DEMOTE
        }
    }
}
