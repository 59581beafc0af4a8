package inga.lang.dialect;

import inga.types.Type;

import org.jspecify.annotations.Nullable;

/**
 * What an identifier means in a dialect before anything is declared.
 *
 * @param type the built-in type that it names, if only in another dialect or until it is declared
 *     as something else
 * @param rule the dialects that have that type, or a qualifier of this name; empty if none has
 */
public record Word(Kind kind, @Nullable Qualifier qualifier, @Nullable Type type, String rule) {
    static final Word NAME = new Word(Kind.NAME, null, null, "");
    static final Word KEYWORD = new Word(Kind.KEYWORD, null, null, "");
    static final Word RESERVED = new Word(Kind.RESERVED, null, null, "");

    /** Only a {@link #NAME} can be declared. */
    public enum Kind {
        NAME,
        KEYWORD,
        RESERVED
    }
}
