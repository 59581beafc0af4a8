package inga.lang.preprocess;

import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;

/**
 * Tokens in which no macro is expanded yet. After the last comes {@link TokenKind#END} for ever.
 */
interface TokenSupply {
    Token next();

    /** The token after the last one taken, without acting on any directive that it starts. */
    Token peek();
}
