package inga.conformance.deqp;

import java.util.List;

/**
 * An entry of a case's {@code values} block.
 *
 * @param type its GLSL type
 * @param rows the components of each row, as written
 */
public record Value(Role role, String type, String name, List<List<String>> rows) {
    /** How the value reaches or leaves the shaders. */
    public enum Role {
        INPUT,
        OUTPUT,
        UNIFORM
    }

    boolean isMatrix() {
        return type.startsWith("mat");
    }

    boolean isFloat() {
        return isMatrix() || type.equals("float") || type.startsWith("vec");
    }

    boolean isBool() {
        return type.startsWith("b");
    }

    boolean isSigned() {
        return type.startsWith("i");
    }

    /** The columns of a matrix; 1 for any other type. */
    int columns() {
        return isMatrix() ? type.charAt("mat".length()) - '0' : 1;
    }

    /** The components of a vector or of a matrix's column; 1 for a scalar. */
    int size() {
        char last = type.charAt(type.length() - 1);
        return Character.isDigit(last) ? last - '0' : 1;
    }

    /** The type of the same size whose scalar and vector have these names. */
    String like(String scalar, String vector) {
        return size() == 1 ? scalar : vector + size();
    }
}
