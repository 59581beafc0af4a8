package inga.maven;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What the goals share. A goal names no class of the compiler, which an older Java cannot load. */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public abstract class ShaderMojo extends AbstractMojo {
    private static final int REQUIRED_JAVA = 25;

    /** The folder of the shaders. */
    @Parameter(defaultValue = "${project.basedir}/src/main/shaders")
    File sourceDirectory;

    /** Globs of the files in that folder that are left out. */
    @Parameter List<String> excludes = List.of();

    /** Where included files are looked for, after the source folder. */
    @Parameter List<File> includeDirectories = List.of();

    /** GLSL macros. One with no body is 1. */
    @Parameter Map<String, @Nullable String> defines = Map.of();

    /** Whether to do nothing. */
    @Parameter(property = "inga.skip", defaultValue = "false")
    boolean skip;

    abstract void run(Sources sources) throws IOException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Shaders are skipped");
            return;
        }
        requireJava(Runtime.version().feature());
        try {
            run(new Sources(this));
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot build the shaders: " + e, e);
        }
    }

    static void requireJava(int running) throws MojoFailureException {
        if (running < REQUIRED_JAVA) {
            throw new MojoFailureException(
                    ("Inga needs Java %d or newer, but Maven is running on Java %d. Set JAVA_HOME"
                                    + " to a newer JDK; a toolchain is not enough.")
                            .formatted(REQUIRED_JAVA, running));
        }
    }
}
