package inga.maven;

import inga.Includes;
import inga.Options;
import inga.ShaderSource;
import inga.Shaders;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's shaders, and the macros and includes that they are read with. */
final class Sources {
    /** Unsupported stages are here too, so that they are refused and not passed over. */
    private static final Pattern SHADER =
            Pattern.compile(
                    "(?i)[^.].*\\.(vert|frag|comp|sksl|agsl|rts|rtcf|rtb|spvasm"
                            + "|geom|tesc|tese|mesh|task|rgen|rint|rahit|rchit|rmiss|rcall)");

    final Path root;
    final Map<String, String> defines = new TreeMap<>();
    private final List<Path> includeDirectories = new ArrayList<>();
    private final List<String> excludes;

    Sources(ShaderMojo goal) {
        root = goal.sourceDirectory.toPath();
        excludes = goal.excludes;
        includeDirectories.add(root);
        goal.includeDirectories.forEach(folder -> includeDirectories.add(folder.toPath()));
        goal.defines.forEach((name, body) -> defines.put(name, body == null ? "1" : body));
    }

    List<Path> files() throws IOException {
        if (!Files.exists(root)) {
            return List.of();
        }
        FileSystem system = root.getFileSystem();
        List<PathMatcher> excluded =
                excludes.stream().map(glob -> system.getPathMatcher("glob:" + glob)).toList();
        try (Stream<Path> all = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> SHADER.matcher(file.getFileName().toString()).matches())
                    .filter(f -> excluded.stream().noneMatch(m -> m.matches(root.relativize(f))))
                    .sorted()
                    .toList();
        }
    }

    Includes includes() {
        return Includes.fromDisk(includeDirectories);
    }

    Options options() {
        Options options = Options.DEFAULT.withIncludes(includes());
        for (Map.Entry<String, String> macro : defines.entrySet()) {
            options = options.withDefine(macro.getKey(), macro.getValue());
        }
        return options;
    }

    void check(Report report) throws IOException {
        for (Path file : files()) {
            ShaderSource source = read(file, report);
            if (source != null) {
                report.add(Shaders.check(source, options()));
            }
        }
    }

    /** Null after reporting an unsupported stage. */
    static @Nullable ShaderSource read(Path file, Report report) throws IOException {
        try {
            return ShaderSource.read(file);
        } catch (IllegalArgumentException e) {
            report.error(String.valueOf(e.getMessage()));
            return null;
        }
    }
}
