package inga.lower;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.I32;

import static org.junit.jupiter.api.Assertions.assertEquals;

import inga.interp.Interpreter;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Simplifier;
import inga.ir.Validator;
import inga.ir.Value;
import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Random reads, writes and copies of small and large composites, in branches and loops, against a
 * model that keeps each variable as a flat array.
 */
class RandomVariablesTest {
    private static final Type VECTOR = VectorType.of(I32, 3);
    private static final Type SMALL = new ArrayType(VECTOR, 5);
    private static final Type LARGE = new ArrayType(I32, Data.MAX_SCALARS + 2);
    private static final Type STRUCT =
            new StructType(
                    "S",
                    List.of(
                            new StructType.Member("a", SMALL),
                            new StructType.Member("b", LARGE),
                            new StructType.Member("c", I32)));
    private static final List<Type> TYPES =
            List.of(I32, VECTOR, SMALL, LARGE, STRUCT, new ArrayType(STRUCT, 2));

    /** A value of the IR, and what it is in the model once its instruction has run. */
    private record Term(Value value, Supplier<int[]> model) {}

    /** A pointer, and the model's array and offset; the offset is negative if out of range. */
    private record Target(Value pointer, int[] cells, int offset) {}

    @Test
    void agreesWithTheModel() {
        for (int seed = 0; seed < Samples.ROUNDS / 3; seed++) {
            Generator generator = new Generator(seed);
            Function high = generator.function();
            Validator.check(high, Op.Level.HIGH);
            Function low = Scalarize.run(high, Simplifier.NONE, ScalarizeTest.NO_RESOURCES);
            Validator.check(low, Op.Level.MACRO);
            assertEquals(generator.hash[0], (int) Interpreter.call(low, 0), "seed " + seed);
        }
    }

    private static final class Generator {
        final int[] hash = new int[1];
        private final Random random;
        private final Builder b = new Builder(new Function("f", I32, List.of(I32)));
        private final List<Target> variables = new ArrayList<>();
        private final List<Term> terms = new ArrayList<>();
        private final Value sum = b.emit(Op.VAR, new PointerType(I32), 0, "sum");
        private List<Runnable> steps = new ArrayList<>();

        Generator(int seed) {
            random = new Random(seed);
        }

        Function function() {
            Global global = new Global("g", pick(TYPES), Global.Space.PRIVATE, null);
            add(b.emit(Op.GLOBAL, new PointerType(global.type), 0, global));
            block(3).run();
            b.terminate(Op.RETURN, b.op(Op.READ, I32, sum));
            return b.finish();
        }

        private Runnable block(int depth) {
            List<Runnable> outer = steps;
            List<Runnable> inner = new ArrayList<>();
            steps = inner;
            int variableCount = variables.size();
            int termCount = terms.size();
            for (int i = random.nextInt(4 + 6 * depth); i >= 0; i--) {
                statement(depth);
            }
            variables.subList(variableCount, variables.size()).clear();
            terms.subList(termCount, terms.size()).clear();
            steps = outer;
            return () -> inner.forEach(Runnable::run);
        }

        private void statement(int depth) {
            switch (random.nextInt(depth > 0 ? 12 : 10)) {
                case 0 -> {
                    int[] cells = add(b.emit(Op.VAR, new PointerType(pick(TYPES)), 0, "v"));
                    steps.add(() -> Arrays.fill(cells, 0));
                }
                case 1, 2, 3 -> write(target());
                case 4, 5 -> terms.add(read(target()));
                case 6, 7, 8 -> observe(term(pick(TYPES)));
                case 9 -> observe(read(target()));
                case 10 -> branch(depth);
                default -> loop(depth);
            }
        }

        private void branch(int depth) {
            boolean taken = random.nextBoolean();
            Type type = pick(TYPES);
            Term first = term(type);
            Term second = term(type);
            Value condition = b.op(Op.IEQ, opaque(0), Constant.i32(taken ? 0 : 1));
            Term selected = taken ? first : second;
            define(b.op(Op.SELECT, condition, first.value, second.value), selected.model);
            Construct branch = b.beginIf(condition);
            Runnable body = block(depth - 1);
            b.exit(branch, List.of(first.value));
            b.beginElse();
            b.exit(branch, List.of(second.value));
            steps.add(taken ? body : () -> {});
            define(b.end().getFirst(), selected.model);
        }

        /** Runs its body twice, and swaps two values in between. */
        private void loop(int depth) {
            Type type = pick(TYPES);
            Term first = term(type);
            Term second = term(type);
            Construct loop = b.beginLoop(List.of(first.value, second.value, Constant.FALSE));
            Runnable body = block(depth - 1);
            b.exitIf(loop.params().get(2), loop, List.of(loop.params().get(1)));
            b.repeat(List.of(loop.params().get(1), loop.params().get(0), Constant.TRUE));
            steps.addAll(List.of(body, body));
            define(b.end().getFirst(), first.model);
        }

