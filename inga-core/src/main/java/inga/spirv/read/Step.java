package inga.spirv.read;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Validator;
import inga.ir.Value;
import inga.lower.ConstantFolder;
import inga.spirv.Instruction;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One instruction while it is read: its operands, checked, and the means to build what it does.
 * Operands are counted from the first after the result.
 */
final class Step {
    final Context context;
    final Instruction in;
    final int opcode;

    /** Null outside functions, where all operands are constants and each op is folded. */
    private final @Nullable Frame frame;

    private final int first;

    Step(Context context, @Nullable Frame frame, Instruction in, int opcode, int first) {
        this.context = context;
        this.frame = frame;
        this.in = in;
        this.opcode = opcode;
        this.first = first;
    }

    /** Whether two types are the same but for signs. */
    static boolean alike(Type a, Type b) {
        return a.equals(b)
                || (a.isPrimitive()
                        && b.isPrimitive()
                        && a.withScalar(a.scalar().lowered())
                                == b.withScalar(b.scalar().lowered()));
    }

    /** Builds an instruction that makes a value of other values alone. */
    Value compute() {
        Value result = Composites.read(this);
        result = result != null ? result : Arithmetic.read(this);
        if (result == null) {
            throw Index.unsupported(in);
        }
        return as(result, type());
    }

    Frame frame() {
        return Objects.requireNonNull(frame);
    }

    Builder builder() {
        return frame().b;
    }

    int result() {
        return in.word(1);
    }

    Type type() {
        return context.types.of(in).data(in);
    }

    int count() {
        return in.count() - first;
    }

    int word(int operand) {
        return in.word(first + operand);
    }

    /** An operand that must be a constant integer. */
    long integer(int operand) {
        return context.constants.integer(word(operand), in);
    }

    Pointer pointer(int operand) {
        return frame().pointer(word(operand), this);
    }

    Value value(int id) {
        return frame == null ? context.constants.get(id, in) : frame.value(id, this);
    }

    Value arg(int operand) {
        return value(word(operand));
    }

    /** An operand that must have a type, but for its sign. */
    Value arg(int operand, Type type) {
        return as(arg(operand), type);
    }

    /** An operand that must be a scalar or a vector. */
    Value components(int operand) {
        Value value = arg(operand);
        components(value.type());
        return value;
    }

    /** An operand that must be one integer. */
    Value index(int operand) {
        Value value = arg(operand);
        expect(integers(value.type()) instanceof ScalarType, "one integer", value.type());
        return value;
    }

    Type components(Type type) {
        expect(
                type instanceof ScalarType || type instanceof VectorType,
                "a scalar or a vector",
                type);
        return type;
    }

    Type integers(Type type) {
        expect(components(type).scalar().isInteger(), "integers", type);
        return type;
    }

    Type floats(Type type) {
        expect(components(type).scalar().isFloat(), "floating-point numbers", type);
        return type;
    }

    /** A value as a type that differs from its own at most in sign. */
    Value as(Value value, Type type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (!alike(value.type(), type)) {
            throw in.fault("expected " + type + ", found " + value.type());
        }
        return op(Op.BITCAST, type, value);
    }

    /** Integers with a sign or without. */
    Value signed(Value value, boolean signed) {
        return as(value, signed(value.type(), signed));
    }

    Type signed(Type type, boolean signed) {
        return type.withScalar(Types.integer(integers(type).scalar().bits(), signed));
    }

    Value convert(Value value, Type type) {
        return value.type() == type ? value : op(Op.CONVERT, type, value);
    }

    Value extract(Value composite, int index) {
        require(index >= 0 && index < composite.type().length(), "an index is out of range");
        return emit(Op.EXTRACT, composite.type().element(index), index, null, composite);
    }

    /** The components of a vector, or the scalar. */
    List<Value> scalars(Value value) {
        List<Value> scalars = new ArrayList<>();
        for (int i = 0; i < components(value.type()).scalarCount(); i++) {
            scalars.add(value.type() instanceof ScalarType ? value : extract(value, i));
        }
        return scalars;
    }

    /** A vector of one to four scalars of one type. */
    Value vector(List<Value> scalars) {
        Type type = VectorType.orScalar(scalars.getFirst().type().scalar(), scalars.size());
        return scalars.size() == 1
                ? scalars.getFirst()
                : op(Op.CONSTRUCT, type, scalars.toArray(new Value[0]));
    }

    /** The result of an instruction that gives a struct of two members. */
    Value pair(Value a, Value b) {
        Type type = type();
        expect(type instanceof StructType && type.length() == 2, "a struct of two members", type);
        return op(Op.CONSTRUCT, type, as(a, type.element(0)), as(b, type.element(1)));
    }

    /** Builds a component-wise op on the operands from {@code from} on, which have one shape. */
    Value each(Op op, int from) {
        Value[] args = new Value[op.signature().arity()];
        for (int i = 0; i < args.length; i++) {
            args[i] = components(from + i);
            require(
                    args[i].type().length() == args[0].type().length(),
                    "the operands must have as many components as each other");
        }
        return op(op, args);
    }

    Value op(Op op, Value... args) {
        return emit(op, op.signature().result(args), 0, null, args);
    }

    Value op(Op op, Type type, Value... args) {
        return emit(op, type, 0, null, args);
    }

    Value emit(Op op, Type type, int imm, @Nullable Object attribute, Value... args) {
        try {
            Validator.check(op, type, imm, attribute, args);
        } catch (Validator.Fault fault) {
            throw in.fault("the types do not fit: " + fault.getMessage());
        }
        context.spend(1 + (op == Op.INSERT && frame == null ? type.length() : args.length), in);
        return frame == null
                ? fold(op, type, imm, args)
                : frame.b.emit(op, type, imm, attribute, args);
    }

    private static Value fold(Op op, Type type, int imm, Value[] args) {
        List<Constant> constants = new ArrayList<>();
        for (Value arg : args) {
            constants.add((Constant) arg);
        }
        // Composites may be too large for the folder's registers.
        if (op == Op.SELECT && args[0].type() == ScalarType.BOOL) {
            return args[constants.getFirst().isZero() ? 2 : 1];
        }
        return op == Op.EXTRACT
                ? constants.getFirst().element(imm)
                : ConstantFolder.evaluate(op, type, imm, constants);
    }

    void require(boolean holds, String message) {
        if (!holds) {
            throw in.fault(message);
        }
    }

    void expect(boolean holds, String wanted, Type found) {
        if (!holds) {
            throw in.fault("expected " + wanted + ", found " + found);
        }
    }
}
