package inga.emit;

import java.util.List;

/** A language that can be written. */
public enum Family {
    GLSL("GLSL", List.of(330, 400, 410, 420, 430, 440, 450, 460)),
    ESSL("GLSL ES", List.of(100, 300, 310, 320)),
    SKSL("SkSL", List.of(100, 300));

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Integer> versions;

    Family(String title, List<Integer> versions) {
        this.title = title;
        this.versions = versions;
    }

    /** The numbers of the versions, oldest first. */
    public List<Integer> versions() {
        return versions;
    }

    @Override
    public String toString() {
        return title;
    }
}