        /** Mixes a comparison and one scalar of a value into the result. */
        private void observe(Term whole) {
            Term other = term(whole.value.type());
            Value same = b.op(Op.EQUAL, BOOL, whole.value, other.value);
            Value part = whole.value;
            int offset = 0;
            while (part.type() != I32) {
                Type type = part.type();
                int index = index(type);
                part =
                        type instanceof StructType
                                ? b.extract(part, index)
                                : b.op(Op.EXTRACT_DYNAMIC, type.element(0), part, number(index));
                offset = offset(offset, type, index);
            }
            Value scaled = b.op(Op.IMUL, b.op(Op.READ, I32, sum), Constant.i32(31));
            Value term = b.op(Op.IADD, part, b.op(Op.CONVERT, I32, same));
            b.op(Op.WRITE, SpecialType.VOID, sum, b.op(Op.IADD, scaled, term));
            int at = offset;
            steps.add(
                    () -> {
                        int[] cells = whole.model.get();
                        int equal = Arrays.equals(cells, other.model.get()) ? 1 : 0;
                        hash[0] = 31 * hash[0] + (at < 0 ? 0 : cells[at]) + equal;
                    });
        }

        private void write(Target target) {
            Term term = term(Usage.pointee(target.pointer));
            b.op(Op.WRITE, SpecialType.VOID, target.pointer, term.value);
            if (target.offset >= 0) {
                steps.add(() -> paste(term.model.get(), target.cells, target.offset));
            }
        }

        private Term read(Target target) {
            Type type = Usage.pointee(target.pointer);
            int[] cells = new int[type.scalarCount()];
            if (target.offset >= 0) {
                steps.add(
                        () ->
                                System.arraycopy(
                                        target.cells, target.offset, cells, 0, cells.length));
            }
            return new Term(b.op(Op.READ, type, target.pointer), () -> cells);
        }

        private Term term(Type type) {
            for (int tries = 0; tries < 3; tries++) {
                Target target = target();
                if (Usage.pointee(target.pointer).equals(type)) {
                    return read(target);
                }
                Term old = terms.isEmpty() ? null : pick(terms);
                if (old != null && old.value.type().equals(type)) {
                    return old;
                }
            }
            int[] cells = random.ints(type.scalarCount()).toArray();
            Constant constant = constant(type, cells, 0);
            if (random.nextBoolean() || type == I32) {
                return new Term(type == I32 ? number(cells[0]) : constant, () -> cells);
            }
            int index = random.nextInt(type.length());
            Term part = term(type.element(index));
            return new Term(
                    b.emit(Op.INSERT, type, index, null, constant, part.value),
                    () -> paste(part.model.get(), cells, offset(0, type, index)));
        }

        private Target target() {
            Target target = pick(variables);
            Type type = Usage.pointee(target.pointer);
            while (type != I32 && random.nextInt(3) > 0) {
                int index = index(type);
                Value operand = type instanceof StructType ? Constant.i32(index) : number(index);
                Type part = type.element(index);
                Value pointer = b.op(Op.ACCESS, new PointerType(part), target.pointer, operand);
                target = new Target(pointer, target.cells, offset(target.offset, type, index));
                type = part;
            }
            return target;
        }

        private int index(Type type) {
            if (type instanceof StructType || random.nextInt(8) > 0) {
                return random.nextInt(Math.min(type.length(), 4));
            }
            return pick(List.of(-1, type.length() - 1, type.length(), 1 << 30));
        }

        private Value number(int value) {
            return random.nextBoolean() ? Constant.i32(value) : opaque(value);
        }

        /** The function is called with zero. */
        private Value opaque(int value) {
            return b.op(Op.IADD, b.function().params().getFirst(), Constant.i32(value));
        }

        private int[] add(Value pointer) {
            variables.add(new Target(pointer, new int[Usage.pointee(pointer).scalarCount()], 0));
            return variables.getLast().cells;
        }

        private void define(Value value, Supplier<int[]> model) {
            terms.add(new Term(value, model));
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }

    private static int[] paste(int[] part, int[] whole, int offset) {
        System.arraycopy(part, 0, whole, offset, part.length);
        return whole;
    }

    private static int offset(int start, Type type, int index) {
        if (start < 0 || index < 0 || index >= type.length()) {
            return -1;
        }
        int offset = start;
        for (int i = 0; i < index; i++) {
            offset += type.element(i).scalarCount();
        }
        return offset;
    }

    private static Constant constant(Type type, int[] cells, int start) {
        if (type == I32) {
            return Constant.i32(cells[start]);
        }
        List<Constant> parts = new ArrayList<>();
        for (int i = 0, at = start; i < type.length(); at += type.element(i++).scalarCount()) {
            parts.add(constant(type.element(i), cells, at));
        }
        return Constant.composite(type, parts);
    }
}
