package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One macro definition. */
final class Macro {
    final boolean takesArguments;
    final List<Token> body;

    /** Whether its replacement is being rescanned, during which its name is not replaced. */
    boolean active;

    private final Map<String, Integer> parameters;

    private Macro(boolean takesArguments, Map<String, Integer> parameters, List<Token> body) {
        this.takesArguments = takesArguments;
        this.parameters = parameters;
        this.body = body;
    }

    static Macro of(List<Token> body) {
        return new Macro(false, Map.of(), body);
    }

    /** Reads what follows the name in a {@code #define}. */
    static Macro parse(Line line) {
        boolean takesArguments = !line.peek().followsSpace() && line.accept(TokenKind.LEFT_PAREN);
        Map<String, Integer> parameters = takesArguments ? parameters(line) : Map.of();
        List<Token> body = line.rest();
        for (int i = 0; i < body.size(); i++) {
            if (body.get(i).is(TokenKind.HASH_HASH)
                    && (i == 0
                            || i == body.size() - 1
                            || body.get(i + 1).is(TokenKind.HASH_HASH))) {
                throw new Malformed(body.get(i), "'##' needs something on each side");
            }
        }
        return new Macro(takesArguments, parameters, body);
    }

    private static Map<String, Integer> parameters(Line line) {
        Map<String, Integer> parameters = new HashMap<>();
        if (line.accept(TokenKind.RIGHT_PAREN)) {
            return parameters;
        }
        do {
            Token name = line.expect(TokenKind.IDENTIFIER, "a parameter name");
            if (parameters.put(name.text(), parameters.size()) != null) {
                throw new Malformed(name, "there are two parameters named " + name.describe());
            }
        } while (line.accept(TokenKind.COMMA));
        line.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return parameters;
    }

    int parameterCount() {
        return parameters.size();
    }

    /** Which parameter a token of the body is, or -1. */
    int parameter(Token token) {
        return parameters.getOrDefault(token.text(), -1);
    }

    /** Whether the token at {@code index} of the body, if there is one, is {@code ##}. */
    boolean pastesAt(int index) {
        return index >= 0 && index < body.size() && body.get(index).is(TokenKind.HASH_HASH);
    }

    /** Whether one may repeat the other: the same words, with space in the same places. */
    boolean sameAs(Macro other) {
        if (takesArguments != other.takesArguments
                || !parameters.equals(other.parameters)
                || body.size() != other.body.size()) {
            return false;
        }
        for (int i = 0; i < body.size(); i++) {
            Token mine = body.get(i);
            Token theirs = other.body.get(i);
            if (!mine.text().equals(theirs.text())
                    || (i > 0 && mine.followsSpace() != theirs.followsSpace())) {
                return false;
            }
        }
        return true;
    }
}
