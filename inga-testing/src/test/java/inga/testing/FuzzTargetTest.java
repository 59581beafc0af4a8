package inga.testing;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The samples, what fuzzing once found, and some damaged copies of both get at most a diagnostic.
 */
class FuzzTargetTest {
    @ParameterizedTest
    @EnumSource
    void nothingIsThrown(FuzzTarget target) throws IOException {
        List<Path> samples = target.samples(Path.of(".."));
        assertFalse(samples.isEmpty());
        SplittableRandom random = new SplittableRandom(Long.getLong("inga.seed", 0));
        for (Path sample : samples) {
            String whole = Files.readString(sample, ISO_8859_1);
            for (int round = 0; round < Integer.getInteger("inga.rounds", 8); round++) {
                String text = round == 0 ? whole : damage(whole, random);
                assertDoesNotThrow(() -> target.accept(text.getBytes(ISO_8859_1)), text);
            }
        }
    }

    /** Drops some words or signs, or puts others of the text in their place. */
    private static String damage(String text, SplittableRandom random) {
        List<String> pieces = new ArrayList<>(List.of(text.split("(?<=\\W)|(?=\\W)")));
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            String other = pieces.get(random.nextInt(pieces.size()));
            pieces.set(random.nextInt(pieces.size()), random.nextInt(4) == 0 ? "" : other);
        }
        return String.join("", pieces);
    }
}
