package inga.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * An option of a command.
 *
 * @param name with its dashes
 * @param value what its value looks like; empty if it takes none
 */
record Flag(String name, String value, String help) {
    static final Flag HELP = new Flag("--help", "", "show this help");

    /** A command's own flags, and then a shared group. */
    static List<Flag> join(List<Flag> own, List<Flag> shared) {
        List<Flag> all = new ArrayList<>(own);
        all.addAll(shared);
        return all;
    }

    /** The name without its dashes. */
    String key() {
        return name.substring(isLong() ? 2 : 1);
    }

    boolean isLong() {
        return name.startsWith("--");
    }

    /** The failure for a value of the wrong form. */
    Failure rejects(String given, String wanted) {
        return Failure.usage(name + " takes " + wanted + ", not '" + given + "'");
    }

    @Override
    public String toString() {
        return value.isEmpty() ? name : name + " " + value;
    }
}
