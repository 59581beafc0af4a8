package inga.emit;

import java.util.List;
import java.util.StringJoiner;

/** The text of an expression, and how tightly its outermost operator binds. */
record Code(String text, int precedence) {
    private static final int CHOICE = 0;
    private static final int PREFIX = 11;
    private static final int PRIMARY = 12;

    static Code of(String primary) {
        return new Code(primary, primary.startsWith("-") ? PREFIX : PRIMARY);
    }

    static Code call(String function, Code... arguments) {
        return call(function, List.of(arguments));
    }

    static Code call(String function, List<Code> arguments) {
        StringJoiner text = new StringJoiner(", ", function + "(", ")");
        for (Code argument : arguments) {
            text.add(argument.text);
        }
        return of(text.toString());
    }

    Code prefix(String operator) {
        return new Code(operator + within(PRIMARY), PREFIX);
    }

    Code suffix(String selector) {
        return new Code(within(PRIMARY) + selector, PRIMARY);
    }

    Code infix(String operator, Code right) {
        int level =
                switch (operator) {
                    case "*", "/", "%" -> 10;
                    case "+", "-" -> 9;
                    case "<<", ">>" -> 8;
                    case "<", "<=", ">", ">=" -> 7;
                    case "==", "!=" -> 6;
                    case "&" -> 5;
                    case "^" -> 4;
                    case "|" -> 3;
                    case "&&" -> 2;
                    case "||" -> 1;
                    default -> throw new IllegalArgumentException(operator);
                };
        return new Code(within(level) + " " + operator + " " + right.within(level + 1), level);
    }

    Code choose(Code yes, Code no) {
        return new Code(within(CHOICE + 1) + " ? " + yes.within(CHOICE + 1) + " : " + no, CHOICE);
    }

    private String within(int level) {
        return precedence < level ? "(" + text + ")" : text;
    }

    @Override
    public String toString() {
        return text;
    }
}
