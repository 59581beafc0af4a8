package inga.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.text.Parser;
import inga.ir.text.Printer;
import inga.source.Source;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Runs the test files that docs/ir.md describes. */
class IrFilesTest {
    private static final Map<String, BiFunction<Function, Simplifier, Function>> PASSES =
            Map.ofEntries(
                    Map.entry("simplify", (f, rules) -> new Rewriter(f, rules).run()),
                    Map.entry("inline", Inline::run),
                    Map.entry("remove-dead", RemoveDead::run),
                    Map.entry("promote-locals", PromoteLocals::run),
                    Map.entry("straighten-exits", StraightenExits::run),
                    Map.entry("flatten-ifs", FlattenIfs::run),
                    Map.entry("unroll", Unroll::run),
                    Map.entry("fuse", FuseMultiplyAdd::run),
                    Map.entry("order-extremes", OrderExtremes::run),
                    Map.entry("hoist", HoistInvariants::run),
                    Map.entry("remove-guards", RemoveGuards::run),
                    Map.entry(
                            "optimize",
                            (f, rules) -> Optimizer.optimize(f, rules, PassRunner.CHECKING)));

    @TestFactory
    List<DynamicTest> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/ir"))) {
            return files.sorted()
                    .map(
                            file ->
                                    DynamicTest.dynamicTest(
                                            file.getFileName().toString(), () -> check(file)))
                    .toList();
        }
    }

    private static void check(Path file) throws IOException {
        String text = Files.readString(file);
        Function before = Parser.function(new Source(file.toString(), text));
        Function after = before;
        Simplifier rules = text.contains("// FAST") ? Algebra.FAST : Algebra.EXACT;
        for (String pass : directives(text, "PASSES").getFirst().split(" ", -1)) {
            after =
                    PassRunner.CHECKING.after(
                            pass,
                            Objects.requireNonNull(PASSES.get(pass), pass).apply(after, rules));
        }
        String printed = Printer.print(after);
        assertFalse(directives(text, "CHECK").isEmpty() && directives(text, "CHECK-NOT").isEmpty());
        int from = 0;
        for (String wanted : directives(text, "CHECK")) {
            from = printed.indexOf(wanted, from);
            assertTrue(from >= 0, "no '" + wanted + "' at its place in\n" + printed);
            from += wanted.length();
        }
        for (String unwanted : directives(text, "CHECK-NOT")) {
            assertFalse(printed.contains(unwanted), "'" + unwanted + "' in\n" + printed);
        }
        for (String call : directives(text, "RUN")) {
            run(call, before);
            run(call, after);
        }
    }

    private static List<String> directives(String text, String name) {
        String prefix = "// " + name + ": ";
        return text.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    /** Checks a call such as {@code (5, 1.5) == true}. */
    private static void run(String call, Function function) {
        List<Constant> values = new ArrayList<>();
        for (String word : call.substring(1).split(", |\\) == ", -1)) {
            if (!word.isEmpty()) {
                values.add(Parser.constant(new Source(call, word)));
            }
        }
        Constant expected = values.removeLast();
        Calls.onEveryEngine(function, values)
                .forEach(
                        (engine, result) -> assertEquals(expected, result, call + " on " + engine));
    }
}
