package inga.lang.parse;

import inga.ir.Constant;
import inga.lang.check.Calls;
import inga.lang.check.Constructors;
import inga.lang.check.Constructors.Initializer;
import inga.lang.check.Context;
import inga.lang.check.Limits;
import inga.lang.check.Names;
import inga.lang.check.Operators;
import inga.lang.check.Selections;
import inga.lang.check.Types;
import inga.lang.dialect.Word;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.lang.tree.Expr;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.List;

/** Reads expressions, by precedence climbing, and the array sizes that are made of them. */
final class ExpressionParser {
    private final Context context;
    private final Cursor cursor;
    private final Numbers numbers;
    private final Names names;
    private final Operators operators;
    private final Selections selections;
    private final Constructors constructors;
    private final Calls calls;
    private final Types types;

    ExpressionParser(Context context, Cursor cursor) {
        this.context = context;
        this.cursor = cursor;
        numbers = new Numbers(context);
        names = new Names(context);
        operators = new Operators(context);
        selections = new Selections(context);
        constructors = new Constructors(context);
        calls = new Calls(context);
        types = new Types(context);
    }

    Expr expression() {
        Expr result = assignment();
        while (cursor.skip(TokenKind.COMMA)) {
            result = bounded(operators.sequence(result, assignment()));
        }
        return result;
    }

    /** An expression without a comma at its top. */
    Expr assignment() {
        int level = cursor.descend();
        Expr result = binary(1);
        Token sign = cursor.peek();
        if (cursor.skip(TokenKind.QUESTION)) {
            Expr yes = expression();
            cursor.expect(TokenKind.COLON);
            result = operators.conditional(result, yes, assignment());
        } else if (sign.kind().assigns()) {
            result = operators.assign(result, cursor.next(), assignment());
        }
        cursor.ascend(level);
        return bounded(result);
    }

    Initializer initializer() {
        Span start = cursor.peek().span();
        if (!cursor.skip(TokenKind.LEFT_BRACE)) {
            Expr value = assignment();
            return new Initializer(value, List.of(), value.span);
        }
        int level = cursor.descend();
        List<Initializer> items = new ArrayList<>();
        while (!cursor.at(TokenKind.RIGHT_BRACE)) {
            items.add(initializer());
            if (!cursor.skip(TokenKind.COMMA)) {
                break;
            }
        }
        cursor.expect(TokenKind.RIGHT_BRACE);
        cursor.ascend(level);
        return new Initializer(null, items, cursor.since(start));
    }

    /** Any sizes in brackets, outermost first. */
    List<Integer> lengths() {
        List<Integer> lengths = new ArrayList<>();
        while (cursor.skip(TokenKind.LEFT_BRACKET)) {
            boolean empty = cursor.at(TokenKind.RIGHT_BRACKET);
            lengths.add(empty ? ArrayType.UNSIZED : types.arrayLength(expression()));
            cursor.expect(TokenKind.RIGHT_BRACKET);
        }
        return lengths;
    }

    /** A type with any sizes in brackets that follow. */
    Type arrays(Type element) {
        if (!cursor.at(TokenKind.LEFT_BRACKET)) {
            return element;
        }
        Span start = cursor.peek().span();
        Type type = element;
        for (int length : lengths().reversed()) {
            type = types.arrayOf(type, length, start);
        }
        return type;
    }

    /** Whether the next token names a type; {@code texture2D(} is the function of that name. */
    boolean atType() {
        Type type = cursor.at(TokenKind.IDENTIFIER) ? names.peekType(cursor.peek().text()) : null;
        return type != null
                && !(type instanceof OpaqueType opaque
                        && opaque.kind() == OpaqueType.Kind.TEXTURE
                        && cursor.peek(1).is(TokenKind.LEFT_PAREN));
    }

    private Expr binary(int weakest) {
        Expr left = unary();
        while (cursor.peek().kind().precedence() >= weakest) {
            Token sign = cursor.next();
            left = bounded(operators.binary(left, sign, binary(sign.kind().precedence() + 1)));
        }
        return left;
    }

