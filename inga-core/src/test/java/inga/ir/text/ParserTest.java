package inga.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.fuzz.Seeds;
import inga.ir.Program;
import inga.ir.Validator;
import inga.source.Refusal;
import inga.source.Source;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.SplittableRandom;

class ParserTest {
    private static final String HIGH =
            """
            program fragment &main 1 1 1 exact
            struct !Light {tint: f32x3, taps: [2 x u32]}
            global @light: !Light uniform_block set=0 binding=1 layout=(32 16 0 0:(12 16 4 (4 4 0)) 16:(8 4 4 (4 4 0)))
            global @image: sampled_texture.d2.f32.array uniform binding=2
            global @at: f32x4 input flat builtin=frag_coord
            global @gain: f64 uniform initializer=f64(0.1)

            func &pick(%0: *!Light, %1: bool) -> f32x3 {
              if %1 {
                return f32x3{1.0, f32(0x7f800000), -0.0}
              }
              %2: *f32x3 = access %0, 0
              %3: f32x3 = read %2
              return %3
            }

            func &main() {
              %0: *!Light = var <copy>
              write %0, !Light{f32x3(0.5), [2 x u32]{u32(1), u32(4294967295)}}
              %1: f32x3 = call &pick %0, true
              %2: *sampled_texture.d2.f32.array = global @image
              %3: sampled_texture.d2.f32.array = read %2
              %4: f32x4 = texture <sample_lod offset> %3, %1, 0.0, i32x2(1)
              %5: f32x4 = subgroup <reduce fadd 4> %4
              %6: f32x2 = swizzle #11 %5
              %7: f32 = extract #0 %6
              %8 = flt %7, 1.0E-10
              %9 = loop ^0 %10 = 0 {
                scope ^1 {
                  if %8 {
                    exit ^1
                  }
                  exit ^0 %10
                }
                repeat 1
              }
              discard
            }
            """;

    private static Program parse(String text) {
        return Parser.program(new Source("a.ir", text));
    }

    @Test
    void aProgramPrintsAsItWasWritten() {
        Program program = parse(HIGH);
        Validator.check(program);
        assertEquals(HIGH, Printer.print(program));
    }

    @Test
    void lineEndsAndAByteOrderMarkMakeNoDifference() {
        assertEquals(HIGH, Printer.print(parse("\uFEFF// café\r\n" + HIGH.replace("\n", "\r\n"))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    %y = fudge %x                      | 2:6  | expected an op, but found 'fudge'
                    %y = iadd %x, %z                   | 2:15 | %z is not defined
                    %y = fadd %x, %x                   | 2:1  | fadd takes no i32
                    %y = iadd %x, 1.0                  | 2:1  | iadd has a f32 where a i32 belongs
                    %y = iadd %x                       | 2:1  | iadd must have 2 operands
                    %x = iadd %x, 1                    | 2:1  | %x is defined twice
                    %y: f33 = s_to_f %x                | 2:5  | expected a type, but found 'f33'
                    %y = iadd %x, 4294967296           | 2:15 | 4294967296 does not fit in a i32
                    %m = memory $none                  | 2:13 | $none is not declared
                    return 1.0                         | 2:1  | return does not give a i32
                    if %x {;}                          | 2:1  | the condition must be a bool
                    scope {;exit ^out;}                | 3:6  | no construct around this has that label
                    scope {;repeat;}                   | 3:1  | repeat is not directly in a loop
                    loop %i = 0 {;repeat 1.0;}         | 3:1  | repeat passes a f32 for a i32
                    if true {;%y = not %x;};return %y  | 5:8  | %y is not visible here
                    %y = if true {;exit 1;}            | 2:1  | an if with results needs an else
                    return 1;%y = not %x               | 3:1  | nothing leads to this instruction
                    """)
    void aFaultIsReportedAtItsPlace(String lines, String place, String message) {
        String text = "func &f(%x: i32) -> i32 {\n" + lines.replace(';', '\n') + "\n}\n";
        Refusal refusal =
                assertThrows(Refusal.class, () -> Parser.function(new Source("a.ir", text)));
        assertEquals("a.ir:" + place + ": error: " + message, refusal.diagnostic().headline());
    }

    @Test
    void deepNestingIsRefused() {
        String text = "func &f() {\n" + "scope {\n".repeat(100_000);
        Refusal refusal =
                assertThrows(Refusal.class, () -> Parser.function(new Source("a.ir", text)));
        assertTrue(refusal.getMessage().contains("nested too deeply"));
    }

    @Test
    void damagedTextIsReadOrRefused() {
        String[] tokens = HIGH.splitWithDelimiters("[ ,:\n(){}<>]", 0);
        int refused = 0;
        for (long seed : Seeds.of(3000)) {
            SplittableRandom random = new SplittableRandom(seed);
            String[] damaged = tokens.clone();
            damaged[random.nextInt(tokens.length)] = tokens[random.nextInt(tokens.length)];
            try {
                Validator.check(parse(String.join("", damaged)));
            } catch (Refusal refusal) {
                assertTrue(refusal.span() != null, refusal.getMessage());
                refused++;
            }
        }
        assertTrue(refused > 0);
    }
}
