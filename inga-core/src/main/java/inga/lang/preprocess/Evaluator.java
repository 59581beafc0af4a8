package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;

/** Evaluates the integer expressions of {@code #if} and {@code #line}, in 64 bits. */
final class Evaluator {
    private final Line line;
    private final boolean namesAreZero;
    private int depth;

    /** Reads from {@code line}, whose macros are expanded; a name that is left is 0 or an error. */
    Evaluator(Line line, boolean namesAreZero) {
        this.line = line;
        this.namesAreZero = namesAreZero;
    }

    long expression() {
        return binary(1, true);
    }

    /** {@code live} is false on a side of {@code &&} or {@code ||} that is only read. */
    private long binary(int lowest, boolean live) {
        long left = unary(live);
        while (line.peek().kind().precedence() >= lowest) {
            Token operator = line.next();
            boolean decided = operator.is(left == 0 ? TokenKind.AND_AND : TokenKind.BAR_BAR);
            descend();
            long right = binary(operator.kind().precedence() + 1, live && !decided);
            depth--;
            left = apply(operator, left, right, live);
        }
        return left;
    }

    private static long apply(Token operator, long left, long right, boolean live) {
        return switch (operator.kind()) {
            case SLASH, PERCENT -> {
                if (right != 0) {
                    yield operator.is(TokenKind.SLASH) ? left / right : left % right;
                }
                yield refuse(live, operator, "division by zero");
            }
            case SHIFT_LEFT, SHIFT_RIGHT -> {
                if (right >= 0 && right < Long.SIZE) {
                    yield operator.is(TokenKind.SHIFT_LEFT) ? left << right : left >> right;
                }
                yield refuse(live, operator, "cannot shift by " + right + " bits");
            }
            case STAR -> left * right;
            case PLUS -> left + right;
            case MINUS -> left - right;
            case LESS -> truth(left < right);
            case GREATER -> truth(left > right);
            case LESS_EQUAL -> truth(left <= right);
            case GREATER_EQUAL -> truth(left >= right);
            case EQUAL_EQUAL -> truth(left == right);
            case NOT_EQUAL -> truth(left != right);
            case AMPERSAND -> left & right;
            case CARET -> left ^ right;
            case BAR -> left | right;
            case AND_AND -> truth(left != 0 && right != 0);
            case BAR_BAR -> truth(left != 0 || right != 0);
            default ->
                    refuse(
                            true,
                            operator,
                            "the preprocessor has no operator " + operator.describe());
        };
    }

    private long unary(boolean live) {
        if (line.atEnd()) {
            throw line.expected("an integer expression");
        }
        descend();
        Token token = line.next();
        long value =
                switch (token.kind()) {
                    case PLUS -> unary(live);
                    case MINUS -> -unary(live);
                    case TILDE -> ~unary(live);
                    case BANG -> truth(unary(live) == 0);
                    case LEFT_PAREN -> parenthesized(live);
                    case NUMBER -> integer(token);
                    case IDENTIFIER ->
                            refuse(
                                    live && !namesAreZero,
                                    token,
                                    token.describe() + " is not a macro");
                    default ->
                            refuse(
                                    true,
                                    token,
                                    "expected an integer expression, found " + token.describe());
                };
        depth--;
        return value;
    }

    private long parenthesized(boolean live) {
        long value = binary(1, live);
        line.expect(TokenKind.RIGHT_PAREN, "')'");
        return value;
    }

    private void descend() {
        if (++depth > Preprocessor.MAX_NESTING) {
            throw new Refusal(
                    line.peek().span(),
                    "the expression is nested more than " + Preprocessor.MAX_NESTING + " deep");
        }
    }

    private static long integer(Token token) {
        String text = token.text();
        boolean unsigned = text.endsWith("u") || text.endsWith("U");
        try {
            return Long.decode(unsigned ? text.substring(0, text.length() - 1) : text);
        } catch (NumberFormatException e) {
            throw new Malformed(
                    token, token.describe() + " is not an integer that the preprocessor can use");
        }
    }

    private static long refuse(boolean live, Token token, String problem) {
        if (live) {
            throw new Malformed(token, problem);
        }
        return 0;
    }

    private static long truth(boolean value) {
        return value ? 1 : 0;
    }
}
