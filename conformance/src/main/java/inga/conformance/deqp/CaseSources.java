package inga.conformance.deqp;

import static inga.conformance.deqp.Value.Role.INPUT;
import static inga.conformance.deqp.Value.Role.OUTPUT;
import static inga.conformance.deqp.Value.Role.UNIFORM;

import static java.util.stream.Collectors.joining;

import inga.conformance.deqp.ShaderCase.Requirement;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The complete shaders of a case: its sources with their placeholders filled, and a partner for a
 * source that has none.
 *
 * <p>Under OpenGL, booleans and integers travel between stages as floats. Under Vulkan, booleans
 * travel as unsigned integers, everything has a location, and uniforms are in blocks.
 */
public final class CaseSources {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)(:single-line)?}");
    private static final Pattern LEADING_DIRECTIVES = Pattern.compile("(?:[ \\t]*#.*\\n)*");
    private static final String SET_POSITION = "gl_Position = dEQP_Position;\n";

    private final ShaderCase test;
    private final boolean vulkan;
    private final boolean legacy;
    private final String color;
    private final List<Value> inputs;
    private final List<Value> outputs;

    public CaseSources(ShaderCase test, boolean vulkan) {
        this.test = test;
        this.vulkan = vulkan;
        this.legacy = test.version().equals("100 es");
        this.color = legacy ? "gl_FragColor" : "dEQP_FragColor";
        this.inputs = test.values(INPUT);
        this.outputs = test.values(OUTPUT);
    }

    public String vertex() {
        String source = test.vertex();
        if (source == null) {
            return partner(
                    attributes(value -> "a_" + value.name()) + varyings("out", inputs),
                    SET_POSITION
                            + each(
                                    inputs,
                                    value ->
                                            carrier("v_", value) + " = a_" + value.name() + ";\n"));
        }
        return fill(source, "vertex", this::vertexPlaceholder);
    }

    public String fragment() {
        String source = test.fragment();
        if (source == null) {
            return partner(
                    colorOutput() + varyings("in", outputs) + references(),
                    each(outputs, this::receiveRounded) + comparison());
        }
        return fill(source, "fragment", this::fragmentPlaceholder);
    }

    private String partner(String declarations, String body) {
        String version = legacy ? "" : "#version " + test.version() + "\n";
        return version
                + "precision highp float;\nprecision highp int;\n"
                + declarations
                + "void main()\n{\n"
                + body
                + "}\n";
    }

    private String vertexPlaceholder(String name) {
        return switch (name) {
            case "DECLARATIONS" ->
                    attributes(value -> carrier("a_", value))
                            + varyings("out", outputs)
                            + each(outputs, value -> isConverted(value) ? declare(value) : "")
                            + (vulkan ? uniforms() : "");
            case "VERTEX_DECLARATIONS" -> attributes(value -> carrier("a_", value)) + uniforms();
            case "SETUP", "VERTEX_SETUP" ->
                    each(inputs, value -> receive(value, "a_" + value.name()));
            case "OUTPUT" -> SET_POSITION + each(outputs, this::send);
            case "VERTEX_OUTPUT" -> SET_POSITION;
            case "POSITION_FRAG_COLOR" -> "gl_Position";
            default -> throw new IllegalArgumentException("no ${" + name + "} in a vertex shader");
        };
    }

    private String fragmentPlaceholder(String name) {
        return switch (name) {
            case "DECLARATIONS" ->
                    colorOutput()
                            + varyings("in", inputs)
                            + references()
                            + each(outputs, CaseSources::declare)
                            + (vulkan ? uniforms() : "");
            case "FRAGMENT_DECLARATIONS" ->
                    colorOutput() + references() + each(outputs, CaseSources::declare) + uniforms();
            // The factor keeps an interpolated 3 that arrives as 2.9999 from being cut to 2.
            case "SETUP" ->
                    each(
                            inputs,
                            value ->
                                    receive(
                                            value,
                                            "v_"
                                                    + value.name()
                                                    + (value.isSigned() ? " * 1.0025" : "")));
            case "OUTPUT", "FRAGMENT_OUTPUT" -> comparison();
            case "POSITION_FRAG_COLOR", "FRAG_COLOR" -> color;
            default ->
                    throw new IllegalArgumentException("no ${" + name + "} in a fragment shader");
        };
    }

    private String fill(String source, String stage, Function<String, String> placeholders) {
        String filled =
                PLACEHOLDER
                        .matcher(source)
                        .replaceAll(
                                match -> {
                                    String text = placeholders.apply(match.group(1));
                                    return Matcher.quoteReplacement(
                                            match.group(2) == null
                                                    ? text
                                                    : text.replace('\n', ' '));
                                });
        StringBuilder directives = new StringBuilder("$0");
        for (Requirement requirement : test.requirements()) {
            if (requirement.stages().contains(stage)) {
                directives.append(
                        "#extension " + requirement.alternatives().getFirst() + " : require\n");
            }
        }
        return LEADING_DIRECTIVES.matcher(filled).replaceFirst(directives.toString());
    }

    private boolean isConverted(Value value) {
        return vulkan ? value.isBool() : !value.isFloat();
    }

    /** The name under which a value travels. */
    private String carrier(String prefix, Value value) {
        return isConverted(value) ? prefix + value.name() : value.name();
    }

    private String carrierType(Value value) {
        if (!isConverted(value)) {
            return value.type();
        }
        return vulkan ? value.like("uint", "uvec") : value.like("float", "vec");
    }

    private String attributes(Function<Value, String> names) {
        String storage = legacy ? "attribute" : "in";
        return location(0)
                + storage
                + " highp vec4 dEQP_Position;\n"
                + ports(storage, inputs, 1, names);
    }

    private String varyings(String direction, List<Value> values) {
        String storage = legacy ? "varying" : vulkan ? "flat " + direction : direction;
        return ports(storage, values, 0, value -> carrier("v_", value));
    }

    private String ports(
            String storage, List<Value> values, int firstLocation, Function<Value, String> names) {
        StringBuilder text = new StringBuilder();
        int location = firstLocation;
        for (Value value : values) {
            text.append(
                    location(location)
                            + storage
                            + " "
                            + carrierType(value)
                            + " "
                            + names.apply(value)
                            + ";\n");
            location += value.columns();
        }
        return text.toString();
    }

    private String location(int location) {
        return vulkan ? "layout(location = " + location + ") " : "";
    }

    private String colorOutput() {
        return legacy ? "" : "layout(location = 0) out mediump vec4 dEQP_FragColor;\n";
    }

    private String receive(Value value, String expression) {
        return isConverted(value)
                ? "%1$s %2$s = %1$s(%3$s);\n".formatted(value.type(), value.name(), expression)
                : "";
    }

    private String receiveRounded(Value value) {
        return receive(value, (vulkan ? "v_%s" : "floor(v_%s + 0.5)").formatted(value.name()));
    }

    private String send(Value value) {
        return isConverted(value)
                ? "v_%1$s = %2$s(%1$s);\n".formatted(value.name(), carrierType(value))
                : "";
    }

    /** A dotted uniform is a member of a struct that the source declares. */
    private String uniforms() {
        List<Value> plain =
                test.values(UNIFORM).stream().filter(value -> !value.name().contains(".")).toList();
        return uniforms("Uniforms", 1, "", plain);
    }

    private String uniforms(String block, int binding, String prefix, List<Value> values) {
        String members =
                each(
                        values,
                        value ->
                                (vulkan ? "" : "uniform ")
                                        + value.type()
                                        + " "
                                        + prefix
                                        + value.name()
                                        + ";\n");
        return vulkan && !values.isEmpty()
                ? "layout(binding = %d, std140) uniform %s {\n%s};\n"
                        .formatted(binding, block, members)
                : members;
    }

    /** The expected outputs, and a function for each type that compares with them. */
    private String references() {
        return uniforms("Reference", 0, "ref_", outputs)
                + outputs.stream().map(CaseSources::comparer).distinct().collect(joining());
    }

    private static String comparer(Value value) {
        String body = "a == b";
        if (value.isMatrix()) {
            body =
                    IntStream.range(0, value.columns())
                            .mapToObj(
                                    i ->
                                            "all(lessThanEqual(abs(a[%1$d] - b[%1$d]), vec%2$d(0.05)))"
                                                    .formatted(i, value.size()))
                            .collect(joining(" && "));
        } else if (value.isFloat()) {
            body =
                    (value.size() == 1 ? "%s <= %s" : "all(lessThanEqual(%s, %s))")
                            .formatted("abs(a - b)", "0.05 * abs(b) + 0.05");
        }
        return "bool isOk(%1$s a, %1$s b) { return %2$s; }\n".formatted(value.type(), body);
    }

    private String comparison() {
        String matches = each(outputs, value -> " && isOk(%1$s, ref_%1$s)".formatted(value.name()));
        return color + " = vec4(vec3(true" + matches + "), 1.0);\n";
    }

    private static String declare(Value value) {
        return value.type() + " " + value.name() + ";\n";
    }

    private static String each(List<Value> values, Function<Value, String> text) {
        return values.stream().map(text).collect(joining());
    }
}
