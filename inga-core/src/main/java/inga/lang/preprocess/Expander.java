package inga.lang.preprocess;

import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Replaces macros by the rules of C++. Replacements wait on a stack in front of the supply, so a
 * call may begin in a replacement and find its arguments after it.
 *
 * <p>A token from a macro's body is placed at the call; one from an argument keeps its place.
 */
final class Expander {
    private record Replacement(Macro macro, Line tokens) {}

    private final Macros macros;
    private final TokenSupply supply;
    private final boolean inCondition;
    private final int depth;
    private final List<Replacement> pending = new ArrayList<>();

    /** Expands {@code supply}; {@code inCondition} makes {@code defined} an operator. */
    Expander(Macros macros, TokenSupply supply, boolean inCondition) {
        this(macros, supply, inCondition, 0);
    }

    private Expander(Macros macros, TokenSupply supply, boolean inCondition, int depth) {
        this.macros = macros;
        this.supply = supply;
        this.inCondition = inCondition;
        this.depth = depth;
    }

    /** Everything up to the end of the supply, without the end mark. */
    List<Token> all() {
        List<Token> tokens = new ArrayList<>();
        for (Token token = next(); !token.is(TokenKind.END); token = next()) {
            tokens.add(token);
        }
        return tokens;
    }

    Token next() {
        while (true) {
            Token token = take();
            if (inCondition && token.is("defined")) {
                return defined(token);
            }
            Macro macro = macros.find(token);
            if (macro == null
                    || (macro.takesArguments && !front().peek().is(TokenKind.LEFT_PAREN))) {
                return token;
            }
            if (macro == macros.line) {
                // Out of a macro's body, this is the line on which the call ends.
                Span span = token.span();
                return Macros.number(span.source().location(span.end() - 1).line(), span);
            }
            if (macro.takesArguments) {
                call(macro, token);
            } else {
                replace(macro, List.of(), token.span());
            }
        }
    }

    /** Where the next token comes from. Replacements that are used up end here. */
    private TokenSupply front() {
        while (!pending.isEmpty() && pending.getLast().tokens.atEnd()) {
            pending.removeLast().macro.active = false;
        }
        return pending.isEmpty() ? supply : pending.getLast().tokens;
    }

    private Token take() {
        Token token = front().next();
        if (pending.isEmpty() && depth == 0) {
            return token;
        }
        Macro macro = macros.find(token);
        return macro != null && macro.active ? macros.spend(token) : token;
    }

    private Token defined(Token operator) {
        Token name = take();
        boolean parenthesized = name.is(TokenKind.LEFT_PAREN);
        if (parenthesized) {
            name = take();
        }
        if (!name.is(TokenKind.IDENTIFIER)
                || (parenthesized && !take().is(TokenKind.RIGHT_PAREN))) {
            macros.diagnostics.error(operator.span(), "expected 'defined NAME' or 'defined(NAME)'");
        }
        return Macros.number(macros.isDefined(name) ? 1 : 0, operator.span());
    }

    private void call(Macro macro, Token name) {
        List<List<Token>> arguments = new ArrayList<>();
        Token closing = readArguments(name, arguments);
        if (closing.is(TokenKind.END)) {
            macros.diagnostics.error(
                    name.span(), "the call of macro " + name.describe() + " has no ')'");
            return;
        }
        int wanted = macro.parameterCount();
        boolean empty = arguments.size() == 1 && arguments.getFirst().isEmpty();
        if (arguments.size() == wanted || (wanted == 0 && empty)) {
            replace(macro, arguments, name.span().to(closing.span()));
        } else {
            String count = wanted + (wanted == 1 ? " argument" : " arguments");
            macros.diagnostics.error(
                    name.span(),
                    "the macro "
                            + name.describe()
                            + " takes "
                            + count
                            + ", not "
                            + (empty ? 0 : arguments.size()));
        }
    }

    /** Reads from the opening parenthesis on, and returns the closing one or the end mark. */
    private Token readArguments(Token name, List<List<Token>> arguments) {
        take();
        arguments.add(new ArrayList<>());
        int open = 0;
        while (true) {
            Token token = take();
            macros.charge(1, name.span());
            if (token.is(TokenKind.LEFT_PAREN)) {
                open++;
            } else if (token.is(TokenKind.END) || (token.is(TokenKind.RIGHT_PAREN) && --open < 0)) {
                return token;
            }
            if (open == 0 && token.is(TokenKind.COMMA)) {
                arguments.add(new ArrayList<>());
            } else {
                arguments.getLast().add(token);
            }
        }
    }

    private void replace(Macro macro, List<List<Token>> arguments, Span call) {
        List<@Nullable List<Token>> expanded =
                new ArrayList<>(Collections.nCopies(arguments.size(), null));
        List<Token> result = new ArrayList<>();
        // Where the left side of a '##' starts; that side is empty if this is the end of the
        // result.
        int leftSide = 0;
        for (int i = 0; i < macro.body.size(); i++) {
            if (macro.pastesAt(i)) {
                continue;
            }
            Token token = macro.body.get(i);
            int parameter = macro.parameter(token);
            List<Token> piece;
            if (parameter < 0) {
                piece = List.of(token.at(call));
            } else if (macro.pastesAt(i - 1) || macro.pastesAt(i + 1)) {
                piece = arguments.get(parameter);
            } else {
                piece = expanded.get(parameter);
                if (piece == null) {
                    piece = expandArgument(arguments.get(parameter), call);
                    expanded.set(parameter, piece);
                }
            }
            macros.charge(piece.size() + 1, call);
            if (!macro.pastesAt(i - 1)) {
                leftSide = result.size();
            } else if (leftSide < result.size() && !piece.isEmpty()) {
                result.add(paste(result.removeLast(), piece.getFirst(), call));
                piece = piece.subList(1, piece.size());
            }
            result.addAll(piece);
        }
        macro.active = true;
        pending.add(new Replacement(macro, new Line(result, call)));
    }

    private List<Token> expandArgument(List<Token> argument, Span call) {
        if (depth == Preprocessor.MAX_NESTING) {
            throw new Refusal(call, "macro calls are nested more than " + depth + " deep");
        }
        return new Expander(macros, new Line(argument, call), inCondition, depth + 1).all();
    }

    private Token paste(Token left, Token right, Span call) {
        String text = left.text() + right.text();
        if (text.length() > Preprocessor.MAX_PASTED_LENGTH) {
            throw new Refusal(
                    call,
                    "'##' makes a token longer than "
                            + Preprocessor.MAX_PASTED_LENGTH
                            + " characters");
        }
        Token joined = new Lexer(new Source("", text), false).next();
        if (!joined.text().equals(text) || joined.is(TokenKind.OPEN_COMMENT)) {
            macros.diagnostics.error(
                    call,
                    "'##' cannot join "
                            + left.describe()
                            + " and "
                            + right.describe()
                            + " into one token");
            return left;
        }
        return new Token(joined.kind(), text, call, false, left.followsSpace());
    }
}
