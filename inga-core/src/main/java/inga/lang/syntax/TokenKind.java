package inga.lang.syntax;

/** What a token is. Keywords are identifiers: which words are special is up to the dialect. */
public enum TokenKind {
    IDENTIFIER("a name"),
    /** A number with whatever letters and digits follow it; the parser judges its form. */
    NUMBER("a number"),
    /** Text in double quotes on one line, quotes included. */
    STRING("a string"),
    /** A character that starts no token. It is an error only if it reaches the parser. */
    INVALID("a stray character"),
    /** The opening of a comment that the text ends inside. */
    OPEN_COMMENT("a comment that is never closed"),
    END("the end of the file"),

    LEFT_PAREN("("),
    RIGHT_PAREN(")"),
    LEFT_BRACKET("["),
    RIGHT_BRACKET("]"),
    LEFT_BRACE("{"),
    RIGHT_BRACE("}"),
    DOT("."),
    COMMA(","),
    COLON(":"),
    SEMICOLON(";"),
    QUESTION("?"),
    HASH("#"),
    HASH_HASH("##"),
    PLUS("+"),
    MINUS("-"),
    STAR("*"),
    SLASH("/"),
    PERCENT("%"),
    PLUS_PLUS("++"),
    MINUS_MINUS("--"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    LESS("<"),
    GREATER(">"),
    LESS_EQUAL("<="),
    GREATER_EQUAL(">="),
    EQUAL_EQUAL("=="),
    NOT_EQUAL("!="),
    AMPERSAND("&"),
    CARET("^"),
    BAR("|"),
    TILDE("~"),
    BANG("!"),
    AND_AND("&&"),
    CARET_CARET("^^"),
    BAR_BAR("||"),
    EQUAL("="),
    PLUS_EQUAL("+="),
    MINUS_EQUAL("-="),
    STAR_EQUAL("*="),
    SLASH_EQUAL("/="),
    PERCENT_EQUAL("%="),
    SHIFT_LEFT_EQUAL("<<="),
    SHIFT_RIGHT_EQUAL(">>="),
    AMPERSAND_EQUAL("&="),
    CARET_EQUAL("^="),
    BAR_EQUAL("|=");

    private final String text;

    TokenKind(String text) {
        this.text = text;
    }

    /** The spelling of a punctuator, and a description of any other kind. */
    public String text() {
        return text;
    }

    /** Whether this is {@code =} or a compound assignment. */
    public boolean assigns() {
        return compareTo(EQUAL) >= 0;
    }

    /** How tightly a binary operator binds, from 1 for {@code ||} up; 0 for any other token. */
    public int precedence() {
        return switch (this) {
            case BAR_BAR -> 1;
            case CARET_CARET -> 2;
            case AND_AND -> 3;
            case BAR -> 4;
            case CARET -> 5;
            case AMPERSAND -> 6;
            case EQUAL_EQUAL, NOT_EQUAL -> 7;
            case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> 8;
            case SHIFT_LEFT, SHIFT_RIGHT -> 9;
            case PLUS, MINUS -> 10;
            case STAR, SLASH, PERCENT -> 11;
            default -> 0;
        };
    }
}
