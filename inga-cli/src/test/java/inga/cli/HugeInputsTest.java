package inga.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** With 512 MiB of heap, an absurd input gets a message, and one that is only large is run. */
class HugeInputsTest {
    private static final String RENDER = "render @ --size 1x1 -o -";
    private static final String RUN = "run @ --groups 1 --buffer 0=zeros:64";

    /**
     * @param command in which {@code @} is the file
     * @param expected the pixel for status 0, or else a part of the message
     */
    private record Input(String file, String text, String command, int status, String expected) {}

    private static Input refused(String file, String text, String message) {
        return new Input(file, text, file.endsWith(".comp") ? RUN : RENDER, 1, message);
    }

    /** Its shader must leave {@code n}, which starts as 1, at a value. */
    private static Input drawn(String file, String declarations, String body, int n) {
        return new Input(file, fragment(declarations, body), RENDER, 0, "%02x0000ff".formatted(n));
    }

    private static String fragment(String declarations, String body) {
        return """
        %s
        void mainImage(out vec4 c, vec2 p) {
        int n = int(p.x) + 1; %s
        c = vec4(n & 255, 0, 0, 255) / 255.; }
        """
                .formatted(declarations, body);
    }

    private static String compute(String declarations, String body) {
        return """
        #version 450
        layout(local_size_x = 1024) in;
        layout(binding = 0) buffer B { int n; };
        %s
        void main() { %s }
        """
                .formatted(declarations, body);
    }

