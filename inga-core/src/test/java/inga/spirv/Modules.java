package inga.spirv;

import inga.source.Source;
import inga.testutil.OutsideTool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The modules that tests read: written by hand, or compiled by glslc. */
public final class Modules {
    public static final Path FOLDER = Path.of("src/test/resources/inga/spirv");

    private Modules() {}

    public static List<Path> files(Path folder, String extension) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> file.toString().endsWith(extension)).sorted().toList();
        }
    }

    public static List<Path> handWritten() throws IOException {
        return files(FOLDER, ".spvasm");
    }

    public static Binary assemble(String text) {
        return Assembler.assemble(new Source("a.spvasm", text), Binary.NEWEST_MINOR);
    }

    /** The module that a tool writes when it is given a text. */
    public static byte[] madeBy(String tool, String text, String... flags)
            throws IOException, InterruptedException {
        Path module = Files.createTempFile("inga", ".spv");
        try {
            List<String> arguments = new ArrayList<>(List.of(flags));
            arguments.addAll(List.of("-o", module.toString(), "-"));
            OutsideTool.require(tool).run(text, arguments.toArray(String[]::new));
            return Files.readAllBytes(module);
        } finally {
            Files.delete(module);
        }
    }

    /**
     * Compiles the text of a {@code .comp}, {@code .frag} or {@code .vert} file, with names and
     * lines.
     */
    public static byte[] glslc(Path file, String text, String level)
            throws IOException, InterruptedException {
        String name = file.toString();
        String stage = "-fshader-stage=" + name.substring(name.lastIndexOf('.') + 1);
        return madeBy("glslc", text, stage, "--target-env=vulkan1.1", "-g", level);
    }
}
