package inga.lang.check;

import inga.lang.tree.Callee;
import inga.lang.tree.Expr;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Picks the overload that fits a call's arguments best. */
final class Overloads {
    private record Match(Callee callee, int[] costs, long total) {}

    private final Context context;
    private final Conversions conversions;

    Overloads(Context context) {
        this.context = context;
        conversions = new Conversions(context);
    }

    /**
     * The best candidates: none if none fits, and more than one if the call is ambiguous. SkSL adds
     * up the costs and takes the first of the cheapest. GLSL wants one that is no worse than any
     * other in any argument.
     */
    List<Callee> best(List<Callee> candidates, List<Expr> arguments) {
        List<Match> matches = new ArrayList<>();
        Match best = null;
        for (Callee candidate : candidates) {
            Match match = match(candidate, arguments);
            if (match != null && match.total == 0) {
                return List.of(candidate);
            }
            if (match != null) {
                matches.add(match);
                best = best == null || match.total < best.total ? match : best;
            }
        }
        if (best == null) {
            return List.of();
        }
        for (Match rival : context.dialect.isSksl() ? List.<Match>of() : matches) {
            if (!rival.callee.takesSameTypes(best.callee) && !beats(best, rival)) {
                return List.of(best.callee, rival.callee);
            }
        }
        return List.of(best.callee);
    }

    private static boolean beats(Match a, Match b) {
        for (int i = 0; i < a.costs.length; i++) {
            if (a.costs[i] > b.costs[i]) {
                return false;
            }
        }
        return a.total < b.total;
    }

    private @Nullable Match match(Callee candidate, List<Expr> arguments) {
        if (candidate.parameters().size() != arguments.size()) {
            return null;
        }
        int[] costs = new int[arguments.size()];
        long total = 0;
        for (int i = 0; i < costs.length; i++) {
            costs[i] = cost(arguments.get(i), candidate.parameters().get(i));
            if (costs[i] == Conversions.IMPOSSIBLE) {
                return null;
            }
            total += costs[i];
        }
        return new Match(candidate, costs, total);
    }

    int cost(Expr argument, Callee.Parameter parameter) {
        Callee.Mode mode = parameter.mode();
        if (mode == Callee.Mode.OUT && !context.dialect.isSksl()) {
            return conversions.cost(parameter.type(), false, argument.type);
        }
        if (mode.copiesOut() || mode.isReference()) {
            // SkSL's literals come this far so as to be told that they cannot be assigned to.
            boolean same = argument.type.equals(parameter.type()) || argument.untyped;
            return same ? 0 : Conversions.IMPOSSIBLE;
        }
        return conversions.cost(argument, parameter.type());
    }
}
