package inga.conformance;

import inga.Options;
import inga.testing.AmberScript;
import inga.testing.AmberScript.Outcome;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Amber scripts, each of which passes or, if its name says so, runs and misses an expectation. */
record AmberSuite(Options options, @Nullable Recompiler recompiler) implements Trial.Suite {
    @Override
    public List<Trial> trials(Listed listed) throws IOException {
        if (recompiler != null && !Recompiler.appliesTo(listed.text())) {
            return List.of();
        }
        return List.of(new Trial(listed.name(), listed.text(), () -> failure(listed)));
    }

    private AmberScript.Result run(Listed listed) throws IOException {
        if (recompiler == null) {
            return AmberScript.run(listed.file(), options);
        }
        Path rewritten = Files.createTempFile("inga", ".amber");
        try {
            return AmberScript.run(
                    Files.writeString(rewritten, recompiler.rewrite(listed.text())), options);
        } finally {
            Files.delete(rewritten);
        }
    }

    private @Nullable String failure(Listed listed) throws IOException {
        AmberScript.Result result = run(listed);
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
