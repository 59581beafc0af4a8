package inga.opt;

import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Validator;
import inga.ir.text.Printer;

import org.jspecify.annotations.Nullable;

import java.util.function.Consumer;

/**
 * Watches the result of each pass: {@code f = passes.after("inline", Inline.run(f, simplifier))}.
 * It takes results rather than passes because lambdas are slow to link in a cold JVM.
 */
public final class PassRunner {
    /** Does nothing. */
    public static final PassRunner OFF = new PassRunner(false, null);

    /** Validates, and prints nothing. */
    public static final PassRunner CHECKING = new PassRunner(true, null);

    private final boolean validates;
    private final @Nullable Consumer<String> dump;

    /** Makes a runner that gives {@code dump}, if there is one, the IR after each pass. */
    public PassRunner(boolean validates, @Nullable Consumer<String> dump) {
        this.validates = validates;
        this.dump = dump;
    }

    /** Takes the result of a pass, which may be of any level short of the lane form. */
    public Function after(String pass, Function result) {
        return after(pass, result, Op.Level.HIGH);
    }

    /**
     * Takes the result of a pass, which must be of a level, and gives it back.
     *
     * @throws IllegalStateException if validation is on and the pass broke the IR
     */
    public Function after(String pass, Function result, Op.Level level) {
        if (dump != null) {
            dump.accept("// after " + pass + "\n" + Printer.print(result));
        }
        if (validates) {
            try {
                Validator.check(result, level);
            } catch (Validator.Fault fault) {
                throw new IllegalStateException(
                        pass
                                + " broke the IR: "
                                + fault.getMessage()
                                + "\n"
                                + Printer.print(result, fault.inst()),
                        fault);
            }
        }
        return result;
    }
}
