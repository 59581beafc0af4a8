package inga.opt;

import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import inga.interp.Interpreter;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.runtime.DeepStack;
import inga.source.Refusal;

import org.junit.jupiter.api.Test;

import java.util.List;

class InlineTest {
    /** Functions that each call the one before some times; the first adds one. */
    private static Function chain(int length, int calls) {
        Builder b = new Builder(new Function("first", I32, List.of(I32)));
        b.terminate(Op.RETURN, b.op(Op.IADD, b.function().params().getFirst(), Constant.i32(1)));
        for (int i = 0; i < length; i++) {
            Function callee = b.finish();
            b = new Builder(callee.emptyCopy());
            Value value = b.function().params().getFirst();
            for (int k = 0; k < calls; k++) {
                value = b.emit(Op.CALL, I32, 0, callee, value);
            }
            b.terminate(Op.RETURN, value);
        }
        return b.finish();
    }

    private static Function inline(Function entry) {
        return DeepStack.call(() -> Inline.run(entry, Simplifier.NONE));
    }

    @Test
    void inlinesUpToTheLimits() {
        assertEquals(5 + 4096, Interpreter.call(inline(chain(12, 2)), 5));
        assertEquals(6, Interpreter.call(inline(chain(Inline.MAX_DEPTH, 1)), 5));
    }

    @Test
    void refusesFortyDoublings() {
        Refusal refusal = assertThrows(Refusal.class, () -> inline(chain(40, 2)));
        assertTrue(refusal.getMessage().contains("too large"));
    }

    @Test
    void refusesALongChainOfCalls() {
        Refusal refusal = assertThrows(Refusal.class, () -> inline(chain(20_000, 1)));
        assertTrue(refusal.getMessage().contains("nested too deeply"));
    }
}
