package inga.lang;

import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;
import inga.lang.preprocess.Directive;
import inga.lang.syntax.Token;

import org.jspecify.annotations.Nullable;

import java.util.List;

/**
 * A text as the parser needs it.
 *
 * @param stage null if it is not known yet
 * @param epilogue the tokens of an entry that Inga supplies; empty if there is none
 */
record Reading(
        List<Token> tokens,
        List<Directive> directives,
        Dialect dialect,
        @Nullable Stage stage,
        List<Token> epilogue) {}
