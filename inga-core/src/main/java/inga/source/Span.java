package inga.source;

/** The characters of {@code source} from {@code start} up to, but not including, {@code end}. */
public record Span(Source source, int start, int end) {
    /**
     * From this span's start to the end of {@code last}; just this span where the two are not in
     * order in one text, as happens across macros and included files.
     */
    public Span to(Span last) {
        return last.source == source && last.end > end ? new Span(source, start, last.end) : this;
    }

    public String text() {
        return source.text().substring(start, end);
    }

    /** The file, line and column of the first character, as messages give them. */
    public Source.Location location() {
        return source.location(start);
    }

    @Override
    public String toString() {
        return location().toString();
    }
}
