package inga.lang.parse;

import inga.ir.Constant;
import inga.lang.check.Context;
import inga.lang.check.Statements;
import inga.lang.dialect.Feature;
import inga.lang.preprocess.Directive;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.lang.tree.Expr;
import inga.lang.tree.Stmt;
import inga.lang.tree.Variable;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a whole text, and its statements. After a syntax error it goes on with the next one. */
public final class Parser {
    private final Context context;
    private final Cursor cursor;
    private final ExpressionParser expressions;
    private final DeclarationParser declarations;
    private final Statements checker;

    private Parser(Context context, List<Token> tokens, List<Directive> directives) {
        this.context = context;
        cursor = new Cursor(context, tokens, directives);
        expressions = new ExpressionParser(context, cursor);
        checker = new Statements(context);
        declarations = new DeclarationParser(context, cursor, expressions, this);
    }

    /** Reads and checks all the declarations, which end up in the context's unit. */
    public static void parse(Context context, List<Token> tokens, List<Directive> directives) {
        Parser parser = new Parser(context, tokens, directives);
        while (!parser.cursor.at(TokenKind.END)) {
            parser.recovering();
        }
    }

    /** Reads a statement, or outside functions a declaration, and skips it if it is malformed. */
    private Stmt recovering() {
        int start = cursor.position();
        int level = cursor.descend();
        int depth = context.scopes.depth();
        try {
            return context.scopes.isGlobal() ? global() : statement();
        } catch (Cursor.Abandoned abandoned) {
            context.scopes.leave(depth);
            cursor.recover(start);
            return Stmt.EMPTY;
        } finally {
            cursor.ascend(level);
        }
    }

    private Stmt global() {
        if (cursor.at(TokenKind.SEMICOLON)) {
            context.require(Feature.EMPTY_DECLARATIONS, cursor.next().span());
            return Stmt.EMPTY;
        }
        declarations.attributes();
        return declarations.declaration();
    }

    /** Statements in braces, in a scope of their own or else in the caller's. */
    Stmt block(boolean scoped) {
        Token opening = cursor.expect(TokenKind.LEFT_BRACE);
        int outer = scoped ? context.scopes.enter() : context.scopes.depth();
        List<Stmt> statements = new ArrayList<>();
        while (!cursor.at(TokenKind.RIGHT_BRACE) && !cursor.at(TokenKind.END)) {
            statements.add(recovering());
        }
        if (!cursor.skip(TokenKind.RIGHT_BRACE)) {
            throw cursor.fault(
                    "the '{' on line " + opening.span().location().line() + " is never closed");
        }
        context.scopes.leave(outer);
        return new Stmt.Block(statements);
    }

    private Stmt statement() {
        declarations.attributes();
        Token first = cursor.peek();
        if (first.is(TokenKind.LEFT_BRACE)) {
            return block(true);
        }
        return switch (first.is(TokenKind.IDENTIFIER) && cursor.atKeyword(first.text())
                ? first.text()
                : "") {
            case "if" -> branch();
            case "for" -> forLoop();
            case "while" -> whileLoop();
            case "do" -> doLoop();
            case "switch" -> switchStatement();
            case "case", "default" -> throw cursor.fault("a label must be directly in a switch");
            case "break", "continue", "discard", "demote", "terminateInvocation" ->
                    ended(checker.jump(cursor.next()));
            case "return" -> {
                cursor.next();
                yield ended(checker.returning(optional(TokenKind.SEMICOLON), first.span()));
            }
            default -> simple();
        };
    }

    /** A declaration, an expression or nothing, with its semicolon. */
    private Stmt simple() {
        if (declarations.atDeclaration()) {
            return declarations.declaration();
        }
        Expr expression = optional(TokenKind.SEMICOLON);
        return ended(expression == null ? Stmt.EMPTY : new Stmt.Evaluate(expression));
    }

    /** The statement under an {@code if} or a loop. */
    private Stmt dependent(boolean scoped) {
        if (!scoped && cursor.at(TokenKind.LEFT_BRACE)) {
            int level = cursor.descend();
            Stmt block = block(false);
            cursor.ascend(level);
            return block;
        }
        if (context.dialect.isSksl() && declarations.atDeclaration()) {
            context.error(cursor.peek().span(), "a declaration here needs braces around it");
        }
        int outer = scoped ? context.scopes.enter() : context.scopes.depth();
        int level = cursor.descend();
        Stmt statement = statement();
        cursor.ascend(level);
        context.scopes.leave(outer);
        return statement;
    }

    private Stmt branch() {
        cursor.next();
        Expr condition = checker.condition(parenthesized());
        Stmt yes = dependent(true);
        return new Stmt.If(
                condition, yes, cursor.skipKeyword("else") ? dependent(true) : Stmt.EMPTY);
    }

