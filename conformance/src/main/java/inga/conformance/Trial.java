package inga.conformance;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;

/**
 * One scored test.
 *
 * @param source all the text that it gives to Inga
 */
record Trial(String name, String source, Check check) {
    interface Check {
        /** Runs the test, and returns why it failed, or null if it passed. */
        @Nullable String failure() throws IOException;
    }

    /** The tests in the files of one suite. */
    interface Suite {
        List<Trial> trials(Listed listed) throws IOException;
    }
}
