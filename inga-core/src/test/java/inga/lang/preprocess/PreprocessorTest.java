package inga.lang.preprocess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.util.stream.Collectors.joining;

import inga.lang.syntax.Lexer;
import inga.lang.syntax.Token;
import inga.source.Diagnostic;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.testutil.OutsideTool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** In the tables, {@code @} stands for a line break. */
class PreprocessorTest {
    private final Diagnostics diagnostics = new Diagnostics();
    private final Map<String, String> files = new HashMap<>();
    private final Map<String, String> definitions = new HashMap<>();

    private Preprocessor.Result run(String text) {
        Source source = new Source("main", text.replace('@', '\n'));
        Version version = Version.read(source, diagnostics);
        var settings =
                new Preprocessor.Settings(
                        version != null ? version : new Version(450, Version.Profile.CORE, null),
                        Map.of("VULKAN", 100),
                        definitions,
                        (name, quoted, includer) ->
                                files.containsKey(name)
                                        ? new Source(name, files.get(name).replace('@', '\n'))
                                        : null);
        return Preprocessor.run(source, settings, diagnostics);
    }

    private static String spell(List<Token> tokens) {
        return tokens.stream().map(Token::text).collect(joining(" ")).strip();
    }

    private void assertGives(String expected, String text) {
        assertEquals(expected, spell(run(text).tokens()), text);
        assertEquals("", diagnostics.render(), text);
    }

