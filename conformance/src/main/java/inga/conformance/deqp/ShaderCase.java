package inga.conformance.deqp;

import org.jspecify.annotations.Nullable;

import java.util.List;

/**
 * One scored case. A case written with {@code both} gives two of these, each with one source.
 *
 * @param name the groups and the case, joined by dots
 * @param version such as {@code 300 es}; it governs only the code that is generated
 * @param vertex the source with its placeholders, or null if the stage is generated
 * @param fragment likewise
 */
public record ShaderCase(
        String name,
        String version,
        Expectation expectation,
        List<Value> values,
        List<Requirement> requirements,
        @Nullable String vertex,
        @Nullable String fragment) {

    /** What must happen to the pair of shaders. */
    public enum Expectation {
        PASS,
        COMPILE_FAIL,
        LINK_FAIL,
        COMPILE_OR_LINK_FAIL,
        BUILD_SUCCESSFUL
    }

    /** An extension that the listed stages need: any one of {@code alternatives}. */
    public record Requirement(List<String> alternatives, List<String> stages) {}

    List<Value> values(Value.Role role) {
        return values.stream().filter(value -> value.role() == role).toList();
    }
}
