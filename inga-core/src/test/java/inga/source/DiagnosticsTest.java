package inga.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;

class DiagnosticsTest {
    private static String render(String text) {
        Source source = new Source("a.frag", text);
        int at = source.text().indexOf('@');
        return new Diagnostic(Diagnostic.Severity.ERROR, new Span(source, at, at + 1), "bad")
                .render();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x\n\n\ty @\nz", "x\r\r\ty @\rz", "\uFEFFx\r\n\r\n\ty @\r\nz"})
    void everyLineEndingGivesTheSamePlace(String text) {
        assertEquals("a.frag:3:4: error: bad\n\ty @\n\t  ^", render(text));
    }

    @Test
    void aColumnIsACodePoint() {
        assertEquals("a.frag:1:3: error: bad\n\uD83D\uDE00 @\n  ^", render("\uD83D\uDE00 @"));
    }

    @Test
    void aLongLineIsShownAroundTheCaret() {
        List<String> lines = render("x".repeat(5000) + "@" + "y".repeat(5000)).lines().toList();
        assertTrue(
                lines.get(1).length() < 200
                        && lines.get(1).startsWith("...")
                        && lines.get(1).endsWith("..."));
        assertEquals(lines.get(1).indexOf('@'), lines.get(2).indexOf('^'));
    }

    @Test
    void controlCharactersAreNotEchoed() {
        assertEquals("a.frag:1:2: error: bad\n?@\n ^", render("\u001B@"));
    }

    @Test
    void linesAreRenumberedFromADirectiveOn() {
        Source source = new Source("a", "1\n2\n3\n4\n");
        source.renumber(2, 100, "b");
        source.renumber(4, 7, null);
        assertEquals("a:1:1", source.location(0).toString());
        assertEquals("b:101:1", source.location(4).toString());
        assertEquals("b:7:1", source.location(6).toString());
    }

    @Test
    void errorsBeyondTheLimitAreOnlyCounted() {
        Diagnostics diagnostics = new Diagnostics();
        for (int i = 0; i < Diagnostics.LIMIT + 5; i++) {
            diagnostics.error(null, "bad");
        }
        assertEquals(Diagnostics.LIMIT, diagnostics.all().size());
        assertEquals(Diagnostics.LIMIT + 5, diagnostics.errorCount());
    }

    @Test
    void onlyACloseNameIsSuggested() {
        List<String> names = List.of("radius", "iTime", "strength");
        assertEquals("strength", Spelling.nearest("strenght", names));
        assertEquals("iTime", Spelling.nearest("itime", names));
        assertNull(Spelling.nearest("colour", names));
    }
}
