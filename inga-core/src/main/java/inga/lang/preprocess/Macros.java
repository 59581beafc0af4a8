package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The macros that are defined, and what all expansions of one compilation share. */
final class Macros {
    /** Stands for {@code __LINE__}, whose value depends on where it is used. */
    final Macro line = Macro.of(List.of());

    final Diagnostics diagnostics;

    private final Map<String, Macro> table = new HashMap<>();
    private final Set<Token> spent = Collections.newSetFromMap(new IdentityHashMap<>());
    private long copied;

    Macros(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        table.put("__LINE__", line);
    }

    static Token number(long value, Span span) {
        return new Token(TokenKind.NUMBER, Long.toString(value), span, false, true);
    }

    void predefine(String name, int value, Span span) {
        table.put(name, Macro.of(List.of(number(value, span))));
    }

    void define(Token name, Macro macro) {
        requireUnreserved(name, "defined");
        Macro earlier = table.put(name.text(), macro);
        if (earlier != null && !earlier.sameAs(macro)) {
            throw new Malformed(
                    name, "the macro " + name.describe() + " is already defined differently");
        }
    }

    void undefine(Token name) {
        requireUnreserved(name, "undefined");
        table.remove(name.text());
    }

    private static void requireUnreserved(Token name, String verb) {
        if (name.text().startsWith("GL_")
                || name.is("__LINE__")
                || name.is("__FILE__")
                || name.is("__VERSION__")) {
            throw new Malformed(name, name.describe() + " is reserved and cannot be " + verb);
        }
    }

    boolean isDefined(Token name) {
        return table.containsKey(name.text());
    }

    /** The macro that a token names, unless the token is {@link #spend spent}. */
    @Nullable Macro find(Token token) {
        Macro macro = token.is(TokenKind.IDENTIFIER) ? table.get(token.text()) : null;
        return macro == null || spent.contains(token) ? null : macro;
    }

    /** A copy of a name that was met inside its own expansion, and so is never replaced. */
    Token spend(Token name) {
        Token copy = name.at(name.span());
        spent.add(copy);
        return copy;
    }

    /** Counts tokens that an expansion copies, which bounds both time and memory. */
    void charge(int tokens, Span span) {
        copied += tokens;
        if (copied > Preprocessor.MAX_EXPANDED_TOKENS) {
            throw new Refusal(
                    span,
                    "macros expand to more than " + Preprocessor.MAX_EXPANDED_TOKENS + " tokens");
        }
    }
}
