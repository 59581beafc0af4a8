package inga.source;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A named text. Lines end in LF, CR or CR LF, and are counted from 1, as columns are. */
public final class Source {
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    /** The file and line that messages name for a place. */
    public record Location(String file, int line, int column) {
        @Override
        public String toString() {
            return file + ":" + line + ":" + column;
        }
    }

    private record Renumbering(int physicalLine, int line, String file) {}

    private final String name;
    private final String text;
    private final List<Renumbering> renumberings = new ArrayList<>();
    private volatile int @Nullable [] lineStarts;

    /** Wraps {@code text}, without the byte-order mark that it may start with. */
    public Source(String name, String text) {
        this.name = name;
        this.text = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The physical line that holds {@code offset}, whatever {@link #renumber} was told. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** The column of {@code offset}, in code points. */
    public int column(int offset) {
        return text.codePointCount(lineStart(line(offset)), offset) + 1;
    }

    /** The offset at which a physical line starts. */
    public int lineStart(int line) {
        return lineStarts()[line - 1];
    }

    /** The offset at which the text of a physical line ends, before its line break. */
    public int lineEnd(int line) {
        int end = lineStart(line);
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    /**
     * Records a {@code #line} directive: {@code physicalLine} is from now on reported as {@code
     * line} of {@code file}, and the lines after it follow on. A null file keeps the one in force.
     */
    public synchronized void renumber(int physicalLine, int line, @Nullable String file) {
        // A text that is read again records its directives again.
        while (!renumberings.isEmpty() && renumberings.getLast().physicalLine >= physicalLine) {
            renumberings.removeLast();
        }
        String current = renumberings.isEmpty() ? name : renumberings.getLast().file;
        renumberings.add(new Renumbering(physicalLine, line, file == null ? current : file));
    }

    /** Where messages say that {@code offset} is, after any {@link #renumber}ing. */
    public synchronized Location location(int offset) {
        int line = line(offset);
        for (Renumbering from : renumberings.reversed()) {
            if (from.physicalLine <= line) {
                return new Location(
                        from.file, from.line + line - from.physicalLine, column(offset));
            }
        }
        return new Location(name, line, column(offset));
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = findLineStarts(text);
            lineStarts = starts;
        }
        return starts;
    }

    private static int[] findLineStarts(String text) {
        int[] starts = new int[64];
        int count = 1;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, count * 2);
                }
                starts[count++] = i + 1;
            }
        }
        return Arrays.copyOf(starts, count);
    }

    @Override
    public String toString() {
        return name;
    }
}