    /** Repeats a text, with {@code $} as the numbers from 1 and {@code `} as the one before. */
    private static String each(int count, String text) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> text.replace("$", "" + i).replace("`", "" + (i - 1)))
                .collect(Collectors.joining());
    }

    private static List<Input> absurd() {
        String parentheses = "(".repeat(100_000) + "1" + ")".repeat(100_000);
        String macros = "#define M0 1\n" + each(40, "#define M$ M` + M`\n");
        String calls =
                "int f0(int x) { return x * x + 1; }"
                        + each(40, "int f$(int x) { return f`(f`(x)); }");
        String idle = "void f0() {}" + each(40, "void f$() { f`(); f`(); }");
        String structs = "struct S0 { int a; };" + each(40, "struct S$ { S` a, b; };");
        String plain = fragment("", "");
        return List.of(
                refused("parentheses.frag", fragment("", "n = " + parentheses + ";"), "nest"),
                refused(
                        "parentheses.sksl",
                        "half4 main(float2 p) { return half4" + parentheses + "; }",
                        "nest"),
                refused("condition.frag", "#if " + parentheses + "\n#endif\n" + plain, "nest"),
                refused("macros.frag", fragment(macros, "n = M40;"), "macro"),
                refused(
                        "arguments.frag",
                        fragment(
                                "#define D(x) x + x",
                                "n = " + "D(".repeat(40) + "1" + ")".repeat(40) + ";"),
                        "macro"),
                refused("itself.frag", "#include \"itself.frag\"\n" + plain, "include"),
                refused(
                        "recursion.frag",
                        fragment("int f(int x) { return f(x); }", "n = f(n);"),
                        "recurs"),
                refused("array.frag", fragment("", "int a[2000000000]; n = a[n];"), "too large"),
                refused(
                        "array.sksl",
                        "half4 main(float2 p) { int a[2000000000]; return p.xyxy; }",
                        "at most"),
                refused(
                        "arrays.frag",
                        fragment("", each(2000, "int a$[200000]; a$[n] = n; n += a$[n / 2];")),
                        "for each thread"),
                new Input(
                        "interpreted.frag",
                        fragment("", each(20, "int a$[200000]; a$[n] = n; n += a$[n / 2];")),
                        RENDER + " --backend interpreter",
                        1,
                        "128 MiB"),
                refused("exits.frag", fragment("", breaks(10_000)), "too many"),
                refused(
                        "nested.frag",
                        fragment(
                                "",
                                each(9000, "int v$ = n;")
                                        + each(400, "for (int i$ = 0; i$ < n; i$++)")
                                        + "{"
                                        + each(9000, "v$ *= v$ + n;")
                                        + "}"
                                        + each(9000, "n += v$;")),
                        "too many"),
                refused("structs.frag", fragment(structs, "S40 s;"), "too large"),
                refused("calls.frag", fragment(calls, "n = f40(n);"), "inlin"),
                refused(
                        "calls.sksl",
                        calls + "half4 main(float2 p) { return half4(f40(int(p.x))); }",
                        "inlin"),
                refused("idle.frag", fragment(idle, "f40();"), "inlin"),
                refused(
                        "uniforms.frag",
                        fragment(each(100, "uniform int u$[1000000];"), each(100, "n += u$[n];")),
                        "uniform"),
                refused(
                        "shared.comp",
                        compute("shared int s[2000000000];", "n = s[n];"),
                        "too large"),
                refused(
                        "shares.comp",
                        compute(
                                each(500, "shared int s$[1000000];"),
                                each(500, "s$[n] = n; n += s$[1];")),
                        "shared"),
                refused(
                        "kept.comp",
                        compute("", "int a[200000]; a[n] = 1; barrier(); n = a[n + 1];"),
                        "barrier"),
                refused(
                        "group.comp",
                        compute("", "").replace("1024", "2000000000"),
                        "local_size_x"),
                new Input(
                        "endless.frag",
                        fragment("", "while (n > 0) n |= 2;"),
                        RENDER + " --timeout 0.2",
                        1,
                        "endless.frag:3:"),
                new Input(
                        "endless.comp",
                        compute("", "for (;;) barrier();"),
                        RUN + " --timeout 0.2",
                        1,
                        "endless.comp:5:"),
                new Input(
                        "groups.comp",
                        compute("", "n++;"),
                        RUN.replace("s 1", "s 65535,65535,65535") + " --timeout 0.2",
                        1,
                        "time limit"),
                new Input("wide.frag", plain, RENDER.replace("1x1", "2000000000x2"), 2, "--size"),
                new Input(
                        "buffer.comp",
                        compute("", "n++;"),
                        RUN + "000000000000",
                        1,
                        "a buffer has"),
                new Input(
                        "buffer.amber",
                        "#!amber\nBUFFER b DATA_TYPE vec4<double> SIZE 2000000000 FILL 0\n",
                        "test @",
                        1,
                        "buffer"));
    }

    private static List<Input> large() {
        return List.of(
                drawn(
                        "chain.frag",
                        "",
                        each(900, "if (n == 901 - $) n = $; else ") + ";",
                        900 & 255),
                drawn(
                        "switch.frag",
                        "",
                        "switch (n * 1999) {" + each(2000, "case $: n = $ * 3; break;") + "}",
                        5997 & 255),
                drawn("many.frag", each(4000, "uniform int u$;"), each(4000, "n += u$;"), 1),
                drawn(
                        "loops.frag",
                        "",
                        each(200, "for (int i$ = 0; i$ < n; i$++)") + "c++; n += int(c.x);",
                        2),
                drawn("ifs.frag", "", each(5000, "if (n == $ + 1) { n = n / (n + $); }"), 1),
                drawn(
                        "sins.frag",
                        "",
                        "float x = p.x;" + each(5000, "x = sin(x);") + "n += int(x);",
                        1),
                drawn(
                        "copies.frag",
                        "",
                        "int a[100000], b[100000]; a[n] = 1;"
                                + each(300, "b = a; b[n] += 1; a = b;")
                                + "n = a[n];",
                        301 & 255),
                new Input(
                        "barriers.comp",
                        compute(
                                "shared int s[1024];",
                                "uint i = gl_LocalInvocationIndex;"
                                        + each(
                                                500,
                                                "int v$ = s[i ^ 1u] + $; if (v$ != n) barrier(); s[i] = v$;")
                                        + each(500, "n += v$;")),
                        RUN,
                        0,
                        ""),
                drawn("sum.frag", "", "n = n" + " + n".repeat(9000) + ";", 9001 & 255),
                drawn("local.frag", "", "int a[200000]; a[n * 199999] = 7; n = a[199998 + n];", 7),
                drawn("breaks.frag", "", breaks(500), (1 + 500 * 3) & 255));
    }

    /** Leaves at the last break of the second turn, when all variables are 3. */
    private static String breaks(int count) {
        return each(count, "int v$ = n;")
                + "for (;;) {"
                + each(count, "v$ += n; if (v$ * n + $ == " + (count + 3) + ") break;")
                + "}"
                + each(count, "n += v$;");
    }

    /** Runs in the JVM with the small heap. */
    public static void main(String[] words) throws IOException {
        List<Input> inputs = new ArrayList<>(absurd());
        inputs.addAll(large());
        for (Input input : inputs) {
            System.out.println(input.file);
            check(input, Files.writeString(Path.of(words[0], input.file), input.text));
        }
    }

    private static void check(Input input, Path file) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> command = new ArrayList<>(List.of(input.command.split(" ")));
        command.set(1, file.toString());
        int status =
                Main.run(
                        command,
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8));
        String message = err.toString(UTF_8);
        assertEquals(input.status, status, message);
        assertFalse(message.contains("out of memory") || message.length() > 10_000, message);
        if (status == 0) {
            assertEquals(input.expected, HexFormat.of().formatHex(out.toByteArray()));
        } else {
            assertTrue(message.contains(input.expected), message);
        }
    }

    @Test
    @Timeout(600)
    void noneExhaustsTheHeapOrTheStack(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process process =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Xmx512m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                System.getProperty("java.class.path"),
                                HugeInputsTest.class.getName(),
                                folder.toString())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
        try {
            assertEquals(0, process.waitFor(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }
}
