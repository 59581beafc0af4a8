package inga.lang;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import inga.fuzz.Seeds;
import inga.source.Diagnostic;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Compiles the files in {@code lang/messages}. A line that ends in {@code // error: WORDS} must get
 * one error with those words, and no other line any. Without those lines a file must compile.
 */
class MessagesTest {
    private static final String MARK = "// error: ";
    private static final Pattern TOKEN = Pattern.compile("#.*\n|[\\w.]+|[-+*/<>=!&|^]+|\\S");

    @TestFactory
    List<DynamicTest> files() throws IOException {
        return Compiled.files("messages").stream()
                .map(file -> dynamicTest(file.getFileName().toString(), () -> check(file)))
                .toList();
    }

    private static void check(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).contains(MARK)) {
                expected.add((i + 1) + ": " + words(lines.get(i)));
            }
        }
        List<String> found = new ArrayList<>();
        for (Diagnostic error : Compiled.as(file, Files.readString(file)).errors()) {
            int line = Objects.requireNonNull(error.span()).location().line();
            String marked = lines.get(Math.min(line, lines.size()) - 1);
            boolean fits = marked.contains(MARK) && error.message().contains(words(marked));
            found.add(line + ": " + (fits ? words(marked) : error.message()));
        }
        assertEquals(String.join("\n", expected), String.join("\n", found));
        Compiled.as(file, soundPart(lines)).valid();
    }

    private static String words(String line) {
        return line.substring(line.indexOf(MARK) + MARK.length());
    }

    private static String soundPart(List<String> lines) {
        return String.join("\n", lines.stream().filter(line -> !line.contains(MARK)).toList());
    }

    /** Whatever is done to a shader, it gets errors or valid IR, and never an exception. */
    @Test
    void damagedShadersAreRefusedOrCompiled() throws IOException {
        List<Path> files = Compiled.files("messages");
        for (long seed : Seeds.of(500)) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Path file = files.get(random.nextInt(files.size()));
            List<String> lines = Files.readAllLines(file);
            String text = random.nextInt(4) == 0 ? String.join("\n", lines) : soundPart(lines);
            List<String> tokens =
                    new ArrayList<>(
                            TOKEN.matcher(text.replaceAll("//.*", ""))
                                    .results()
                                    .map(MatchResult::group)
                                    .toList());
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(tokens.size());
                String other = tokens.get(random.nextInt(tokens.size()));
                switch (random.nextInt(4)) {
                    case 0 -> tokens.remove(at);
                    case 1 -> tokens.add(at, other);
                    default -> tokens.set(at, other);
                }
            }
            String damaged = String.join(" ", tokens);
            Compiled result =
                    assertDoesNotThrow(
                            () -> Compiled.as(file, damaged), "seed " + seed + ":\n" + damaged);
            assertNotEquals(result.errors().isEmpty(), result.program() == null);
        }
    }
}
