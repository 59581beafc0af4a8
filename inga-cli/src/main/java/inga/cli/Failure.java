package inga.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a command with a message for the user and an exit status. */
final class Failure extends RuntimeException {
    static final int OK = 0;

    /** A fault in the input, or a failed check. */
    static final int INPUT = 1;

    static final int USAGE = 2;
    static final int BUG = 3;

    private static final long serialVersionUID = 1;

    private final int status;

    private Failure(int status, String message) {
        super(message);
        this.status = status;
    }

    static Failure usage(String message) {
        return new Failure(USAGE, message);
    }

    static Failure input(String message) {
        return new Failure(INPUT, message);
    }

    /** For a name, a count or a size that the API has refused. */
    static Failure input(IllegalArgumentException refusal) {
        return input(String.valueOf(refusal.getMessage()));
    }

    /** For a file that could not be read or written, as the verb says. */
    static Failure cannot(String verb, Object file, IOException cause) {
        String reason =
                switch (cause) {
                    case NoSuchFileException _ -> "no such file or directory";
                    case AccessDeniedException _ -> "permission denied";
                    case FileSystemException e when e.getReason() != null -> e.getReason();
                    default -> cause.getMessage();
                };
        return input("cannot " + verb + " " + file + ": " + reason);
    }

    int status() {
        return status;
    }
}