    private void assertRefused(String message, String text) {
        String actual = assertThrows(Refusal.class, () -> run(text)).getMessage();
        assertTrue(actual.contains(message), actual);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = "=>",
            textBlock =
                    """
            '#define a a + b@#define b a@a b' => a + a a + b
            '#define f(x) x * g@#define g(x) f(x)@f(2)(9)' => 2 * 9 * g
            '#define f(x) [x]@f + f@(1) f(f(2))' => f + [ 1 ] [ [ 2 ] ]
            '#define id(x) x@#define a a 1@id(id(a))' => a 1
            '#define f (x) x@f' => ( x ) x
            '#define f() 1@#define g(x) <x>@f() g() g((,))' => 1 < > < ( , ) >
            '#define c(a,b) a##b@#define N 1@#define N2 two@c(N,2) c(,N) c(N,) c(,) c(+,=)' => two 1 1 +=
            '#define t(a,b,c) x a##b##c@t(,,3) t(1,,3) t(p q,r s,t u)' => x 3 x 13 x p qr st u
            '#define f(x) x@f(@#ifdef f@1@#else@2@#endif@)' => 1
            '#define A (1  +/**/2)@#define A (1 + 2)@#undef A@A' => A
            '#if 0@#bad " ¤@#if ((@#else x@#endif x@#elif 1@a@#elif 1/0@b@#else@c@#endif' => a
            '#if 1 + 2 * 3 == 7 && (8 >> 1 | 1) == 5 && -7 / 2 == -3 && 010 + 0x10u == 24@y@#endif' => y
            '#if missing || 0 && 1 / 0@n@#else@y@#endif' => y
            '#define D defined(D) && !defined E@#if D@y@#endif' => y
            '#version 300 es@#if 1 || missing@GL_ES __VERSION__ GL_core_profile@#endif' => 1 300 GL_core_profile
            '// c@#version 150@GL_ES GL_core_profile VULKAN' => GL_ES 1 100
            '#define L(x) x __LINE__@L(__LINE__@)' => 2 3
            '#define N 7@#line N * 2 3@__LINE__ __FILE__@__LINE__' => 14 3 15
            '#version 120@#line 7@__LINE__' => 8
            '#define A 1 \\@ 2 /*@*/ 3@#@A' => 1 2 3
            """)
    void expands(String text, String expected) {
        assertGives(expected, text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = "=>",
            quoteCharacter = '`',
            textBlock =
                    """
            `#version 299` => main:1:10: error: there is no GLSL version 299
            `#version 300` => main:1:10: error: version 300 must be followed by 'es'
            `#version 450 es` => main:1:14: error: the profile of version 450 is 'core' or 'compatibility'
            `#version 100 es` => main:1:14: error: expected the end of the directive, found 'es'
            `a@#version 450` => main:2:1: error: #version must come before everything but comments
            `#defin A` => main:1:2: error: there is no directive named 'defin'
            `#define` => main:1:8: error: expected a macro name, found the end of the line
            `#define GL_A` => main:1:9: error: 'GL_A' is reserved and cannot be defined
            `#undef __LINE__` => main:1:8: error: '__LINE__' is reserved and cannot be undefined
            `#define A 1+2@#define A 1 +2` => main:2:9: error: the macro 'A' is already defined differently
            `#define f(a,a)` => main:1:13: error: there are two parameters named 'a'
            `#define f(a) a ##` => main:1:16: error: '##' needs something on each side
            `#define f(a) a##/@f(/)` => main:2:1: error: '##' cannot join '/' and '/' into one token
            `#define f(a)@ f(1,2)` => main:2:2: error: the macro 'f' takes 1 argument, not 2
            `#define f(a)@f(1` => main:2:1: error: the call of macro 'f' has no ')'
            `#if defined(@#endif` => main:1:5: error: expected 'defined NAME' or 'defined(NAME)'
            `#if 1 % 0@#endif` => main:1:7: error: division by zero
            `#if 1.5@#endif` => main:1:5: error: '1.5' is not an integer that the preprocessor can use
            `#if 1@#else@#elif 1@#endif` => main:3:2: error: #elif cannot follow #else
            `#if 0@#endif x` => main:2:8: error: expected the end of the directive, found 'x'
            `#endif` => main:1:2: error: #endif has no #if before it
            `@#ifdef A` => main:2:2: error: this #ifdef has no #endif
            `#line 40 "other"@@#error no  way` => other:41:1: error: #error no way
            `#extension all : require` => main:1:12: error: 'all' goes only with 'warn' or 'disable'
            `#pragma /* a` => main:1:9: error: this comment is never closed
            `#version 300 es@#if A@#endif` => main:2:5: error: 'A' is not a macro
            `#version 100@#define A a##b` => main:2:12: error: GLSL ES 1.00 has no '##'
            """)
    void reportsOneError(String text, String expected) {
        run(text);
        assertEquals(
                List.of(expected), diagnostics.all().stream().map(Diagnostic::headline).toList());
    }

    @Test
    void reportsDirectivesWithTheirPositions() {
        var directives =
                run("#define on off@#extension GL_A : enable@a b@#pragma debug(on)@c").directives();
        var extension = assertInstanceOf(Directive.Extension.class, directives.get(0));
        assertEquals(
                List.of(0, "GL_A", Directive.Behavior.ENABLE),
                List.of(extension.position(), extension.name(), extension.behavior()));
        var pragma = assertInstanceOf(Directive.Pragma.class, directives.get(1));
        assertEquals(2, pragma.position());
        assertEquals("debug ( on )", spell(pragma.words()));
    }

    @Test
    void takesTheUsersDefinitions() {
        definitions.put("N", "(3)");
        definitions.put("F(x)", "x * N");
        assertGives("2 * ( 3 )", "#version 450@F(2)");
    }

    @Test
    void includesFiles() {
        files.put("lib/a.h", "#pragma once@a __LINE__@#include \"b\"@#include <lib/a.h>");
        files.put("b", "b");
        assertGives(
                "a 2 b b 5",
                "#include <lib/a.h>@#include \"lib/a.h\"@#define B \"b\"@#include B@__LINE__");
    }

    @Test
    void placesErrorsInTheIncludedFile() {
        files.put("a", "@#if 1");
        run("#include \"a\"@#endif");
        assertEquals(
                List.of("a:2:2", "main:2:2"),
                diagnostics.all().stream().map(d -> d.span().toString()).toList());
        assertRefused("cannot find the included file 'b'", "#include \"b\"");
    }

    @Test
    void refusesWhatPassesALimit() {
        assertRefused(
                "macros expand to more",
                "#define d(x) x x@" + "d(".repeat(60) + "1" + ")".repeat(60));
        assertRefused("nested more than", "#define f(x) x@" + "f(".repeat(1000) + ")".repeat(1000));
        assertRefused("nested more than", "#if " + "-(".repeat(100_000));
        assertRefused(
                "longer than",
                "#define p(x) x##x@#define d(x) p(x)@" + "d(".repeat(60) + "a" + ")".repeat(60));
        files.put("self", "#include \"self\"");
        assertRefused("include itself", "#include \"self\"");
        for (int i = 0; i < 60; i++) {
            files.put("f" + i, ("#include \"f" + (i + 1) + "\"@").repeat(2));
        }
        files.put("f60", "");
        assertRefused("files are included", "#include \"f0\"");
    }

    @Test
    void expandsRandomMacrosAsGccDoes() throws Exception {
        OutsideTool gcc = OutsideTool.require("gcc");
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int round = Integer.getInteger("inga.rounds", 300); round > 0; round--) {
            for (String head : List.of("A", "B", "AB", "f(x)", "g(x)", "h(x,y)")) {
                text.append("#undef " + head.replaceAll("\\(.*", "") + "\n");
                text.append("#define " + head + " " + phrase(random, 1, true) + "\n");
            }
            text.append(phrase(random, 2, false) + " ;\n");
        }
        String theirs = gcc.run(text.toString(), "-E", "-P", "-w", "-undef", "-");
        String[] expected = spell(Lexer.tokenize(new Source("gcc", theirs), false)).split(";");
        assertEquals(List.of(expected), List.of(spell(run(text.toString()).tokens()).split(";")));
        assertEquals("", diagnostics.render());
    }

    /** Random text in which every call is well formed, however the macros are defined. */
    private static String phrase(Random random, int depth, boolean inBody) {
        String[] words = {"A", "B", "f", "g", "x", "y", "1", inBody ? "A ## B" : "AB"};
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(4); i > 0; i--) {
            int choice = random.nextInt(words.length + (depth > 0 ? 4 : 0)) - words.length;
            if (choice < 0) {
                text.append(words[choice + words.length]);
            } else {
                text.append(
                        List.of("", "f", "g", "h").get(choice)
                                + "("
                                + phrase(random, depth - 1, inBody));
                text.append(choice == 3 ? "," + phrase(random, depth - 1, inBody) + ")" : ")");
            }
            text.append(' ');
        }
        return text.toString();
    }
}
