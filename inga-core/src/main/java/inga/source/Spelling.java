package inga.source;

import org.jspecify.annotations.Nullable;

/** Guesses what a misspelled name was meant to be. */
public final class Spelling {
    /** Longer names get no guess: comparing two takes time in the product of their lengths. */
    private static final int MAX_LENGTH = 64;

    private Spelling() {}

    /** The first of the candidates closest to {@code name}, or null if none is close. */
    public static @Nullable String nearest(String name, Iterable<String> candidates) {
        if (name.length() > MAX_LENGTH) {
            return null;
        }
        String best = null;
        int bound = (name.length() + 1) / 3 + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - name.length()) < bound) {
                int distance = distance(name, candidate);
                if (distance < bound) {
                    best = candidate;
                    bound = distance;
                }
            }
        }
        return best;
    }

    /** {@code "; did you mean 'x'?"} for the end of a message, or nothing if no name is close. */
    public static String hint(String name, Iterable<String> candidates) {
        String nearest = nearest(name, candidates);
        return nearest == null ? "" : "; did you mean '" + nearest + "'?";
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours, ignoring case. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (same(a, i - 1, b, j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && same(a, i - 1, b, j - 2) && same(a, i - 2, b, j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    private static boolean same(String a, int i, String b, int j) {
        return a.regionMatches(true, i, b, j, 1);
    }
}