    private Expr unary() {
        Token sign = cursor.peek();
        boolean increments = sign.is(TokenKind.PLUS_PLUS) || sign.is(TokenKind.MINUS_MINUS);
        if (!increments
                && !sign.is(TokenKind.PLUS)
                && !sign.is(TokenKind.MINUS)
                && !sign.is(TokenKind.BANG)
                && !sign.is(TokenKind.TILDE)) {
            return postfix();
        }
        cursor.next();
        int level = cursor.descend();
        Expr operand = unary();
        cursor.ascend(level);
        return increments
                ? operators.increment(sign, operand, false)
                : operators.unary(sign, operand);
    }

    private Expr postfix() {
        Expr result = primary();
        while (true) {
            Token token = cursor.peek();
            if (cursor.skip(TokenKind.LEFT_BRACKET)) {
                Expr index = expression();
                cursor.expect(TokenKind.RIGHT_BRACKET);
                result = selections.index(result, index, cursor.since(result.span));
            } else if (cursor.skip(TokenKind.DOT)) {
                Token name = cursor.expect(TokenKind.IDENTIFIER);
                result =
                        cursor.at(TokenKind.LEFT_PAREN)
                                ? calls.method(result, name, arguments(), cursor.since(result.span))
                                : selections.member(result, name.text(), name.span());
            } else if (token.is(TokenKind.NUMBER)
                    && token.text().startsWith(".")
                    && context.dialect.isSksl()) {
                // A swizzle that starts with a constant, such as .0x, looks like a number.
                result = selections.member(result, cursor.next().text().substring(1), token.span());
            } else if (token.is(TokenKind.PLUS_PLUS) || token.is(TokenKind.MINUS_MINUS)) {
                result = operators.increment(cursor.next(), result, true);
            } else {
                return result;
            }
            result = bounded(result);
        }
    }

    private Expr primary() {
        Token token = cursor.peek();
        if (token.is(TokenKind.NUMBER)) {
            return numbers.literal(cursor.next());
        }
        boolean hint = cursor.skipKeyword("nonuniformEXT");
        if (hint || cursor.at(TokenKind.LEFT_PAREN)) {
            cursor.expect(TokenKind.LEFT_PAREN);
            Expr inner = expression();
            cursor.expect(TokenKind.RIGHT_PAREN);
            return inner;
        }
        if (cursor.skipKeyword("true") || cursor.skipKeyword("false")) {
            return new Expr.Literal(Constant.bool(token.is("true")), token.span());
        }
        if (atType()) {
            Type type = arrays(names.type(cursor.next()));
            if (!cursor.at(TokenKind.LEFT_PAREN)) {
                throw cursor.expected("'(' after the type " + token.describe());
            }
            return constructors.construct(type, arguments(), cursor.since(token.span()));
        }
        if (!token.is(TokenKind.IDENTIFIER)
                || context.dialect.word(token.text()).kind() != Word.Kind.NAME) {
            throw cursor.expected("an expression");
        }
        cursor.next();
        return cursor.at(TokenKind.LEFT_PAREN)
                ? calls.function(token, arguments(), cursor.since(token.span()))
                : names.value(token.text(), token.span());
    }

    private List<Expr> arguments() {
        cursor.expect(TokenKind.LEFT_PAREN);
        List<Expr> arguments = new ArrayList<>();
        if (cursor.peek(1).is(TokenKind.RIGHT_PAREN) && !context.dialect.isSksl()) {
            cursor.skipKeyword("void");
        }
        if (!cursor.at(TokenKind.RIGHT_PAREN)) {
            do {
                arguments.add(assignment());
            } while (cursor.skip(TokenKind.COMMA));
        }
        cursor.expect(TokenKind.RIGHT_PAREN);
        return arguments;
    }

    private Expr bounded(Expr expression) {
        if (expression.height > Limits.EXPRESSION_HEIGHT) {
            throw new Refusal(
                    cursor.peek().span(),
                    "an expression can chain at most " + Limits.EXPRESSION_HEIGHT + " operators");
        }
        return expression;
    }
}
