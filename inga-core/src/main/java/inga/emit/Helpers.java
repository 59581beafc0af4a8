package inga.emit;

import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Small functions that stand in for what a target lacks. Each is written once, on first use. */
final class Helpers {
    private final Output out;
    private final Types types;
    private final Map<String, String> known = new HashMap<>();

    Helpers(Output out, Types types) {
        this.out = out;
        this.types = types;
    }

    /**
     * A function of scalars, applied to each component if the result is a vector.
     *
     * @param body the statements, with the parameters called a, b and c
     */
    String componentWise(String name, Type result, List<Type> parameters, String body) {
        if (result instanceof ScalarType) {
            return function(name, result, parameters, body);
        }
        List<Type> scalars = new ArrayList<>();
        for (Type parameter : parameters) {
            scalars.add(parameter.scalar());
        }
        String scalar = function(name, result.scalar(), scalars, body);
        List<Code> parts = new ArrayList<>();
        for (int i = 0; i < result.length(); i++) {
            List<Code> arguments = new ArrayList<>();
            for (int k = 0; k < parameters.size(); k++) {
                arguments.add(Code.of(parameter(k) + types.selector(result, i)));
            }
            parts.add(Code.call(scalar, arguments));
        }
        return returning(name, result, parameters, Code.call(types.name(result), parts));
    }

    /** What {@code transpose} or {@code outerProduct} gives, written out. */
    String matrix(boolean transpose, MatrixType result, List<Type> parameters) {
        List<Code> parts = new ArrayList<>();
        for (int column = 0; column < result.columns(); column++) {
            for (int row = 0; row < result.rows(); row++) {
                String at = "[" + column + "]";
                parts.add(Code.of("a[" + row + "]" + (transpose ? at : " * b" + at)));
            }
        }
        String name = transpose ? "transpose" : "outerProduct";
        return returning(name, result, parameters, Code.call(types.name(result), parts));
    }

    String determinant(Type matrix) {
        Code value = minor(indices(matrix, -1), indices(matrix, -1));
        return returning("determinant", matrix.scalar(), List.of(matrix), value);
    }

    /** The adjugate over the determinant. */
    String inverse(Type matrix) {
        List<Code> parts = new ArrayList<>();
        for (int column = 0; column < matrix.length(); column++) {
            for (int row = 0; row < matrix.length(); row++) {
                Code minor = minor(indices(matrix, row), indices(matrix, column));
                parts.add((row + column) % 2 == 0 ? minor : minor.prefix("-"));
            }
        }
        Code divisor = Code.call(determinant(matrix), Code.of("a"));
        Code value = Code.call(types.name(matrix), parts).infix("/", divisor);
        return returning("inverse", matrix, List.of(matrix), value);
    }

    private static List<Integer> indices(Type matrix, int except) {
        List<Integer> indices = new ArrayList<>(List.of(0, 1, 2, 3).subList(0, matrix.length()));
        indices.remove(Integer.valueOf(except));
        return indices;
    }

    /** The determinant of some columns and rows of the parameter, by Laplace's expansion. */
    private static Code minor(List<Integer> columns, List<Integer> rows) {
        Code sum = Code.of("");
        for (int i = 0; i < rows.size(); i++) {
            Code term = Code.of("a[" + columns.getFirst() + "][" + rows.get(i) + "]");
            if (rows.size() > 1) {
                List<Integer> others = new ArrayList<>(rows);
                others.remove(/* index */ i);
                term = term.infix("*", minor(columns.subList(1, columns.size()), others));
            }
            sum = i == 0 ? term : sum.infix(i % 2 == 0 ? "+" : "-", term);
        }
        return sum;
    }

    private String returning(String name, Type result, List<Type> parameters, Code value) {
        return function(name, result, parameters, "return " + value + ";");
    }

    String function(String wanted, Type result, List<Type> parameters, String body) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < parameters.size(); i++) {
            list.add(types.declare(parameters.get(i), parameter(i)));
        }
        String rest = list + " {\n    " + body.replace("; ", ";\n    ") + "\n}\n\n";
        String name = known.get(rest);
        if (name == null) {
            name = out.names.global(wanted + "_" + types.name(parameters.getLast()));
            out.helpers.append(types.name(result) + " " + name + rest);
            known.put(rest, name);
        }
        return name;
    }

    private static String parameter(int index) {
        return "abc".substring(index, index + 1);
    }
}
