package inga.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A row of a suite's {@code list.tsv}.
 *
 * @param name the file's path within the suite
 */
record Listed(String name, Path file, List<String> features) {
    static List<Listed> all(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("list.tsv")).stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(line -> line.split("\t", -1))
                .map(
                        row ->
                                new Listed(
                                        row[0],
                                        folder.resolve(row[0]),
                                        List.of(row[row.length - 1].split(","))))
                .toList();
    }

    /** Some files hold bytes that are not UTF-8, on purpose. */
    String text() throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
