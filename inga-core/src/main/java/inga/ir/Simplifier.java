package inga.ir;

import inga.types.Type;

import org.jspecify.annotations.Nullable;

/** Offered each instruction that a {@link Builder} is about to make and could not fold. */
public interface Simplifier {
    /** Leaves every instruction as it is. */
    Simplifier NONE = new None();

    /**
     * Gives a value to use instead, which it may build, or null to keep the instruction. Where an
     * op commutes, a constant operand comes second.
     */
    @Nullable Value simplify(Builder builder, Op op, Type type, int imm, Value[] args);

    /** A class rather than a lambda, which is slow to link in a cold JVM. */
    final class None implements Simplifier {
        private None() {}

        @Override
        public @Nullable Value simplify(Builder builder, Op op, Type type, int imm, Value[] args) {
            return null;
        }
    }
}
