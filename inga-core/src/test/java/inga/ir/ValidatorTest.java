package inga.ir;

import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.opt.PassRunner;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.VectorType;

import org.junit.jupiter.api.Test;

import java.util.List;

/** Faults that only a pass can make; the parser's tests have those that text can. */
class ValidatorTest {
    private final Builder b = new Builder(new Function("f", SpecialType.VOID, List.of(F32, I32)));
    private final Value real = b.function().params().get(0);
    private final Value integer = b.function().params().get(1);

    private void assertFault(Op.Level level, String message) {
        Function function = b.finish();
        assertEquals(
                message,
                assertThrows(Validator.Fault.class, () -> Validator.check(function, level))
                        .getMessage());
    }

    @Test
    void aValueStaysInItsBlock() {
        b.beginIf(b.op(Op.FNE, real, real));
        Value inner = b.op(Op.FNEG, real);
        b.end();
        b.op(Op.FABS, inner);
        assertFault(Op.Level.LANES, "fabs uses a value that is not visible");
    }

    @Test
    void aValueStaysInItsFunction() {
        b.op(Op.FABS, b.function().emptyCopy().params().getFirst());
        assertFault(Op.Level.HIGH, "fabs uses a value that is not visible");
    }

    @Test
    void eachLevelHasItsOps() {
        b.op(Op.SIN, real);
        Validator.check(b.finish(), Op.Level.MACRO);
        assertFault(Op.Level.CORE, "sin is not allowed at the level CORE");
    }

    @Test
    void theLowIrHasNoSigns() {
        b.op(Op.BITCAST, ScalarType.U32, integer);
        Validator.check(b.finish(), Op.Level.HIGH);
        assertFault(Op.Level.MACRO, "bitcast gives a u32");
    }

    @Test
    void aTableIsNotWritten() {
        b.store(b.memory(Memory.table("t", new int[1])), integer, Constant.FALSE, real);
        assertFault(Op.Level.CORE, "store writes read-only memory");
    }

    @Test
    void theRunnerNamesThePassAndThePlace() {
        b.op(Op.SPLAT, VectorType.of(F32, 16), real);
        Function function = PassRunner.CHECKING.after("widen", b.finish(), Op.Level.LANES);
        String message =
                String.valueOf(
                        assertThrows(
                                        IllegalStateException.class,
                                        () ->
                                                PassRunner.CHECKING.after(
                                                        "widen", function, Op.Level.CORE))
                                .getMessage());
        assertTrue(message.startsWith("widen broke the IR: splat"), message);
        assertTrue(message.contains("splat %0  // <-- here"), message);
    }
}
