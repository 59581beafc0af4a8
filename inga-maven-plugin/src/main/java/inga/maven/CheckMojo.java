package inga.maven;

import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

import java.io.IOException;

/** Reports the errors and warnings of shaders, and writes nothing. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.PROCESS_SOURCES, threadSafe = true)
public final class CheckMojo extends ShaderMojo {
    @Override
    void run(Sources sources) throws IOException, MojoFailureException {
        Report report = new Report(getLog());
        sources.check(report);
        report.failOnErrors();
    }
}
