package inga.lang.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.source.Source;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.List;

class LexerTest {
    private static List<Token> tokens(String text, boolean continuations) {
        List<Token> all = Lexer.tokenize(new Source("a", text), continuations);
        return all.subList(0, all.size() - 1);
    }

    private static String spellings(String text, boolean continuations) {
        return String.join(" ", tokens(text, continuations).stream().map(Token::text).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "a<<=b>>c+++d, a <<= b >> c ++ + d",
        "1.e+3f-.5e-2, 1.e+3f - .5e-2",
        "0x1e+1, 0x1e + 1",
        "1..xx, 1. . xx",
        "v.0x1.y, v .0x1 . y",
        "a/**/b/*/*/c//d, a b c",
        "a##b#c, a ## b # c"
    })
    void takesTheLongestToken(String text, String expected) {
        assertEquals(expected, spellings(text, true));
    }

    @Test
    void aBackslashJoinsLinesAnywhereIfTheDialectSaysSo() {
        String text = "fl\\\r\noat +\\\n= // c\\\nx\ny";
        assertEquals("float += y", spellings(text, true));
        assertEquals("fl \\ oat + \\ = x y", spellings(text, false));
    }

    @Test
    void aLineBreakInACommentStartsNoLine() {
        List<Token> tokens = tokens("a /*\n*/ b\n c", true);
        assertEquals(List.of(true, false, true), tokens.stream().map(Token::startsLine).toList());
    }

    @Test
    void whatIsNoTokenBecomesOneThatSaysSo() {
        assertEquals(
                List.of(TokenKind.INVALID, TokenKind.STRING, TokenKind.OPEN_COMMENT),
                tokens("\uD83D\uDE00 \"a\" /* b", true).stream().map(Token::kind).toList());
    }
}
