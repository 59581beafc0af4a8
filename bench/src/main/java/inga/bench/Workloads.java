package inga.bench;

import inga.ShaderSource;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shaders that the peers are timed on. */
final class Workloads {
    private static final Path FOLDER = Path.of(System.getProperty("inga.shaders", "bench/peers"));

    private Workloads() {}

    /** By the names of their files, less the extension. */
    static Map<String, ShaderSource> all() throws IOException {
        Map<String, ShaderSource> sources = new TreeMap<>();
        for (String suite : List.of("workloads", "more")) {
            try (DirectoryStream<Path> files =
                    Files.newDirectoryStream(FOLDER.resolve(suite), "*.{comp,frag,sksl}")) {
                for (Path file : files) {
                    String name = file.getFileName().toString();
                    sources.put(name.substring(0, name.indexOf('.')), ShaderSource.read(file));
                }
            }
        }
        return sources;
    }

    static ShaderSource named(String name) throws IOException {
        ShaderSource source = all().get(name);
        if (source == null) {
            throw new IllegalArgumentException("there is no workload " + name);
        }
        return source;
    }

    static ShaderSource tiny() throws IOException {
        return ShaderSource.read(FOLDER.resolve("tiny.comp"));
    }
}
