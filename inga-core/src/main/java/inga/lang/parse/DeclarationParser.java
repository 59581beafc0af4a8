package inga.lang.parse;

import inga.lang.check.Blocks;
import inga.lang.check.Constructors.Initializer;
import inga.lang.check.Context;
import inga.lang.check.Functions;
import inga.lang.check.Names;
import inga.lang.check.Qualifications;
import inga.lang.check.Types;
import inga.lang.check.Variables;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.Word;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.lang.tree.Expr;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Stmt;
import inga.lang.tree.UserFunction;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Reads declarations: of variables, structs, blocks, functions and defaults. */
final class DeclarationParser {
    private final Context context;
    private final Cursor cursor;
    private final ExpressionParser expressions;
    private final Parser statements;
    private final Names names;
    private final Types types;
    private final Qualifications qualifications;
    private final Variables variables;
    private final Functions functions;
    private final Blocks blocks;

    DeclarationParser(
            Context context, Cursor cursor, ExpressionParser expressions, Parser statements) {
        this.context = context;
        this.cursor = cursor;
        this.expressions = expressions;
        this.statements = statements;
        names = new Names(context);
        types = new Types(context);
        qualifications = new Qualifications(context);
        variables = new Variables(context);
        functions = new Functions(context);
        blocks = new Blocks(context);
    }

    /** Whether a declaration, and not an expression, starts here. */
    boolean atDeclaration() {
        if (atQualifier() || cursor.atKeyword("struct") || cursor.atKeyword("precision")) {
            return true;
        }
        if (!expressions.atType()) {
            return atName(0) && atName(1);
        }
        int ahead = 1;
        for (int open = 0; open > 0 || cursor.peek(ahead).is(TokenKind.LEFT_BRACKET); ahead++) {
            switch (cursor.peek(ahead).kind()) {
                case LEFT_BRACKET -> open++;
                case RIGHT_BRACKET -> open--;
                case END, SEMICOLON -> open = 0;
                default -> {}
            }
        }
        return !cursor.peek(ahead).is(TokenKind.LEFT_PAREN);
    }

    /** Reads a declaration with its semicolon or body; the result is what runs in its place. */
    Stmt declaration() {
        Span start = cursor.peek().span();
        if (cursor.skipKeyword("precision")) {
            return defaultPrecision();
        }
        Qualifiers qualifiers = qualifiers();
        if (atName(0) && cursor.peek(1).is(TokenKind.LEFT_BRACE)) {
            block(qualifiers);
            return Stmt.EMPTY;
        }
        if (!qualifiers.keywords.isEmpty() && withoutType(qualifiers, start)) {
            return Stmt.EMPTY;
        }
        boolean definesStruct = cursor.atKeyword("struct");
        Span typeSpan = cursor.peek().span();
        Type written = type();
        if (cursor.skip(TokenKind.SEMICOLON)) {
            if (!definesStruct) {
                variables.declareNothing(qualifiers, written, start);
            }
            return Stmt.EMPTY;
        }
        Type type = qualifications.withPrecision(written, qualifiers, typeSpan);
        Token name = cursor.name();
        if (cursor.at(TokenKind.LEFT_PAREN)) {
            function(qualifiers, type, name);
            return Stmt.EMPTY;
        }
        List<Stmt> declared = new ArrayList<>(List.of(variable(qualifiers, type, name)));
        while (cursor.skip(TokenKind.COMMA)) {
            declared.add(variable(qualifiers, type, cursor.name()));
        }
        cursor.expect(TokenKind.SEMICOLON);
        return declared.size() == 1 ? declared.getFirst() : new Stmt.Block(declared);
    }

    /** The declaration that the condition of a loop can be; its variable is the condition. */
    Stmt.Test declaredCondition() {
        Span start = cursor.peek().span();
        context.require(Feature.CONDITION_DECLARATIONS, start);
        Qualifiers qualifiers = qualifiers();
        Type type = qualifications.withPrecision(type(), qualifiers, start);
        Token name = cursor.name();
        if (!cursor.at(TokenKind.EQUAL)) {
            throw cursor.expected("'='");
        }
        Stmt declaration = variable(qualifiers, type, name);
        return new Stmt.Test(declaration, names.value(name.text(), name.span()));
    }

