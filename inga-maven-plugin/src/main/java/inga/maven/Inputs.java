package inga.maven;

import inga.Includes;
import inga.ShaderSource;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The texts that a compilation reads. It notes each search for an include, and not only the file
 * found: a new file can hide an old one that has not changed.
 */
final class Inputs implements Includes {
    /** No file's name has it. */
    private static final String SEPARATOR = "\0";

    private final Includes includes;
    private final List<String> searches = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    Inputs(ShaderSource source, Includes includes) {
        this.includes = includes;
        texts.addAll(List.of(source.name(), source.text()));
    }

    @Override
    public Includes.@Nullable File find(String name, boolean quoted, String includer)
            throws IOException {
        searches.addAll(List.of(name, String.valueOf(quoted), includer));
        Includes.File file = includes.find(name, quoted, includer);
        if (file != null) {
            texts.addAll(List.of(file.name(), file.text()));
        }
        return file;
    }

    String searches() {
        return String.join(SEPARATOR, searches);
    }

    /** Makes the {@link #searches} of an earlier compilation again. */
    void repeat(String earlier) throws IOException {
        String[] words = earlier.split(SEPARATOR);
        for (int i = 0; i + 2 < words.length; i += 3) {
            find(words[i], Boolean.parseBoolean(words[i + 1]), words[i + 2]);
        }
    }

    /** A digest of the texts, and of what was made from them and how. */
    String digest(String settings, byte[] output) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            String all = settings + SEPARATOR + String.join(SEPARATOR, texts) + SEPARATOR;
            digest.update(all.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest.digest(output));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
