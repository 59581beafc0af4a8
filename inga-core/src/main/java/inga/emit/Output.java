package inga.emit;

import inga.source.Refusal;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/**
 * The target of one translation, and the parts of the text that are gathered as they are needed.
 */
final class Output {
    final Family family;
    final int version;
    final Names names = new Names();
    final Set<String> extensions = new LinkedHashSet<>();

    /** Structs and tables of constants, each after what it uses. */
    final StringBuilder definitions = new StringBuilder();

    final StringBuilder helpers = new StringBuilder();

    private final boolean chosen;
    private @Nullable Span span;

    /**
     * @param chosen whether the user asked for this version
     */
    Output(Family family, int version, boolean chosen) {
        this.family = family;
        this.version = version;
        this.chosen = chosen;
    }

    boolean isSksl() {
        return family == Family.SKSL;
    }

    /** Sets the place that errors name. */
    void at(@Nullable Span position) {
        if (position != null) {
            span = position;
        }
    }

    boolean has(Since feature) {
        return version >= feature.in(family);
    }

    void require(Since feature, String what) {
        int first = feature.in(family);
        if (first == Since.NEVER) {
            throw refuse(what);
        }
        if (version < first) {
            throw new Refusal(
                    span,
                    what + " needs " + family + " " + first + ", but the target is " + version);
        }
    }

    /** Whether to write a qualifier that a host can do without, if the version is its choice. */
    boolean keeps(Since feature, String what) {
        if (!chosen && feature.in(family) != Since.NEVER) {
            require(feature, what);
        }
        return has(feature);
    }

    Refusal refuse(String what) {
        return new Refusal(span, what + " cannot be translated to " + family);
    }

    /** An enum constant's name with a capital for each word: {@code BIT_COUNT} is BitCount. */
    static String camel(Enum<?> constant) {
        StringBuilder text = new StringBuilder();
        for (String word : constant.name().split("_", 0)) {
            boolean initials = word.equals("ID") || word.endsWith("SB");
            text.append(word.charAt(0));
            text.append(initials ? word.substring(1) : word.substring(1).toLowerCase(Locale.ROOT));
        }
        return text.toString();
    }
}
