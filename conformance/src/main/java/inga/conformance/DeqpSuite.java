package inga.conformance;

import inga.Diagnostic;
import inga.Options;
import inga.ShaderSource;
import inga.Shaders;
import inga.Stage;
import inga.conformance.deqp.CaseSources;
import inga.conformance.deqp.ShaderCase;
import inga.conformance.deqp.ShaderCase.Expectation;
import inga.conformance.deqp.TestFile;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * dEQP's shader library, as far as compiling each stage can judge it.
 *
 * @param compileOnly whether a case that should go on to link or draw passes once it compiles
 */
record DeqpSuite(Options options, boolean compileOnly) implements Trial.Suite {
    @Override
    public List<Trial> trials(Listed listed) throws IOException {
        try {
            return trials(listed, TestFile.parse(listed.text()));
        } catch (IllegalArgumentException e) {
            return List.of(new Trial(listed.name(), "", () -> "cannot read it: " + e.getMessage()));
        }
    }

    private List<Trial> trials(Listed listed, List<ShaderCase> cases) {
        return cases.stream()
                // Whether such a case compiles says nothing.
                .filter(
                        test ->
                                !compileOnly
                                        || test.expectation() != Expectation.COMPILE_OR_LINK_FAIL)
                .map(test -> trial(listed, test))
                .toList();
    }

    private Trial trial(Listed listed, ShaderCase test) {
        CaseSources sources = new CaseSources(test, listed.name().startsWith("vulkan"));
        String vertex = sources.vertex();
        String fragment = sources.fragment();
        return new Trial(
                listed.name() + ":" + test.name(),
                "// vertex\n" + vertex + "// fragment\n" + fragment,
                () ->
                        judge(
                                test,
                                firstError(vertex, Stage.VERTEX),
                                firstError(fragment, Stage.FRAGMENT)));
    }

    private @Nullable String firstError(String text, Stage stage) {
        return Shaders.checkUnit(ShaderSource.of(stage.toString(), text, stage), options).stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::text)
                .findFirst()
                .orElse(null);
    }

    private @Nullable String judge(
            ShaderCase test, @Nullable String vertexError, @Nullable String fragmentError) {
        String partnerError =
                test.vertex() == null
                        ? vertexError
                        : test.fragment() == null ? fragmentError : null;
        if (partnerError != null) {
            return "the generated stage is refused: " + partnerError;
        }
        Expectation expectation = test.expectation();
        if (vertexError != null || fragmentError != null) {
            boolean wanted =
                    expectation == Expectation.COMPILE_FAIL
                            || expectation == Expectation.COMPILE_OR_LINK_FAIL;
            return wanted ? null : Objects.requireNonNullElse(vertexError, fragmentError);
        }
        if (expectation == Expectation.COMPILE_FAIL) {
            return "it compiles, and must not";
        }
        return compileOnly ? null : "linking and drawing are not supported";
    }
}
