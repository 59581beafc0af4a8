/** Tokens, the lexer, the syntax tree and the parser, shared by every dialect. */
@NullMarked
package inga.lang.syntax;

import org.jspecify.annotations.NullMarked;
