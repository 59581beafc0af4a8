/** Tokens and the lexer, shared by every dialect and by the preprocessor. */
@NullMarked
package inga.lang.syntax;

import org.jspecify.annotations.NullMarked;