    /** Skips any {@code [[...]]}: they are hints, and Inga always reconverges. */
    void attributes() {
        while (cursor.at(TokenKind.LEFT_BRACKET) && cursor.peek(1).is(TokenKind.LEFT_BRACKET)) {
            context.require(Feature.ATTRIBUTES, cursor.next().span());
            cursor.next();
            do {
                cursor.expect(TokenKind.IDENTIFIER);
                if (cursor.skip(TokenKind.LEFT_PAREN)) {
                    expressions.expression();
                    cursor.expect(TokenKind.RIGHT_PAREN);
                }
            } while (cursor.skip(TokenKind.COMMA));
            cursor.expect(TokenKind.RIGHT_BRACKET);
            cursor.expect(TokenKind.RIGHT_BRACKET);
        }
    }

    /** Reads the forms in which no type follows the qualifiers; false if this is none of them. */
    private boolean withoutType(Qualifiers qualifiers, Span start) {
        if (cursor.skip(TokenKind.SEMICOLON)) {
            blocks.setDefaults(qualifiers, start);
        } else if (atName(0)
                && !expressions.atType()
                && (cursor.peek(1).is(TokenKind.SEMICOLON) || cursor.peek(1).is(TokenKind.COMMA))) {
            do {
                variables.requalify(qualifiers, cursor.name());
            } while (cursor.skip(TokenKind.COMMA));
            cursor.expect(TokenKind.SEMICOLON);
        } else {
            return false;
        }
        return true;
    }

    private Stmt defaultPrecision() {
        Qualifier precision = context.dialect.word(cursor.peek().text()).qualifier();
        if (precision == null || precision.group() != Qualifier.Group.PRECISION) {
            throw cursor.expected("'lowp', 'mediump' or 'highp'");
        }
        cursor.next();
        Span span = cursor.peek().span();
        qualifications.setDefaultPrecision(type(), span);
        cursor.expect(TokenKind.SEMICOLON);
        return Stmt.EMPTY;
    }

    private Stmt variable(Qualifiers qualifiers, Type base, Token name) {
        Type type = expressions.arrays(base);
        Initializer initializer;
        try {
            initializer = cursor.skip(TokenKind.EQUAL) ? expressions.initializer() : null;
        } catch (Cursor.Abandoned abandoned) {
            // Declared all the same, so that its uses are not reported too.
            variables.declare(new Qualifiers(), SpecialType.POISON, name, null);
            throw abandoned;
        }
        return variables.declare(qualifiers, type, name, initializer);
    }

    private void function(Qualifiers qualifiers, Type result, Token name) {
        if (!context.scopes.isGlobal() && !context.require(Feature.LOCAL_PROTOTYPES, name.span())) {
            throw cursor.abandon();
        }
        cursor.expect(TokenKind.LEFT_PAREN);
        List<Variable> parameters = new ArrayList<>();
        if (cursor.peek(1).is(TokenKind.RIGHT_PAREN)) {
            cursor.skipKeyword("void");
        }
        if (!cursor.at(TokenKind.RIGHT_PAREN)) {
            do {
                parameters.add(parameter());
            } while (cursor.skip(TokenKind.COMMA));
        }
        cursor.expect(TokenKind.RIGHT_PAREN);
        attributes();
        boolean defines = cursor.at(TokenKind.LEFT_BRACE) && context.scopes.isGlobal();
        UserFunction function = functions.declare(qualifiers, result, name, parameters, defines);
        if (!defines) {
            cursor.expect(TokenKind.SEMICOLON);
            return;
        }
        Span brace = cursor.peek().span();
        int outer = context.scopes.enter();
        functions.beginBody(function);
        Stmt body = statements.block(context.dialect.has(Feature.SHADOWED_PARAMETERS));
        context.scopes.leave(outer);
        functions.endBody(function, body, brace);
    }

    private Variable parameter() {
        Qualifiers qualifiers = qualifiers();
        Span span = cursor.peek().span();
        if (cursor.atKeyword("struct")) {
            throw cursor.fault("a struct cannot be defined in a list of parameters");
        }
        Type type = qualifications.withPrecision(type(), qualifiers, span);
        if (!cursor.at(TokenKind.IDENTIFIER)) {
            return new Variable("", type, qualifiers, null, span);
        }
        Token name = cursor.name();
        return new Variable(name.text(), expressions.arrays(type), qualifiers, null, name.span());
    }

