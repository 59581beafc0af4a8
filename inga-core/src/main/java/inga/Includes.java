package inga;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finds the files that GLSL's {@code #include} names. Without one, a shader can read no file. */
public interface Includes {
    /**
     * An included text.
     *
     * @param name the same for one file however it is reached, as {@code #pragma once} goes by it
     */
    record File(String name, String text) {}

    /**
     * Finds a file.
     *
     * @param quoted true for {@code "name"} and false for {@code <name>}
     * @param includer the name of the text that asks
     * @return null if there is no such file
     */
    @Nullable File find(String name, boolean quoted, String includer) throws IOException;

    /**
     * Reads from disk: a quoted name beside its includer first, and then in these directories. A
     * shader can then read any file, so give one that you do not trust a resolver of your own.
     */
    static Includes fromDisk(List<Path> directories) {
        return new DiskIncludes(List.copyOf(directories));
    }
}
