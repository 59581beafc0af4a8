package inga.maven;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

import java.io.File;
import java.io.IOException;
import java.util.List;

/** Compiles the shaders that have changed. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class CompileMojo extends ShaderMojo {
    /** The folder of the outputs. */
    @Parameter(defaultValue = "${project.build.outputDirectory}/shaders")
    File outputDirectory;

    /** What each shader is compiled to. */
    @Parameter List<String> targets = List.of("spirv");

    /** The version of Vulkan that SPIR-V is for. */
    @Parameter(property = "inga.targetEnvironment")
    String targetEnvironment = "vulkan1.0";

    /** Whether to optimize. */
    @Parameter(property = "inga.optimize")
    boolean optimize = true;

    /** Whether SPIR-V gives the source line of each instruction. */
    @Parameter(property = "inga.debug")
    boolean debug;

    /** What this execution wrote last time. */
    @Parameter(
            defaultValue =
                    "${project.build.directory}/inga/${mojoExecution.executionId}.properties",
            readonly = true)
    File ledgerFile;

    @Override
    void run(Sources sources) throws IOException, MojoFailureException {
        new Build(this, sources).run();
    }
}
