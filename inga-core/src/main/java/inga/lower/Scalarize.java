package inga.lower;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Rewriter;
import inga.ir.Simplifier;
import inga.ir.Value;
import inga.lower.Data.Known;
import inga.lower.Data.Scalars;
import inga.lower.Usage.Variable;
import inga.lower.Variables.Pointer;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Lowers a function without calls from the high IR to the low IR. Each parameter becomes one for
 * each of its scalars; the function must return a scalar or nothing.
 */
public final class Scalarize extends Rewriter {
    private final Usage usage;
    private final Storage storage;
    private final Composites composites;
    private final Operations operations;
    private final Variables variables;

    // By id, what stands for each value of the source.
    private final @Nullable Data[] values;
    private final @Nullable Pointer[] pointers;

    private Scalarize(Function source, Simplifier simplifier, Resources resources) {
        super(source, new Builder(lowerSignature(source), simplifier));
        usage = new Usage(source);
        storage = new Storage(b);
        composites = new Composites(b, storage);
        operations = new Operations(b, composites);
        variables = new Variables(b, storage, composites, resources);
        values = new Data[source.valueCount()];
        pointers = new Pointer[source.valueCount()];
    }

    public static Function run(Function function, Simplifier simplifier, Resources resources) {
        return new Scalarize(function, simplifier, resources).run();
    }

    @Override
    public Function run() {
        for (Variable global : usage.globals()) {
            b.at(Objects.requireNonNull(global.global).span);
            variables.declare(global);
        }
        b.at(null);
        return super.run();
    }

    /** The one scalar, or the memory, that stands for a value. */
    @Override
    protected Value get(Value old) {
        return composites.scalars(data(old))[0];
    }

    @Override
    protected void visit(Inst inst) {
        composites.checkSize();
        if (inst instanceof Construct construct) {
            reserveLarge(construct.params());
            reserveLarge(construct.results());
            super.visit(inst);
        } else if (inst.op().isTerminator()) {
            super.visit(inst);
        } else {
            lower(inst);
        }
    }

    @Override
    protected List<Value> send(Inst jump, List<Param> receivers) {
        List<Value> scalars = new ArrayList<>();
        Data[] given = operands(jump);
        for (int i = 0; i < given.length; i++) {
            if (!Data.isLarge(given[i].type())) {
                Collections.addAll(scalars, composites.scalars(given[i]));
            } else if (jump.op() == Op.REPEAT && jump.arg(i) != receivers.get(i)) {
                // It may lie in another parameter, which is about to be overwritten.
                given[i] = composites.snapshot(given[i]);
            }
        }
        for (int i = 0; i < given.length; i++) {
            if (Data.isLarge(given[i].type()) && jump.arg(i) != receivers.get(i)) {
                composites.write((Place) data(receivers.get(i)), given[i]);
            }
        }
        return scalars;
    }

    @Override
    protected void receive(List<Param> receivers, List<Value> scalars) {
        int at = 0;
        for (Param receiver : receivers) {
            Type type = receiver.type();
            if (!Data.isLarge(type)) {
                Value[] parts = new Value[type == SpecialType.MEMORY ? 1 : type.scalarCount()];
                for (int i = 0; i < parts.length; i++) {
                    parts[i] = scalars.get(at++);
                }
                values[receiver.id()] = new Scalars(type, parts);
            }
        }
    }

    /** A jump passes a large value through memory. */
    private void reserveLarge(List<Param> receivers) {
        for (Param receiver : receivers) {
            if (Data.isLarge(receiver.type())) {
                values[receiver.id()] = storage.local("carried", receiver.type());
            }
        }
    }

    private void lower(Inst inst) {
        switch (inst.op()) {
            case VAR, GLOBAL -> {
                Variable variable = usage.variable(inst);
                if (inst.op() == Op.VAR) {
                    variables.declare(variable);
                }
                pointers[inst.id()] = new Pointer(variable, List.of());
            }
            case ACCESS ->
                    pointers[inst.id()] = pointer(inst).part(operations.index(data(inst.arg(1))));
            case WRITE -> variables.write(pointer(inst), data(inst.arg(1)));
            default -> values[inst.id()] = compute(inst);
        }
    }

    private Data compute(Inst inst) {
        Op op = inst.op();
        Type type = inst.type();
        return switch (op) {
            case READ -> {
                Data data = variables.read(pointer(inst), type);
                boolean lent = Data.isLarge(type) && usage.isUsedAtOnce(inst);
                yield lent ? data : composites.snapshot(data);
            }
            case UPDATE -> {
                Value[] operands = new Value[inst.argCount() - 1];
                for (int i = 0; i < operands.length; i++) {
                    operands[i] = get(inst.arg(i + 1));
                }
                Atomic atomic = inst.attribute(Atomic.class);
                yield new Scalars(type, variables.update(pointer(inst), atomic, operands));
            }
            case ARRAY_LENGTH -> new Scalars(type, variables.length(pointer(inst)));
            case CALL,
                    EVAL_CHILD,
                    TEXTURE,
                    IMAGE_STORE,
                    IMAGE_UPDATE,
                    INTERPOLATE,
                    SUBGROUP,
                    DEMOTE ->
                    throw Operations.unsupported(b, op);
            case INPUT,
                    BARRIER,
                    LOCAL,
                    MEMORY,
                    LOAD,
                    STORE,
                    ATOMIC,
                    FENCE,
                    ARGUMENT,
                    LANE_INDEX,
                    BALLOT ->
                    new Scalars(
                            type,
                            b.emit(op, lowered(type), inst.imm(), inst.attribute(), args(inst)));
            default -> operations.lower(op, type, inst.imm(), operands(inst));
        };
    }

    private Data data(Value old) {
        return old instanceof Definition definition
                ? Objects.requireNonNull(values[definition.id()])
                : new Known((Constant) old);
    }

    private Data[] operands(Inst inst) {
        Data[] operands = new Data[inst.argCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = data(inst.arg(i));
        }
        return operands;
    }

    /** The pointer that is an instruction's first operand. */
    private Pointer pointer(Inst inst) {
        return Objects.requireNonNull(pointers[((Definition) inst.arg(0)).id()]);
    }

    private static Function lowerSignature(Function source) {
        List<Type> types = new ArrayList<>();
        for (Param param : source.params()) {
            addScalarTypes(param.type(), types);
        }
        return new Function(source.name(), lowered(source.returnType()), types);
    }

    private static void addScalarTypes(Type type, List<Type> types) {
        if (type instanceof ScalarType scalar) {
            types.add(scalar.lowered());
        }
        for (int i = 0; i < type.length(); i++) {
            addScalarTypes(type.element(i), types);
        }
    }

    private static Type lowered(Type type) {
        return type instanceof SpecialType ? type : ((ScalarType) type).lowered();
    }
}
