package inga.lang;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import inga.source.Diagnostics;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each limit lets a large shader through, and refuses an absurd one with a message. */
class LimitsTest {
    private static Arguments limit(String words, int large, int absurd, IntFunction<String> text) {
        return argumentSet(words + ": " + text.apply(2), words, large, absurd, text);
    }

    private static String main(String body) {
        return "out float a; void main() { " + body + " }";
    }

    private static String each(int count, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining());
    }

    static List<Arguments> limits() {
        return List.of(
                limit(
                        "nest",
                        900,
                        100_000,
                        n -> main("a = " + "(".repeat(n) + "a" + ")".repeat(n) + ";")),
                limit("nest", 900, 100_000, n -> main("{".repeat(n) + "}".repeat(n))),
                limit("nest", 900, 100_000, n -> main("a = " + "- ".repeat(n) + "a;")),
                limit("nest", 900, 100_000, n -> main("a = ".repeat(n) + "a;")),
                limit("nest", 900, 50_000, n -> main("if (a > 0.) a--; else ".repeat(n) + ";")),
                limit("nest", 900, 100_000, n -> main("for (;;) ".repeat(n) + ";")),
                limit(
                        "nest",
                        1,
                        100_000,
                        n -> main("vec2 v = " + "{".repeat(n) + "a, a" + "}".repeat(n) + ";")),
                limit("chain", 9000, 100_000, n -> main("a = a" + "+a".repeat(n) + ";")),
                limit("chain", 9000, 100_000, n -> main("a" + ",a".repeat(n) + ";")),
                limit("too large", 1_000_000, 2_000_000_000, n -> main("int b[" + n + "];")),
                limit("nest", 60, 100_000, n -> main("int b" + "[1]".repeat(n) + ";")),
                limit(
                        "nest",
                        60,
                        10_000,
                        n ->
                                "struct S0 { int x; };"
                                        + each(n, i -> "struct S%d { S%d x; };".formatted(i, i - 1))
                                        + main("")),
                limit(
                        "nest",
                        900,
                        20_000,
                        n ->
                                "void f0() {}"
                                        + each(n, i -> "void f%d() { f%d(); }".formatted(i, i - 1))
                                        + main("f" + n + "();")),
                limit(
                        "whole arrays",
                        2,
                        2000,
                        n -> "const int z[1000] = {};" + main("z == z;".repeat(n))),
                limit("tokens", 1000, 1_100_000, n -> main(";".repeat(n))),
                limit("characters", 1000, 5_000_000, n -> main(" ".repeat(n))));
    }

    @ParameterizedTest
    @MethodSource("limits")
    void holds(String words, int large, int absurd, IntFunction<String> text) {
        String header = "#version 450\n#extension GL_EXT_null_initializer : require\n";
        Compiled.glsl(header + text.apply(large)).valid();
        String error = Compiled.glsl(header + text.apply(absurd)).firstError();
        assertTrue(error.contains(words), error);
    }

    @Test
    void checkingStopsAfterManyErrors() {
        assertEquals(
                Diagnostics.LIMIT,
                Compiled.glsl("#version 450\n" + main("x;".repeat(100_000))).errors().size());
    }
}
