package inga.cli;

import inga.ShaderException;

import java.nio.file.Path;
import java.util.List;

/** Does something with each of several files. One that is at fault does not stop the rest. */
abstract class EachFile {
    /** Gives an exit status, or throws as a {@link Command} does. */
    abstract int process(Path file);

    /** Gives the worst status. */
    final int run(List<Path> files, Console console) {
        int worst = Failure.OK;
        for (Path file : files) {
            int status;
            try {
                status = process(file);
            } catch (ShaderException e) {
                status = console.report(e.diagnostics());
            } catch (Failure failure) {
                if (failure.status() != Failure.INPUT) {
                    throw failure;
                }
                status = console.report(failure);
            }
            worst = Math.max(worst, status);
        }
        return worst;
    }
}
