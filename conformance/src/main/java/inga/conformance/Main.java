package inga.conformance;

import inga.Backend;
import inga.Options;
import inga.ShaderException;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** {@code scripts/conformance}. */
@Command(
        name = "scripts/conformance",
        description = "Runs the tests that DIR/list.tsv lists.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    enum Via {
        SPIRV,
        GLSL
    }

    enum SuiteName {
        SKSL,
        AMBER,
        DEQP
    }

    @Parameters(index = "0", paramLabel = "sksl|amber|deqp")
    SuiteName suite = SuiteName.SKSL;

    @Parameters(index = "1", paramLabel = "DIR")
    Path folder = Path.of("");

    @Option(names = "--backend", paramLabel = "B", description = "One of ${COMPLETION-CANDIDATES}.")
    Backend backend = Backend.AUTO;

    @Option(names = "--each-backend", description = "Run on every back end that this CPU has.")
    boolean eachBackend;

    @Option(names = "--compile-only", description = "For deqp: judge only whether shaders compile.")
    boolean compileOnly;

    @Option(
            names = "--glslc",
            paramLabel = "LEVEL",
            description =
                    "For amber: run the GLSL compute tests as glslc compiles them, with -O0 or -O.")
    @Nullable String glslc;

    @Option(
            names = "--via",
            paramLabel = "spirv|glsl",
            description =
                    "For amber: run the GLSL compute tests from the SPIR-V that Inga writes."
                            + " For sksl: draw the effects from the GLSL that it writes.")
    @Nullable Via via;

    @Option(
            names = "--filter",
            paramLabel = "REGEX",
            description = "Run the tests whose names hold a match.")
    Pattern filter = Pattern.compile("");

    @Option(names = "--print-source", description = "Show the source of each test that is run.")
    boolean printSource;

    @Option(
            names = "--known-failures",
            paramLabel = "FILE",
            description = "Succeed if just these fail.")
    @Nullable Path knownFailures;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final PrintWriter out;

    private Main(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, System.out.charset()), arguments));
    }

    static int run(PrintWriter out, String... arguments) {
        return new CommandLine(new Main(out))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(out)
                .execute(arguments);
    }

    @Override
    public Integer call() {
        try {
            backend.checkAvailable();
        } catch (IllegalArgumentException e) {
            throw usage(String.valueOf(e.getMessage()));
        }
        if (compileOnly && suite != SuiteName.DEQP) {
            throw usage("--compile-only is for deqp");
        }
        if (via == Via.GLSL && suite != SuiteName.SKSL) {
            throw usage("--via glsl is for sksl");
        }
        if (via == Via.SPIRV && (suite != SuiteName.AMBER || glslc != null)) {
            throw usage("--via spirv is for amber, without --glslc");
        }
        if (glslc != null && suite != SuiteName.AMBER) {
            throw usage("--glslc is for amber");
        }
        List<Backend> available =
                Arrays.stream(Backend.values())
                        .filter(each -> each != Backend.AUTO && each.isAvailable())
                        .toList();
        boolean asExpected = true;
        try {
            for (Backend each : eachBackend ? available : List.of(backend)) {
                if (eachBackend) {
                    out.println(folder + " on " + each);
                }
                asExpected &=
                        score(trials(Options.DEFAULT.withBackend(each).withTimeLimit(TIME_LIMIT)));
            }
        } catch (IOException e) {
            throw usage("cannot read the suite: " + e);
        }
        return asExpected ? 0 : 1;
    }

    private ParameterException usage(String message) {
        return new ParameterException(new CommandLine(this), message);
    }

    private @Nullable Recompiler recompiler(Options options) {
        if (glslc != null) {
            return new Glslc(glslc);
        }
        return via == null ? null : new OwnSpirv(options);
    }

    private List<Trial> trials(Options options) throws IOException {
        Trial.Suite reader =
                switch (suite) {
                    case SKSL -> new SkslSuite(options, via == Via.GLSL);
                    case AMBER -> new AmberSuite(options, recompiler(options));
                    case DEQP -> new DeqpSuite(options, compileOnly);
                };
        List<Trial> trials = new ArrayList<>();
        for (Listed listed : Listed.all(folder)) {
            trials.addAll(reader.trials(listed));
        }
        trials.removeIf(trial -> !filter.matcher(trial.name()).find());
        if (trials.isEmpty()) {
            throw usage("there is no such test");
        }
        return trials;
    }

    /** Runs the tests, and returns whether just the known failures failed. */
    private boolean score(List<Trial> trials) throws IOException {
        Set<String> known = knownFailures == null ? Set.of() : KnownFailures.read(knownFailures);
        Set<String> stale = new LinkedHashSet<>(known);
        stale.removeIf(name -> !filter.matcher(name).find());
        if (glslc != null || via != null) {
            stale.retainAll(trials.stream().map(Trial::name).toList());
        }
        int failed = 0;
        int surprises = 0;
        for (Trial trial : trials) {
            if (printSource) {
                out.println("== " + trial.name() + "\n" + trial.source());
            }
            String failure = failure(trial);
            if (failure != null) {
                failed++;
                stale.remove(trial.name());
                if (!known.contains(trial.name())) {
                    surprises++;
                    out.println(
                            "FAIL "
                                    + trial.name()
                                    + ": "
                                    + failure.strip().replace("\n", "\n    "));
                }
            }
        }
        for (String name : stale) {
            out.println("STALE " + name + ": it does not fail; take it out of " + knownFailures);
        }
        if (failed > surprises) {
            out.println(
                    (failed - surprises)
                            + " of the failures are known, and listed in "
                            + knownFailures);
        }
        out.println((trials.size() - failed) + " passed, " + failed + " failed");
        return surprises == 0 && stale.isEmpty();
    }

    private static @Nullable String failure(Trial trial) throws IOException {
        try {
            return trial.check().failure();
        } catch (ShaderException e) {
            return e.getMessage();
        } catch (RuntimeException | AssertionError | StackOverflowError bug) {
            StringBuilder text = new StringBuilder("internal error: " + bug);
            Arrays.stream(bug.getStackTrace())
                    .limit(5)
                    .forEach(frame -> text.append("\nat " + frame));
            return text.toString();
        }
    }
}
