package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Fetches included files, within limits. */
final class Includes {
    private final @Nullable IncludeResolver resolver;
    private final Set<String> readOnce = new HashSet<>();
    private int count;
    private long characters;

    Includes(@Nullable IncludeResolver resolver) {
        this.resolver = resolver;
    }

    void readOnlyOnce(Source source) {
        readOnce.add(source.name());
    }

    /**
     * The file that the rest of {@code line} names, or null if {@code #pragma once} rules it out.
     */
    @Nullable Source fetch(Line line, Source includer, int depth) {
        Span place = line.peek().span();
        boolean quoted = line.peek().is(TokenKind.STRING);
        String name = quoted ? unquote(line.next()) : bracketed(line);
        line.expectEnd();
        Source source = read(name, quoted, includer, place);
        characters += source.text().length();
        require(
                ++count <= Preprocessor.MAX_INCLUDES,
                place,
                "more than " + Preprocessor.MAX_INCLUDES + " files are included");
        require(
                characters <= Preprocessor.MAX_INCLUDED_CHARACTERS,
                place,
                "the included files hold more than "
                        + Preprocessor.MAX_INCLUDED_CHARACTERS
                        + " characters");
        if (readOnce.contains(source.name())) {
            return null;
        }
        require(
                depth <= Preprocessor.MAX_NESTING,
                place,
                "includes are nested more than "
                        + Preprocessor.MAX_NESTING
                        + " deep; does '"
                        + name
                        + "' include itself?");
        return source;
    }

    static String unquote(Token string) {
        return string.text().substring(1, string.text().length() - 1);
    }

    private static String bracketed(Line line) {
        line.expect(TokenKind.LESS, "a file name in quotes or angle brackets");
        List<Token> rest = line.rest();
        if (rest.isEmpty() || !rest.getLast().is(TokenKind.GREATER)) {
            throw line.expected("'>' after the file name");
        }
        return new Line(rest.subList(0, rest.size() - 1), line.span()).restAsText();
    }

    /** A missing file ends the compilation, since all that it declares would be missing too. */
    private Source read(String name, boolean quoted, Source includer, Span place) {
        Source source;
        try {
            source = resolver == null ? null : resolver.resolve(name, quoted, includer);
        } catch (IOException e) {
            throw new Refusal(
                    place, "cannot read the included file '" + name + "': " + e.getMessage());
        }
        if (source == null) {
            throw new Refusal(place, "cannot find the included file '" + name + "'");
        }
        return source;
    }

    private static void require(boolean condition, Span place, String problem) {
        if (!condition) {
            throw new Refusal(place, problem);
        }
    }
}
