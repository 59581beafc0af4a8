package inga.opt;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.F16;
import static inga.types.ScalarType.F32;
import static inga.types.ScalarType.F64;
import static inga.types.ScalarType.I32;
import static inga.types.ScalarType.I64;
import static inga.types.ScalarType.I8;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import inga.fuzz.Seeds;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Semantics;
import inga.ir.Signature;
import inga.ir.Validator;
import inga.ir.Value;
import inga.testutil.EdgeValues;
import inga.types.ScalarType;
import inga.types.SpecialType;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Evaluates both sides of every rule, at every type that it fits, on edge values. */
class RulesTest {
    private static final List<ScalarType> TYPES = List.of(BOOL, I8, I32, I32, I64, F16, F32, F64);
    private static final int TRIES_A_SEED = 1000;
    private static final int ENOUGH_A_SEED = 10;
    private static final int INPUTS = 60;

    @TestFactory
    Stream<DynamicTest> bothSidesAgree() {
        return Arrays.stream(Op.values())
                .flatMap(
                        op ->
                                Rules.of(op).stream()
                                        .peek(rule -> assertEquals(op, rule.pattern().op())))
                .map(rule -> DynamicTest.dynamicTest(rule.text(), () -> check(rule)));
    }

    private static void check(Rule rule) {
        int applied = 0;
        for (long seed : Seeds.of(6)) {
            SplittableRandom random = new SplittableRandom(seed);
            int goal = applied + ENOUGH_A_SEED;
            for (int i = 0; i < TRIES_A_SEED && applied < goal; i++) {
                applied += new Trial(rule, random).run() ? 1 : 0;
            }
        }
        assertTrue(applied > 0, rule.text() + " never applies");
    }

    /** The pattern, built with random types and constants. */
    private static final class Trial {
        private final Rule rule;
        private final SplittableRandom random;
        private final Builder b;
        private final @Nullable Value[] bound = new Value[Rule.MAX_VARIABLES];

        Trial(Rule rule, SplittableRandom random) {
            this.rule = rule;
            this.random = random;
            List<ScalarType> params = new ArrayList<>();
            for (int i = 0; i < Rule.MAX_VARIABLES; i++) {
                params.addAll(TYPES);
            }
            b = new Builder(new Function("trial", SpecialType.VOID, params));
        }

        boolean run() {
            ScalarType type = anyType();
            Value left = build(rule.pattern(), type);
            if (!(left instanceof Inst inst) || inst.op() != rule.pattern().op()) {
                return false;
            }
            Value right = rule.apply(b, type, inst.args().toArray(new Value[0]));
            if (right == null) {
                return false;
            }
            Validator.check(b.finish(), Op.Level.MACRO);
            long features =
                    inst.args().stream().mapToLong(Rule::feature).reduce(0, (x, y) -> x | y);
            assertTrue(rule.mayMatch(features), rule.text());
            for (int i = 0; i < INPUTS; i++) {
                long[] inputs =
                        b.function().params().stream()
                                .mapToLong(param -> edge(param.type().scalar()))
                                .toArray();
                compare(inst, evaluate(inst, inputs), evaluate(right, inputs), inputs);
            }
            return true;
        }

        private void compare(Inst left, long expected, long actual, long[] inputs) {
            ScalarType type = left.type().scalar();
            if (expected == actual
                    || (type.isFloat() && isClose(type, expected, actual, left, inputs))) {
                return;
            }
            List<Constant> operands =
                    left.args().stream()
                            .map(arg -> Constant.of(arg.type(), evaluate(arg, inputs)))
                            .toList();
            fail(
                    rule.text()
                            + " gives "
                            + Constant.of(type, actual)
                            + " for "
                            + Constant.of(type, expected)
                            + " on "
                            + operands);
        }

