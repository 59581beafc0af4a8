package inga;

import static inga.Pictures.assertFails;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An endless loop can be stopped, is named, and leaves the shader fit to run again. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    private static final String BACKENDS = "inga.Pictures#BACKENDS";

    private static Effect endless(Options options) {
        String text =
                """
                uniform float pace;
                void mainImage(out vec4 c, vec2 p) {
                    while (c.r < p.x) c.r += pace;
                }
                """;
        return Pictures.fragment(text, options.withThreads(3)).prepare(PixelFormat.ARGB);
    }

    @ParameterizedTest
    @FieldSource(BACKENDS)
    void byATimeLimit(Backend backend) {
        Effect effect =
                endless(Options.DEFAULT.withBackend(backend).withTimeLimit(Duration.ofMillis(300)));
        ShaderStoppedException stopped =
                assertFails(
                        ShaderStoppedException.class, "time limit", () -> effect.render(128, 128));
        assertFalse(stopped.wasInterrupted());
        assertEquals(3, stopped.diagnostics().getFirst().line());
    }

    @ParameterizedTest
    @FieldSource(BACKENDS)
    void byAnInterrupt(Backend backend) {
        Effect effect = endless(Options.DEFAULT.withBackend(backend));
        CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS)
                .execute(Thread.currentThread()::interrupt);
        ShaderStoppedException stopped =
                assertFails(
                        ShaderStoppedException.class, "interrupted", () -> effect.render(128, 128));
        assertTrue(stopped.wasInterrupted());
        assertTrue(Thread.interrupted());
        assertEquals(0xFFFF0000, effect.with("pace", 50).render(128, 128).getRGB(127, 127));
    }
}
