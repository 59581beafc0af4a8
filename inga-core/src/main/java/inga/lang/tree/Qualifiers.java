package inga.lang.tree;

import inga.lang.dialect.Qualifier;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;

/** The qualifiers of one declaration, in the order in which they were written. */
public final class Qualifiers {
    public static final String PACKING = "packing";
    public static final String MATRIX_ORDER = "matrix order";
    public static final String FORMAT = "format";

    /** One entry of a {@code layout}; its value is -1 if it has none. */
    public record Entry(String name, int value, Span span) {}

    public final Map<Qualifier, Span> keywords = new LinkedHashMap<>();

    /** By name; entries that exclude one another share a key, such as {@link #PACKING}. */
    public final Map<String, Entry> layout = new LinkedHashMap<>();

    public boolean has(Qualifier qualifier) {
        return keywords.containsKey(qualifier);
    }

    public boolean has(String layoutName) {
        return layout.containsKey(layoutName);
    }

    /** The value of a layout entry, or -1. */
    public int value(String layoutName) {
        Entry entry = layout.get(layoutName);
        return entry == null ? -1 : entry.value;
    }

    /** The name of the entry under a shared key; empty if there is none. */
    public String choice(String key) {
        Entry entry = layout.get(key);
        return entry == null ? "" : entry.name;
    }

    /** A copy with one more layout entry. */
    public Qualifiers with(Entry entry) {
        Qualifiers copy = with(new Qualifiers());
        copy.layout.put(entry.name, entry);
        return copy;
    }

    /** The first qualifier of a group, if any. */
    public @Nullable Qualifier first(Qualifier.Group group) {
        for (Qualifier qualifier : keywords.keySet()) {
            if (qualifier.group() == group) {
                return qualifier;
            }
        }
        return null;
    }

    /** These qualifiers together with {@code others}, which win where both have an entry. */
    public Qualifiers with(Qualifiers others) {
        Qualifiers both = new Qualifiers();
        for (Qualifiers each : new Qualifiers[] {this, others}) {
            both.keywords.putAll(each.keywords);
            both.layout.putAll(each.layout);
        }
        return both;
    }
}
