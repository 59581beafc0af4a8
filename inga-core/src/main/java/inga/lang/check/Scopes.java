package inga.lang.check;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The declared names that are visible. A look-up takes the same time at any depth. */
public final class Scopes {
    private record Binding(String name, Symbol symbol, int depth, @Nullable Binding hidden) {}

    private final Map<String, Binding> visible = new HashMap<>();
    private final List<Binding> declared = new ArrayList<>();
    private int depth;

    /** Opens a scope, and returns the depth to give to {@link #leave}. */
    public int enter() {
        return depth++;
    }

    /** Closes scopes until the depth is {@code outer} again. */
    public void leave(int outer) {
        depth = outer;
        while (!declared.isEmpty() && declared.getLast().depth > outer) {
            Binding binding = declared.removeLast();
            if (binding.hidden == null) {
                visible.remove(binding.name);
            } else {
                visible.put(binding.name, binding.hidden);
            }
        }
    }

    public int depth() {
        return depth;
    }

    public boolean isGlobal() {
        return depth == 0;
    }

    @Nullable Symbol find(String name) {
        Binding binding = visible.get(name);
        return binding == null ? null : binding.symbol;
    }

    /** What the innermost scope itself declares by this name. */
    @Nullable Symbol findHere(String name) {
        Binding binding = visible.get(name);
        return binding == null || binding.depth != depth ? null : binding.symbol;
    }

    void add(String name, Symbol symbol) {
        Binding binding = new Binding(name, symbol, depth, visible.get(name));
        visible.put(name, binding);
        declared.add(binding);
    }

    Set<String> names() {
        return visible.keySet();
    }
}
