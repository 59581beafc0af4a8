package inga.lang;

import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;
import inga.lang.preprocess.Directive;
import inga.lang.syntax.Token;

import org.jspecify.annotations.Nullable;

import java.util.List;

/** A text as the parser needs it: its tokens, its dialect and, if it is known yet, its stage. */
record Reading(
        List<Token> tokens, List<Directive> directives, Dialect dialect, @Nullable Stage stage) {}
