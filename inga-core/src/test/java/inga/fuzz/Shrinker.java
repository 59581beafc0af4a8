package inga.fuzz;

import java.util.BitSet;
import java.util.function.Predicate;

/** Makes a failing program small. */
final class Shrinker {
    private Shrinker() {}

    /**
     * Leaves out ever shorter runs of statements for as long as the fault stays, and gives them.
     */
    static BitSet omit(int statements, Predicate<BitSet> failsWithout) {
        BitSet omitted = new BitSet();
        for (int run = statements; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
            for (int end = statements; end > 0; end -= run) {
                BitSet tried = (BitSet) omitted.clone();
                tried.set(Math.max(end - run, 0), end);
                if (!tried.equals(omitted) && failsWithout.test(tried)) {
                    omitted = tried;
                }
            }
        }
        return omitted;
    }
}
