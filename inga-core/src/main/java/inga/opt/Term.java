package inga.opt;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Value;
import inga.types.ScalarType;
import inga.types.Type;

import java.util.List;

/** One side of a {@link Rule}, or a part of one. */
sealed interface Term {
    /** Whether rules apply to values of a type. */
    static boolean isLow(Type type) {
        return type instanceof ScalarType scalar && scalar.lowered() == scalar;
    }

    /**
     * Matches a value and binds the variables.
     *
     * @param swaps a bit for each op that commutes, set to take its operands the other way round
     */
    boolean matches(Value value, Value[] bound, int swaps);

    /** Builds the term. The type is that of a conversion or a literal; others have their own. */
    Value build(Builder builder, Value[] bound, Type type);

    /** Any value, or any constant; where it appears again, the same one. */
    record Variable(int index, boolean constant, boolean first) implements Term {
        @Override
        public boolean matches(Value value, Value[] bound, int swaps) {
            if (!first) {
                return value.equals(bound[index]);
            }
            bound[index] = value;
            return constant ? value instanceof Constant : isLow(value.type());
        }

        @Override
        public Value build(Builder builder, Value[] bound, Type type) {
            return bound[index];
        }
    }

    /** A number of any width, or a boolean. */
    record Literal(double number, boolean isBoolean) implements Term {
        @Override
        public boolean matches(Value value, Value[] bound, int swaps) {
            return value instanceof Constant && value.equals(of(value.type()));
        }

        @Override
        public Value build(Builder builder, Value[] bound, Type type) {
            return of(type);
        }

        private Constant of(Type type) {
            if (isBoolean) {
                return Constant.bool(number != 0);
            }
            return type.scalar().isFloat()
                    ? Constant.ofFloat(type, number)
                    : Constant.of(type, (long) number);
        }
    }

    /**
     * An op and its operands.
     *
     * @param bits the width that the result must have, or 0 for any
     * @param swap this op's bit among the swaps, or 0 if only one order can match
     */
    record Call(Op op, int bits, List<Term> operands, int swap) implements Term {
        @Override
        public boolean matches(Value value, Value[] bound, int swaps) {
            if (!(value instanceof Inst inst) || inst.op() != op || !hasWidth(inst.type())) {
                return false;
            }
            for (int i = 0; i < operands.size(); i++) {
                if (!operands.get(i).matches(inst.arg(position(i, swaps)), bound, swaps)) {
                    return false;
                }
            }
            return true;
        }

        boolean hasWidth(Type type) {
            return isLow(type) && (bits == 0 || type.scalar().bits() == bits);
        }

        /** Which operand of an instruction the one at an index here stands for. */
        int position(int index, int swaps) {
            return (swaps & swap) != 0 && index < 2 ? 1 - index : index;
        }

        @Override
        public Value build(Builder builder, Value[] bound, Type type) {
            Value[] args = operands(builder, bound, type);
            return op.signature().infersResult()
                    ? builder.op(op, args)
                    : builder.op(op, type, args);
        }

        /** Builds the operands. A literal gets the type of the operand next to it. */
        Value[] operands(Builder builder, Value[] bound, Type type) {
            Value[] args = new Value[operands.size()];
            Type common = type;
            for (int i = 0; i < args.length; i++) {
                if (!(operands.get(i) instanceof Literal)) {
                    args[i] = operands.get(i).build(builder, bound, type);
                    common = isApart(i) ? common : args[i].type();
                }
            }
            for (int i = 0; i < args.length; i++) {
                if (operands.get(i) instanceof Literal literal) {
                    args[i] = literal.of(isApart(i) ? ScalarType.I32 : common);
                }
            }
            return args;
        }

        /** Whether an operand is a condition or a count, whose type the others do not share. */
        private boolean isApart(int index) {
            return op == Op.SELECT ? index == 0 : op.signature() == Signature.SHIFT && index == 1;
        }
    }
}