        private boolean isClose(
                ScalarType type, long expected, long actual, Inst left, long[] inputs) {
            double x = Semantics.floatValue(type, expected);
            double y = Semantics.floatValue(type, actual);
            if (Double.isNaN(x)
                    || Double.isNaN(y)
                    || rule.assumption() == Rule.Assumption.NOTHING) {
                return Double.isNaN(x) && Double.isNaN(y);
            }
            if (x == y || rule.assumption() == Rule.Assumption.UNSIGNED_ZERO) {
                return x == y;
            }
            // Rounding errors are relative to the operands, and unbounded near the ends of the
            // range.
            double epsilon = type == F16 ? 0x1p-10 : type == F32 ? 0x1p-23 : 0x1p-52;
            double extreme = type == F16 ? 0x1p8 : type == F32 ? 0x1p100 : 0x1p1000;
            double scale = Math.abs(x);
            for (Value arg : left.args()) {
                double size = Math.abs(Semantics.floatValue(type, evaluate(arg, inputs)));
                if (size > extreme || (left.op() == Op.FMUL && size < 1 / extreme)) {
                    return true;
                }
                scale =
                        left.op() == Op.FADD || left.op() == Op.FSUB
                                ? scale + size + largestConstant(left)
                                : scale;
            }
            double ulps = left.op() == Op.POW ? 256 : 4;
            return scale > extreme || Math.abs(x - y) <= ulps * epsilon * scale + 1 / extreme;
        }

        private static double largestConstant(Value value) {
            if (value instanceof Inst inst) {
                return inst.args().stream().mapToDouble(Trial::largestConstant).max().orElse(0);
            }
            return value instanceof Constant constant ? Math.abs(constant.asDouble()) : 0;
        }

        private ScalarType anyType() {
            return TYPES.get(random.nextInt(TYPES.size()));
        }

        private long edge(ScalarType type) {
            long[] values = EdgeValues.of(type);
            return values[random.nextInt(values.length)];
        }

        /** Builds a term with a type, or gives null if the types that were drawn do not fit. */
        private @Nullable Value build(Term term, ScalarType type) {
            Value value =
                    switch (term) {
                        case Term.Literal literal -> literal.build(b, new Value[0], type);
                        case Term.Variable variable -> variable(variable, type);
                        case Term.Call call -> call(call, type);
                    };
            return value != null && value.type() == type ? value : null;
        }

        private @Nullable Value variable(Term.Variable variable, ScalarType type) {
            if (variable.first() && variable.constant()) {
                bound[variable.index()] = Constant.of(type, edge(type));
            } else if (variable.first()) {
                Value param =
                        b.function()
                                .params()
                                .get(variable.index() * TYPES.size() + TYPES.indexOf(type));
                bound[variable.index()] =
                        type == I32 && random.nextBoolean() ? narrow(param) : param;
            }
            return bound[variable.index()];
        }

        /** Gives a value bounds, for the rules that ask for them. */
        private Value narrow(Value value) {
            Value masked = b.op(Op.AND, value, Constant.of(I32, edge(I32)));
            return random.nextBoolean()
                    ? masked
                    : b.op(Op.IADD, masked, Constant.of(I32, edge(I32)));
        }

        private @Nullable Value call(Term.Call call, ScalarType type) {
            Op op = call.op();
            Signature signature = op.signature();
            boolean compares =
                    signature == Signature.INT_COMPARE || signature == Signature.FLOAT_COMPARE;
            ScalarType from =
                    op == Op.PACK_64
                            ? I32
                            : compares || !signature.infersResult() ? anyType() : type;
            Value[] args = new Value[call.operands().size()];
            for (int i = 0; i < args.length; i++) {
                boolean isCount = signature == Signature.SHIFT && i == 1;
                Value arg =
                        build(
                                call.operands().get(i),
                                op == Op.SELECT && i == 0 ? BOOL : isCount ? I32 : from);
                if (arg == null) {
                    return null;
                }
                args[i] = arg;
            }
            try {
                Validator.check(op, type, 0, null, args);
            } catch (Validator.Fault doesNotFit) {
                return null;
            }
            return b.op(op, type, args);
        }
    }

    private static long evaluate(Value value, long[] inputs) {
        if (!(value instanceof Inst inst)) {
            return value instanceof Param param ? inputs[param.index()] : ((Constant) value).bits();
        }
        long[] args = new long[3];
        for (int i = 0; i < inst.argCount(); i++) {
            args[i] = evaluate(inst.arg(i), inputs);
        }
        return Semantics.eval(
                inst.op(),
                inst.type().scalar(),
                inst.arg(0).type().scalar(),
                args[0],
                args[1],
                args[2]);
    }
}
