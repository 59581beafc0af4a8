package inga;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Searches directories as a C compiler does. */
final class DiskIncludes implements Includes {
    private final List<Path> directories;

    /** By real path, the name under which each file was first found. */
    private final Map<Path, String> names = new HashMap<>();

    DiskIncludes(List<Path> directories) {
        this.directories = directories;
    }

    @Override
    public @Nullable File find(String name, boolean quoted, String includer) throws IOException {
        List<Path> candidates = new ArrayList<>();
        try {
            if (quoted) {
                candidates.add(Path.of(includer).resolveSibling(name));
            }
            for (Path directory : directories) {
                candidates.add(directory.resolve(name));
            }
        } catch (InvalidPathException e) {
            throw new IOException(e.getReason(), e);
        }
        for (Path file : candidates) {
            if (Files.isRegularFile(file)) {
                return new File(nameOf(file), ShaderSource.readText(file));
            }
        }
        return null;
    }

    private synchronized String nameOf(Path file) throws IOException {
        String earlier = names.putIfAbsent(file.toRealPath(), file.toString());
        return earlier == null ? file.toString() : earlier;
    }
}
