package inga.lang.check;

import inga.lang.tree.Expr;
import inga.lang.tree.Stmt;

import java.util.List;

/**
 * Finds whether a body always returns, as generously as Skia does: every loop is taken to run, and
 * a branch on a constant to go one way.
 */
final class Flow {
    /** The first way out of a statement that is seen: bits for returning, breaking, continuing. */
    private static final int FALLS_THROUGH = 0;

    private static final int RETURNS = 1;
    private static final int MAY_BREAK = 2;
    private static final int MAY_CONTINUE = 4;

    private Flow() {}

    static boolean alwaysReturns(Stmt body) {
        return exit(body) == RETURNS;
    }

    private static int exit(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            for (Stmt inner : block.statements()) {
                int exit = exit(inner);
                if (exit != FALLS_THROUGH) {
                    return exit;
                }
            }
        } else if (statement instanceof Stmt.If branch) {
            if (branch.condition() instanceof Expr.Literal known) {
                return exit(known.value.isZero() ? branch.no() : branch.yes());
            }
            int yes = exit(branch.yes());
            int no = exit(branch.no());
            return (yes & no & RETURNS) | ((yes | no) & ~RETURNS);
        } else if (statement instanceof Stmt.Loop loop) {
            return exit(loop.body()) & RETURNS;
        } else if (statement instanceof Stmt.Switch choice) {
            return exit(choice);
        } else if (statement instanceof Stmt.Jump jump) {
            return jump.kind() == Stmt.Jump.Kind.CONTINUE ? MAY_CONTINUE : MAY_BREAK;
        }
        return statement instanceof Stmt.Return ? RETURNS : FALLS_THROUGH;
    }

    private static int exit(Stmt.Switch choice) {
        List<Stmt.Case> cases = choice.cases();
        boolean known = choice.selector() instanceof Expr.Literal;
        boolean covered = false;
        int last = FALLS_THROUGH;
        for (Stmt.Case each : cases) {
            covered |=
                    each.isDefault()
                            || (choice.selector() instanceof Expr.Literal value
                                    && each.labels().contains(value.value));
            if (known && !covered) {
                continue;
            }
            last = exit(each.body());
            if (last > RETURNS || (known && last == RETURNS)) {
                return last & ~MAY_BREAK;
            }
        }
        return covered ? last : FALLS_THROUGH;
    }
}
