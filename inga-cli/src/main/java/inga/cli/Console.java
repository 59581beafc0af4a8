package inga.cli;

import inga.Backend;
import inga.Diagnostic;
import inga.Options;

import java.io.PrintStream;
import java.util.List;

/** Where a command writes its results, and its messages. */
record Console(PrintStream out, PrintStream err) {
    /** Shows diagnostics, and gives the exit status that they call for. */
    int report(List<Diagnostic> diagnostics) {
        int status = Failure.OK;
        for (Diagnostic diagnostic : diagnostics) {
            err.println(diagnostic.text());
            status = diagnostic.isError() ? Failure.INPUT : status;
        }
        return status;
    }

    int report(Failure failure) {
        err.println("inga: error: " + failure.getMessage());
        return failure.status();
    }

    /** Fails if the back end is not available, and says so if the best one is slow. */
    void checkBackend(Options options) {
        Backend backend = options.backend();
        try {
            backend.checkAvailable();
        } catch (IllegalArgumentException e) {
            throw Failure.input(e);
        }
        if (backend == Backend.AUTO && Backend.best() == Backend.INTERPRETER) {
            err.println("inga: note: using the slow interpreter, as " + Backend.limit());
        }
    }
}
