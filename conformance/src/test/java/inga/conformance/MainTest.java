package inga.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The runner must fail what deserves to fail: its counts mean nothing otherwise. */
class MainTest {
    @TempDir Path folder;
    private final StringBuilder list = new StringBuilder("file\tcases\tfeatures\n");
    private List<String> output = List.of();

    private void add(String name, String features, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
        Files.writeString(
                folder.resolve("list.tsv"), list.append(name + "\t1\t" + features + "\n"));
    }

    private int run(String suite, String... flags) {
        List<String> arguments =
                new ArrayList<>(List.of(suite, folder.toString(), "--backend", "interpreter"));
        arguments.addAll(List.of(flags));
        StringWriter text = new StringWriter();
        int status = Main.run(new PrintWriter(text), arguments.toArray(String[]::new));
        output = text.toString().lines().toList();
        return status;
    }

    private List<String> failed() {
        return output.stream()
                .filter(line -> line.startsWith("FAIL "))
                .map(line -> line.substring(5, line.indexOf(": ")))
                .toList();
    }

    private void addEffect(String name, String color) throws IOException {
        add(
                name,
                "green",
                "uniform half4 " + color + "; half4 main(float2 p) { return " + color + "; }");
    }

    @Test
    void anEffectMustBeGreenAndAnErrorOnItsLine() throws IOException {
        addEffect("green.sksl", "colorGreen");
        addEffect("red.sksl", "colorRed");
        add("right.rts", "reject,line=2", "/*%%*/\nint a = b;");
        add("elsewhere.rts", "reject,line=1", "/*%%*/\nint a = b;");
        add("no_main.rts", "reject,line=1", "/*%%*/");
        assertEquals(1, run("sksl"));
        assertEquals(List.of("red.sksl", "elsewhere.rts", "no_main.rts"), failed());
        assertEquals("2 passed, 3 failed", output.getLast());
    }

    @Test
    void onlyTheKnownFailuresMayFail() throws IOException {
        addEffect("green.sksl", "colorGreen");
        addEffect("red.sksl", "colorRed");
        Path known = Files.writeString(folder.resolve("known"), "cause: it is red\nred.sksl\n");
        assertEquals(0, run("sksl", "--known-failures", known.toString()));
        assertEquals("1 passed, 1 failed", output.getLast());

        Files.writeString(known, "cause: it is red\nred.sksl\ngreen.sksl\n");
        assertEquals(1, run("sksl", "--known-failures", known.toString()));
        assertTrue(output.getFirst().startsWith("STALE green.sksl"), output.toString());

        Files.writeString(known, "");
        assertEquals(1, run("sksl", "--known-failures", known.toString()));
    }

    @Test
    void aFileThatCannotBeReadIsOneFailure() throws IOException {
        add("a.test", "", "case a geometry");
        assertEquals(1, run("deqp"));
        assertEquals(List.of("a.test"), failed());
    }

    @Test
    void aCaseThatDrawsPassesOnlyWhenCompilingIsAllThatIsAsked() throws IOException {
        add(
                "a.test",
                "",
                """
                case draws both ""
                    void main() {}
                "" end
                case refused expect compile_fail both ""
                    void main() { oops; }
                "" end
                case accepted expect compile_fail both ""
                    void main() {}
                "" end
                """);
        assertEquals(1, run("deqp", "--compile-only"));
        assertEquals(List.of("a.test:accepted_vertex", "a.test:accepted_fragment"), failed());
        assertEquals(1, run("deqp"));
        assertEquals("2 passed, 4 failed", output.getLast());
        assertEquals(0, run("deqp", "--filter", "refused"));
    }
}
