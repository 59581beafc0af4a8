package inga.lang.builtin;

import inga.ir.Program.Stage;
import inga.lang.dialect.Dialect;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A text with one built-in on each line, name first. It is searched, never parsed as a whole. A
 * line {@code # STAGES RULE} says where the lines below it hold; the stages are {@code any} or a
 * list with commas.
 */
record Table(String text) {
    /** What follows the name on one line. */
    record Row(String stages, String rule, String rest) {
        boolean holds(Dialect dialect, @Nullable Stage stage) {
            String name = stage == null ? "any" : stage.name().toLowerCase(Locale.ROOT);
            return (stages.equals("any") || stages.contains(name)) && dialect.allows(rule);
        }
    }

    List<Row> rows(String name) {
        String key = "\n" + name + " ";
        List<Row> rows = new ArrayList<>();
        for (int at = text.indexOf(key); at >= 0; at = text.indexOf(key, at + 1)) {
            int header = text.lastIndexOf("# ", at) + 2;
            int rule = text.indexOf(' ', header) + 1;
            rows.add(
                    new Row(
                            text.substring(header, rule - 1),
                            restOfLine(rule),
                            restOfLine(at + key.length())));
        }
        return rows;
    }

    /** Why a name that has no row that holds is missing; null if it has no row at all. */
    @Nullable String whyAbsent(String name, Dialect dialect) {
        List<Row> rows = rows(name);
        StringJoiner rules = new StringJoiner(" ");
        for (Row row : rows) {
            if (dialect.allows(row.rule)) {
                return "'"
                        + name
                        + "' is only for "
                        + row.stages.replace(",", " and ")
                        + " shaders";
            }
            rules.add(row.rule);
        }
        return rows.isEmpty() ? null : dialect.lacks("'" + name + "'", rules.toString());
    }

    /** The names that exist in a dialect and a stage, for the guess at a misspelled one. */
    List<String> names(Dialect dialect, @Nullable Stage stage) {
        List<String> names = new ArrayList<>();
        boolean holds = false;
        for (String line : text.split("\n", 0)) {
            String[] columns = line.split(" ", 3);
            if (line.startsWith("#")) {
                holds = new Row(columns[1], columns[2], "").holds(dialect, stage);
            } else if (holds) {
                names.add(columns[0]);
            }
        }
        return names;
    }

    private String restOfLine(int from) {
        return text.substring(from, text.indexOf('\n', from));
    }

    /** The constant of an enum that a table names in lower case. */
    static <E extends Enum<E>> E constant(E[] values, String name) {
        for (E value : values) {
            if (value.name().equalsIgnoreCase(name)) {
                return value;
            }
        }
        throw new IllegalArgumentException("a table of built-ins names an unknown " + name);
    }
}
