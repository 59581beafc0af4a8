package inga.conformance;

import inga.Options;
import inga.testing.AmberScript;
import inga.testing.AmberScript.Outcome;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;

/** Amber scripts, each of which passes or, if its name says so, runs and misses an expectation. */
record AmberSuite(Options options) implements Trial.Suite {
    @Override
    public List<Trial> trials(Listed listed) throws IOException {
        return List.of(new Trial(listed.name(), listed.text(), () -> failure(listed)));
    }

    private @Nullable String failure(Listed listed) throws IOException {
        AmberScript.Result result = AmberScript.run(listed.file(), options);
        Outcome wanted =
                listed.name().endsWith(".expect_fail.amber") ? Outcome.FAILED : Outcome.PASSED;
        if (result.outcome() == wanted) {
            return null;
        }
        return result.outcome() == Outcome.PASSED
                ? "every expectation holds, and one must not"
                : result.report();
    }
}
