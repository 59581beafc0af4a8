package inga.maven;

import inga.ShaderException;
import inga.ShaderSource;
import inga.Spirv;

import org.apache.maven.plugin.MojoFailureException;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One run of the goal {@code compile}. */
final class Build {
    private final CompileMojo goal;
    private final Sources sources;
    private final List<Target> targets = new ArrayList<>();
    private final Spirv.Environment environment;
    private final Report report;
    private final Ledger ledger;
    private int written;
    private int kept;

    Build(CompileMojo goal, Sources sources) throws IOException, MojoFailureException {
        this.goal = goal;
        this.sources = sources;
        for (String name : goal.targets) {
            targets.add(choice("target", name, Target.values()));
        }
        environment =
                choice("targetEnvironment", goal.targetEnvironment, Spirv.Environment.values());
        report = new Report(goal.getLog());
        List<Object> settings =
                List.of(compilerStamp(), sources.defines, environment, goal.optimize, goal.debug);
        ledger = new Ledger(goal.ledgerFile.toPath(), settings.toString());
    }

    void run() throws IOException, MojoFailureException {
        for (Path file : sources.files()) {
            ShaderSource source = Sources.read(file, report);
            if (source != null) {
                for (Target target : targets) {
                    String name = sources.root.relativize(file) + "." + target.extension;
                    update(source, target, goal.outputDirectory.toPath().resolve(name));
                }
            }
        }
        int removed = ledger.finish();
        goal.getLog()
                .info(
                        "Shader outputs: %d written, %d up to date, %d removed"
                                .formatted(written, kept, removed));
        report.failOnErrors();
    }

    private void update(ShaderSource source, Target target, Path output) throws IOException {
        if (ledger.keepIfFresh(output, source, sources.includes())) {
            kept++;
            return;
        }
        Inputs inputs = new Inputs(source, sources.includes());
        try {
            Target.Output compiled =
                    target.compile(
                            source,
                            sources.options().withIncludes(inputs).withOptimization(goal.optimize),
                            environment,
                            goal.debug);
            report.add(compiled.warnings());
            Files.createDirectories(output.getParent());
            Files.write(output, compiled.bytes());
            ledger.add(output, inputs);
            written++;
        } catch (ShaderException e) {
            report.add(e.diagnostics());
        }
    }

    /** Tells one compiler from another, even two snapshots of one version. */
    private static String compilerStamp() throws IOException {
        URL code = Spirv.class.getProtectionDomain().getCodeSource().getLocation();
        return code + " " + code.openConnection().getLastModified();
    }

    private static <T> T choice(String parameter, String name, T[] choices)
            throws MojoFailureException {
        for (T choice : choices) {
            if (choice.toString().equals(name)) {
                return choice;
            }
        }
        throw new MojoFailureException(
                "The %s '%s' is none of %s".formatted(parameter, name, Arrays.toString(choices)));
    }
}