    private void block(Qualifiers qualifiers) {
        if (!context.scopes.isGlobal()) {
            throw cursor.fault("a block cannot be declared in a function");
        }
        Token name = cursor.name();
        List<Variable> members = members(false);
        Token instance = cursor.at(TokenKind.IDENTIFIER) ? cursor.name() : null;
        List<Integer> lengths = instance == null ? List.of() : expressions.lengths();
        blocks.declare(qualifiers, name, members, instance, lengths);
        cursor.expect(TokenKind.SEMICOLON);
    }

    private List<Variable> members(boolean ofStruct) {
        cursor.expect(TokenKind.LEFT_BRACE);
        int level = cursor.descend();
        List<Variable> members = new ArrayList<>();
        while (!cursor.skip(TokenKind.RIGHT_BRACE)) {
            Qualifiers qualifiers = qualifiers();
            Span span = cursor.peek().span();
            if (cursor.atKeyword("struct")
                    && !(ofStruct && context.dialect.has(Feature.NESTED_STRUCTS))) {
                throw cursor.fault("a struct cannot be defined inside another, or inside a block");
            }
            Type type = qualifications.withPrecision(type(), qualifiers, span);
            do {
                Token name = cursor.name();
                members.add(
                        new Variable(
                                name.text(),
                                expressions.arrays(type),
                                qualifiers,
                                null,
                                name.span()));
            } while (cursor.skip(TokenKind.COMMA));
            cursor.expect(TokenKind.SEMICOLON);
        }
        cursor.ascend(level);
        return members;
    }

    private Type type() {
        Span start = cursor.peek().span();
        if (cursor.skipKeyword("struct")) {
            if (!context.scopes.isGlobal()) {
                context.require(Feature.LOCAL_STRUCTS, start);
            }
            Token name = cursor.at(TokenKind.LEFT_BRACE) ? null : cursor.name();
            return expressions.arrays(types.struct(name, members(true), start));
        }
        if (!expressions.atType() && !atName(0)) {
            throw cursor.expected("a type");
        }
        Type type = names.type(cursor.next());
        if (type == SpecialType.POISON && !atName(0) && !cursor.at(TokenKind.LEFT_BRACKET)) {
            throw cursor.abandon();
        }
        if (cursor.at(TokenKind.LEFT_BRACKET)) {
            context.require(Feature.ARRAY_TYPES, start);
        }
        return expressions.arrays(type);
    }

    private Qualifiers qualifiers() {
        Qualifiers qualifiers = new Qualifiers();
        for (Qualifier next = peekQualifier(); next != null; next = peekQualifier()) {
            qualifications.add(qualifiers, next, cursor.next().span());
            if (next == Qualifier.LAYOUT) {
                layout(qualifiers);
            }
        }
        return qualifiers;
    }

    private void layout(Qualifiers qualifiers) {
        cursor.expect(TokenKind.LEFT_PAREN);
        do {
            Token name = cursor.expect(TokenKind.IDENTIFIER);
            Expr value = null;
            if (cursor.skip(TokenKind.EQUAL)) {
                int start = cursor.position();
                boolean number = cursor.at(TokenKind.NUMBER);
                value = expressions.assignment();
                if (!number || cursor.position() > start + 1) {
                    context.require(Feature.LAYOUT_EXPRESSIONS, value.span);
                }
            }
            qualifications.addLayout(qualifiers, name, value);
        } while (cursor.skip(TokenKind.COMMA));
        cursor.expect(TokenKind.RIGHT_PAREN);
    }

    private boolean atQualifier() {
        return peekQualifier() != null;
    }

    private @Nullable Qualifier peekQualifier() {
        Qualifier qualifier =
                cursor.at(TokenKind.IDENTIFIER)
                        ? context.dialect.word(cursor.peek().text()).qualifier()
                        : null;
        return qualifier == Qualifier.NONUNIFORM && cursor.peek(1).is(TokenKind.LEFT_PAREN)
                ? null
                : qualifier;
    }

    private boolean atName(int ahead) {
        Token token = cursor.peek(ahead);
        return token.is(TokenKind.IDENTIFIER)
                && context.dialect.word(token.text()).kind() == Word.Kind.NAME;
    }
}
