package inga.testing;

import inga.source.Refusal;
import inga.source.Span;
import inga.source.Spelling;

import java.util.LinkedHashMap;
import java.util.Map;

/** The things of one kind that a script has declared. */
final class Names<T> {
    private final String kind;
    private final Map<String, T> declared = new LinkedHashMap<>();

    Names(String kind) {
        this.kind = kind;
    }

    void declare(Span name, T thing) {
        if (declared.putIfAbsent(key(name), thing) != null) {
            throw new Refusal(name, "there is already a " + kind + " named '" + key(name) + "'");
        }
    }

    T find(Span name) {
        T thing = declared.get(key(name));
        if (thing == null) {
            String hint = Spelling.hint(key(name), declared.keySet());
            throw new Refusal(name, "there is no " + kind + " named '" + key(name) + "'" + hint);
        }
        return thing;
    }

    /** Takes a name, and finds it. */
    T read(Words words) {
        return find(words.next("the name of a " + kind));
    }

    static String key(Span name) {
        return name.text().replace("\"", "");
    }
}
