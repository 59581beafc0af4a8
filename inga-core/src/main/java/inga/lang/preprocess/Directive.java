package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.source.Span;

import java.util.List;

/** A directive that is meant for the compiler. */
public sealed interface Directive {
    /** The index, among the preprocessed tokens, of the first one that follows the directive. */
    int position();

    Span span();

    /** What {@code #extension} asks for. */
    enum Behavior {
        REQUIRE,
        ENABLE,
        WARN,
        DISABLE
    }

    /**
     * A well-formed {@code #extension}. Whether the extension exists is not checked.
     *
     * @param span the name
     * @param name as written; {@code all} comes only with {@code WARN} or {@code DISABLE}
     */
    record Extension(int position, Span span, String name, Behavior behavior)
            implements Directive {}

    /**
     * A {@code #pragma} other than {@code #pragma once}.
     *
     * @param words the rest of the line, with no macro expanded
     */
    record Pragma(int position, Span span, List<Token> words) implements Directive {}
}
