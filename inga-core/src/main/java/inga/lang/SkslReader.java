package inga.lang;

import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;
import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Refusal;
import inga.source.Source;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/** Prepares SkSL, which has no preprocessor but may start with a {@code #version}. */
final class SkslReader {
    private SkslReader() {}

    static Reading read(Source source, @Nullable Stage stage) {
        if (stage == Stage.VERTEX || stage == Stage.FRAGMENT || stage == Stage.COMPUTE) {
            throw new Refusal(
                    null, "SkSL is only supported for shaders, colour filters and blenders");
        }
        List<Token> tokens = Lexer.tokenize(source, false);
        int version = 100;
        if (tokens.getFirst().is(TokenKind.HASH) && tokens.get(1).is("version")) {
            Token number = tokens.get(2);
            if (!Set.of("100", "300").contains(number.text()) || !tokens.get(3).startsLine()) {
                throw new Refusal(
                        tokens.getFirst().span(),
                        "SkSL has only '#version 100' and '#version 300'");
            }
            version = Integer.parseInt(number.text());
            tokens = tokens.subList(3, tokens.size());
        }
        return new Reading(
                tokens,
                List.of(),
                new Dialect(Dialect.Family.SKSL, version, Set.of()),
                stage,
                List.of());
    }
}
