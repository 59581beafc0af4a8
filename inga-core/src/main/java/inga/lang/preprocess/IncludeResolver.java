package inga.lang.preprocess;

import inga.source.Source;

import org.jspecify.annotations.Nullable;

import java.io.IOException;

/** Finds the files that {@code #include} names. */
public interface IncludeResolver {
    /**
     * Reads a file. One file must always get the same {@link Source#name}, however it is reached,
     * because {@code #pragma once} goes by it.
     *
     * @param quoted true for {@code "name"}, which is first looked for beside {@code includer};
     *     false for {@code <name>}
     * @return null if there is no such file
     * @throws IOException if there is one that cannot be read; the message is shown to the user
     */
    @Nullable Source resolve(String name, boolean quoted, Source includer) throws IOException;
}
