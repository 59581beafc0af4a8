package inga.maven;

import inga.Diagnostic;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gives each message once, though several targets or includers meet the same fault. */
final class Report {
    private final Log log;
    private final Set<String> warnings = new HashSet<>();
    private final Set<String> errors = new LinkedHashSet<>();

    Report(Log log) {
        this.log = log;
    }

    void add(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (diagnostic.isError()) {
                error(diagnostic.text());
            } else if (warnings.add(diagnostic.text())) {
                log.warn(diagnostic.text());
            }
        }
    }

    void error(String text) {
        errors.add(text);
    }

    void failOnErrors() throws MojoFailureException {
        if (!errors.isEmpty()) {
            throw new MojoFailureException(
                    "The shaders have errors:\n" + String.join("\n", errors) + "\n");
        }
    }
}
