package inga.opt;

import inga.ir.Op;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the text of {@link Rules}. A mistake there is a bug, which a test finds. */
final class RuleParser {
    /** Not {@code Op.valueOf}, whose reflection is slow in a cold JVM. */
    private static final Map<String, Op> OPS = new HashMap<>();

    static {
        for (Op op : Op.values()) {
            OPS.put(op.name(), op);
        }
    }

    private final String text;
    private int at;

    /** A bit for each variable that has appeared. */
    private int seen;

    private int orders = 1;

    private RuleParser(String text) {
        this.text = text;
    }

    /** Reads a rule from each line. */
    static List<Rule> parse(String lines) {
        List<Rule> rules = new ArrayList<>();
        for (int start = 0; start < lines.length(); ) {
            int end = lines.indexOf('\n', start);
            rules.add(new RuleParser(lines.substring(start, end)).rule());
            start = end + 1;
        }
        return rules;
    }

    private Rule rule() {
        Term.Call pattern = (Term.Call) term();
        int patternOrders = orders;
        expect(" -> ");
        Term replacement = term();
        List<Rule.Condition> conditions = new ArrayList<>();
        while (accept(" if ") || accept(" and ")) {
            Rule.Test test = constant(Rule.Test.values());
            expect(" ");
            conditions.add(new Rule.Condition(test, term()));
        }
        Rule.Assumption assumption =
                accept(" assuming ") ? constant(Rule.Assumption.values()) : Rule.Assumption.NOTHING;
        if (at < text.length()) {
            throw fault();
        }
        long needs = 0;
        for (Term operand : pattern.operands()) {
            needs |=
                    operand instanceof Term.Call call
                            ? Rule.feature(call.op())
                            : isConstant(operand) ? Rule.CONSTANT : 0;
        }
        return new Rule(text, pattern, replacement, conditions, assumption, patternOrders, needs);
    }

    private Term term() {
        boolean constant = accept("#");
        String word = word();
        if (word.charAt(0) <= '9') {
            return new Term.Literal(number(word), false);
        }
        if (word.length() == 1) {
            int index = word.charAt(0) - 'A';
            boolean first = (seen & 1 << index) == 0;
            seen |= 1 << index;
            return new Term.Variable(index, constant, first);
        }
        Op op = OPS.get(word);
        return op == null ? new Term.Literal(word.equals("TRUE") ? 1 : 0, true) : call(op);
    }

    /** Not {@code Double.parseDouble}, which is slow to load. */
    private double number(String whole) {
        double size = Math.abs(Integer.parseInt(whole));
        if (accept(".")) {
            String fraction = word();
            size += Integer.parseInt(fraction) / Math.pow(10, fraction.length());
        }
        return whole.startsWith("-") ? -size : size;
    }

    private Term call(Op op) {
        int bits = accept(".") ? Integer.parseInt(word()) : 0;
        expect("(");
        List<Term> operands = new ArrayList<>();
        do {
            operands.add(term());
        } while (accept(", "));
        expect(")");
        // The builder has put a constant second already.
        int swap = op.commutes() && !isConstant(operands.get(1)) ? orders : 0;
        orders += swap;
        return new Term.Call(op, bits, operands, swap);
    }

    private static boolean isConstant(Term term) {
        return term instanceof Term.Literal
                || (term instanceof Term.Variable variable && variable.constant());
    }

    private <T extends Enum<T>> T constant(T[] constants) {
        String word = word();
        for (T constant : constants) {
            if (constant.name().equals(word)) {
                return constant;
            }
        }
        throw fault();
    }

    /** The next word or number, in capitals. */
    private String word() {
        int start = at;
        while (at < text.length() && " ,.()".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).toUpperCase(Locale.ROOT);
    }

    private boolean accept(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private void expect(String expected) {
        if (!accept(expected)) {
            throw fault();
        }
    }

    private IllegalStateException fault() {
        return new IllegalStateException("bad rule at column " + (at + 1) + ": " + text);
    }
}
