package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Diagnostics;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.Set;

/**
 * A version of GLSL.
 *
 * @param number as written, such as 450
 * @param span the {@code #version} directive, or null for a version that is assumed
 */
public record Version(int number, Profile profile, @Nullable Span span) {
    private static final Set<String> DESKTOP =
            Set.of(
                    "110", "120", "130", "140", "150", "330", "400", "410", "420", "430", "440",
                    "450", "460");
    private static final Set<String> EMBEDDED = Set.of("300", "310", "320");
    private static final int FIRST_WITH_PROFILES = 150;

    /** Desktop versions before 150 have everything, so they count as {@link #COMPATIBILITY}. */
    public enum Profile {
        CORE,
        COMPATIBILITY,
        ES
    }

    public boolean isEs() {
        return profile == Profile.ES;
    }

    /**
     * Reads the {@code #version} directive that {@code source} starts with, after any comments.
     *
     * @return a version that exists; null if there is no directive, or after reporting a wrong one
     */
    public static @Nullable Version read(Source source, Diagnostics diagnostics) {
        // An unclosed comment is reported when the whole text is read.
        Input input = new Input(source, new Diagnostics());
        if (!input.atDirective()) {
            return null;
        }
        Line line = input.line();
        if (!line.peek().is("version")) {
            return null;
        }
        line.next();
        try {
            return parse(line);
        } catch (Malformed fault) {
            fault.report(diagnostics);
            return null;
        }
    }

    private static Version parse(Line line) {
        Token number = line.expect(TokenKind.NUMBER, "a version number");
        Profile profile = profile(number, line);
        line.expectEnd();
        return new Version(Integer.parseInt(number.text()), profile, line.span());
    }

    private static Profile profile(Token number, Line line) {
        String text = number.text();
        if (EMBEDDED.contains(text)) {
            if (!line.next().is("es")) {
                throw new Malformed(number, "version " + text + " must be followed by 'es'");
            }
            return Profile.ES;
        }
        if (text.equals("100")) {
            return Profile.ES;
        }
        if (!DESKTOP.contains(text)) {
            throw new Malformed(number, "there is no GLSL version " + text);
        }
        if (Integer.parseInt(text) < FIRST_WITH_PROFILES) {
            return Profile.COMPATIBILITY;
        }
        Token word = line.next();
        if (word.is("core") || word.is(TokenKind.END)) {
            return Profile.CORE;
        }
        if (word.is("compatibility")) {
            return Profile.COMPATIBILITY;
        }
        throw new Malformed(
                word, "the profile of version " + text + " is 'core' or 'compatibility'");
    }
}
