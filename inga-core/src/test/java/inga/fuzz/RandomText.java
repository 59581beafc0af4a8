package inga.fuzz;

import static org.junit.jupiter.api.Assertions.fail;

import inga.ShaderSource;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The control flow of a random source text, which always ends. It is written from forms, in which a
 * capital stands for an expression of some type. Statements are numbered, and any can be left out
 * without changing the others.
 */
abstract class RandomText {
    private static final int MAX_DEPTH = 4;

    final Choices choices;
    final StringBuilder text = new StringBuilder();

    /** The counters of the loops around the cursor, and how many switches are around it. */
    final List<String> counters = new ArrayList<>();

    int switches;

    private final BitSet omitted;
    private int statements;
    private int budget;

    RandomText(long seed, BitSet omitted) {
        this.omitted = omitted;
        choices = new Choices(seed);
    }

    /** Fails with the smallest text found, if a check throws for the text of a seed. */
    static void check(
            long seed, Function<BitSet, RandomText> without, Consumer<ShaderSource> check) {
        RandomText whole = without.apply(new BitSet());
        if (fault(whole, check) != null) {
            RandomText smallest =
                    without.apply(
                            Shrinker.omit(
                                    whole.statements,
                                    omitted -> fault(without.apply(omitted), check) != null));
            fail("seed " + seed + ":\n" + smallest.text, fault(smallest, check));
        }
    }

    private static @Nullable Throwable fault(RandomText program, Consumer<ShaderSource> check) {
        try {
            check.accept(program.source());
            return null;
        } catch (RuntimeException | AssertionError thrown) {
            return thrown;
        }
    }

    abstract ShaderSource source();

    /** The form of a statement that holds no other, without its semicolon. */
    abstract String simpleStatement();

    /** The form of a statement that leaves. */
    abstract String jump(int depth);

    abstract String expression(char type, int depth);

    final void someStatements() {
        for (budget = 4 + choices.below(20); budget > 0; ) {
            statement(0);
        }
    }

    private void statement(int depth) {
        budget--;
        omittable(
                () -> {
                    switch (choices.below(depth < MAX_DEPTH ? 16 : 10)) {
                        case 0, 1 -> line("if (B) " + jump(depth) + ";");
                        case 10, 11 -> block("if (B)", depth, "");
                        case 12 -> {
                            block("if (B)", depth, "");
                            block(choices.oneIn(2) ? "else" : "else if (B || B)", depth, "");
                        }
                        case 13, 14 -> loop(depth);
                        case 15 -> cases(depth);
                        default -> line(simpleStatement() + ";");
                    }
                });
    }

    static List<String> forms(String list) {
        return List.of(list.split("[|\n]", -1));
    }

    final void omittable(Runnable statement) {
        int start = text.length();
        boolean omit = omitted.get(statements++);
        statement.run();
        if (omit) {
            text.setLength(start);
        }
    }

    private void loop(int depth) {
        String counter = "k" + depth;
        String bound = choices.among(List.of("3", "1", "5", "(i0 & 3)", "(count & 3)"));
        List<String> form =
                choices.among(
                        List.of(
                                List.of("for (int # = 0; # < @; #++)", ""),
                                List.of("for (int # = 0; # < 4 && B; #++)", ""),
                                List.of("for (int # = @; # > 0; # >>= 1)", ""),
                                List.of("{ int # = 0; while (#++ < @)", "}"),
                                List.of("{ int # = 0; do", "while (++# < @); }")));
        String head = form.getFirst().replace("#", counter).replace("@", bound);
        line(head + " {");
        counters.add(counter);
        body(depth);
        counters.removeLast();
        line("} " + form.getLast().replace("#", counter).replace("@", bound));
    }

    private void cases(int depth) {
        line("switch (I & 3) {");
        switches++;
        for (String label : List.of("case 0:", "case 2:", "default:")) {
            block(label, depth, choices.oneIn(3) ? "" : "break;");
        }
        switches--;
        line("}");
    }

    private void block(String head, int depth, String tail) {
        line(head + " {");
        body(depth);
        line("} " + tail);
    }

    private void body(int depth) {
        for (int i = 1 + choices.below(4); i > 0; i--) {
            statement(budget > 0 ? depth + 1 : MAX_DEPTH);
        }
    }

    final void line(String form) {
        text.append(expand(form, choices.below(4))).append('\n');
    }

    /** Replaces each capital that stands alone. */
    final String expand(String form, int depth) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < form.length(); i++) {
            char c = form.charAt(i);
            boolean alone =
                    Character.isUpperCase(c) && (i == 0 || !Character.isLetter(form.charAt(i - 1)));
            out.append(alone ? expression(c, depth) : c);
        }
        return out.toString();
    }
}
