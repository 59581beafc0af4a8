package inga.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import static java.nio.charset.StandardCharsets.UTF_8;

import inga.Backend;

import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** The benchmark workloads, at small sizes, give the same bytes however they are run or saved. */
class SameBitsTest {
    private static final Path WORKLOADS = Path.of("../bench/peers/workloads");
    private static final int MAX_WORDS = 1 << 16;
    private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");

    @TempDir Path folder;

    /** A row of the workloads' table. */
    record Workload(String shader, String arguments, List<String> inputs) {
        @Override
        public String toString() {
            return shader;
        }
    }

    static List<Workload> workloads() throws IOException {
        return Files.readAllLines(WORKLOADS.resolve("workloads.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .map(
                        row ->
                                new Workload(
                                        row[1],
                                        smaller(row[2]),
                                        row[3].equals("-")
                                                ? List.of()
                                                : List.of(row[3].split(" "))))
                .toList();
    }

    private static String smaller(String arguments) {
        return arguments
                .replaceAll("--size \\S+", "--size 67x35")
                .replaceAll("--groups \\d+,\\d+", "--groups 3,3")
                .replaceAll("--groups \\d+ ", "--groups 9 ")
                .replaceAll("zeros:\\d{7,}", "zeros:" + 4 * MAX_WORDS);
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void onEveryBackEndAndAnyThreads(Workload workload) throws IOException {
        Path shader = WORKLOADS.resolve(workload.shader);
        byte[] expected = output(workload, shader, "");
        for (Backend backend : Backend.values()) {
            for (int threads :
                    backend != Backend.AUTO && backend.isAvailable()
                            ? List.of(1, 2, 7)
                            : List.<Integer>of()) {
                String flags = " --backend " + backend + " --threads " + threads;
                assertArrayEquals(expected, output(workload, shader, flags), flags);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void howeverTheTextIsSaved(Workload workload) throws IOException {
        Path clean = WORKLOADS.resolve(workload.shader);
        String text =
                Files.readString(clean)
                        .strip()
                        .replaceAll("(?m)$", " // Größe, 色 😀")
                        .replace("\n", "\r\n");
        Path saved = Files.writeString(folder.resolve(workload.shader), "\uFEFF" + text);
        assertArrayEquals(output(workload, clean, ""), output(workload, saved, ""));
    }

    private byte[] output(Workload workload, Path shader, String flags) throws IOException {
        for (String input : workload.inputs) {
            String[] recipe = input.split("[=:]");
            Files.write(file(recipe[0]), data(recipe));
        }
        List<String> words =
                new ArrayList<>(
                        List.of(
                                workload.shader.endsWith(".comp") ? "run" : "render",
                                shader.toString()));
        for (String word : (workload.arguments + flags).split(" ")) {
            words.add(
                    PLACE.matcher(word)
                            .replaceAll(name -> file(name.group(1)).toString().replace('\\', '/')));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream messages = new PrintStream(bytes, true, UTF_8);
        assertEquals(0, Main.run(words, messages, messages), bytes::toString);
        bytes.reset();
        for (String name :
                workload.arguments.contains("{out2}") ? List.of("out", "out2") : List.of("out")) {
            bytes.write(Files.readAllBytes(file(name)));
            Files.delete(file(name));
        }
        return bytes.toByteArray();
    }

    private Path file(String name) {
        return folder.resolve(name.startsWith("out") ? name + ".rgba" : name);
    }

    /** From a name, a kind, a count and a range, as bench/peers/README.md has them. */
    private static byte[] data(String[] recipe) throws IOException {
        if (recipe[1].equals("png")) {
            return Files.readAllBytes(Path.of("../examples/gyroid.png"));
        }
        SplittableRandom random = new SplittableRandom(recipe[0].hashCode());
        // Few enough that a workload whose work grows with their square stays small.
        int count = Integer.parseInt(recipe[2]) < MAX_WORDS ? 2048 : MAX_WORDS;
        ByteBuffer data = ByteBuffer.allocate(4 * count).order(ByteOrder.LITTLE_ENDIAN);
        while (data.hasRemaining()) {
            switch (recipe[1]) {
                case "f32" ->
                        data.putFloat(
                                random.nextFloat(
                                        Float.parseFloat(recipe[3]), Float.parseFloat(recipe[4])));
                case "u32" -> data.putInt(random.nextInt(Integer.parseInt(recipe[3])));
                default -> data.putInt(random.nextInt());
            }
        }
        return data.array();
    }
}