    private Stmt forLoop() {
        Span span = cursor.next().span();
        int errors = context.diagnostics.errorCount();
        int outer = context.scopes.enter();
        cursor.expect(TokenKind.LEFT_PAREN);
        Stmt start = simple();
        Variable counter = checker.beginFor(start);
        Stmt.Test test = cursor.at(TokenKind.SEMICOLON) ? null : test();
        cursor.expect(TokenKind.SEMICOLON);
        Expr step = optional(TokenKind.RIGHT_PAREN);
        cursor.expect(TokenKind.RIGHT_PAREN);
        boolean sound = context.diagnostics.errorCount() == errors;
        int writes = counter == null ? 0 : counter.writes;
        Span bodySpan = cursor.peek().span();
        Stmt.Loop loop = new Stmt.Loop(test, true, loopBody(), step, span);
        context.scopes.leave(outer);
        boolean written = counter != null && counter.writes > writes;
        return new Stmt.Block(
                List.of(start, sound ? checker.endFor(start, loop, written, bodySpan) : loop));
    }

    private Stmt whileLoop() {
        Span span = cursor.next().span();
        context.require(Feature.WHILE_LOOPS, span);
        int outer = context.scopes.enter();
        cursor.expect(TokenKind.LEFT_PAREN);
        Stmt.Test test = test();
        cursor.expect(TokenKind.RIGHT_PAREN);
        Stmt body = loopBody();
        context.scopes.leave(outer);
        return new Stmt.Loop(test, true, body, null, span);
    }

    private Stmt doLoop() {
        Span span = cursor.next().span();
        context.require(Feature.WHILE_LOOPS, span);
        int outer = context.scopes.enter();
        Stmt body = loopBody();
        context.scopes.leave(outer);
        if (!cursor.skipKeyword("while")) {
            throw cursor.expected("'while'");
        }
        Stmt.Test test = new Stmt.Test(Stmt.EMPTY, checker.condition(parenthesized()));
        return ended(new Stmt.Loop(test, false, body, null, span));
    }

    /** In most dialects a loop's body shares the scope of its header. */
    private Stmt loopBody() {
        checker.enter(true);
        try {
            return dependent(context.dialect.has(Feature.SHADOWED_COUNTERS));
        } finally {
            checker.leave();
        }
    }

    private Stmt.Test test() {
        Stmt.Test test =
                declarations.atDeclaration()
                        ? declarations.declaredCondition()
                        : new Stmt.Test(Stmt.EMPTY, expressions.expression());
        return new Stmt.Test(test.declaration(), checker.condition(test.condition()));
    }

    private Stmt switchStatement() {
        cursor.next();
        Expr selector = checker.selector(parenthesized());
        cursor.expect(TokenKind.LEFT_BRACE);
        int outer = context.scopes.enter();
        List<Stmt.Case> cases = new ArrayList<>();
        Set<@Nullable Constant> seen = new HashSet<>();
        checker.enter(false);
        try {
            while (!cursor.skip(TokenKind.RIGHT_BRACE)) {
                cases.add(switchCase(selector, seen));
            }
        } finally {
            checker.leave();
        }
        context.scopes.leave(outer);
        return new Stmt.Switch(selector, cases);
    }

    /** Labels and the statements after them. Among those seen, null stands for the default. */
    private Stmt.Case switchCase(Expr selector, Set<@Nullable Constant> seen) {
        if (!atLabel()) {
            throw cursor.expected("'case' or 'default'");
        }
        List<Constant> labels = new ArrayList<>();
        boolean isDefault = false;
        while (atLabel()) {
            Token keyword = cursor.next();
            Constant label =
                    keyword.is("case") ? checker.label(selector, expressions.expression()) : null;
            boolean afterDefault = seen.contains(null);
            if ((label != null || keyword.is("default")) && !seen.add(label)) {
                context.error(keyword.span(), "this label is already in the switch");
            } else if (afterDefault) {
                context.require(Feature.FREE_SWITCHES, keyword.span());
            }
            if (label != null) {
                labels.add(label);
            }
            isDefault |= keyword.is("default");
            cursor.expect(TokenKind.COLON);
        }
        if (cursor.at(TokenKind.RIGHT_BRACE)) {
            context.require(Feature.TRAILING_LABELS, cursor.peek().span());
        }
        List<Stmt> body = new ArrayList<>();
        while (!atLabel() && !cursor.at(TokenKind.RIGHT_BRACE) && !cursor.at(TokenKind.END)) {
            body.add(recovering());
        }
        return new Stmt.Case(labels, isDefault, new Stmt.Block(body));
    }

    private boolean atLabel() {
        return cursor.atKeyword("case") || cursor.atKeyword("default");
    }

    private Expr parenthesized() {
        cursor.expect(TokenKind.LEFT_PAREN);
        Expr inner = expressions.expression();
        cursor.expect(TokenKind.RIGHT_PAREN);
        return inner;
    }

    /** An expression, unless the token that would end it comes at once. */
    private @Nullable Expr optional(TokenKind end) {
        return cursor.at(end) ? null : expressions.expression();
    }

    private Stmt ended(Stmt statement) {
        cursor.expect(TokenKind.SEMICOLON);
        return statement;
    }
}
