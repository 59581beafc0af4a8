package inga.emit;

import inga.ir.Definition;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Value;
import inga.types.MatrixType;
import inga.types.ScalarType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Writes operators and the built-in functions of numbers. */
final class Arithmetic {
    private static final String REMAINDER = "return a - a / b * b;";
    private static final String MODULUS =
            "int r = a - a / b * b; return r != 0 && (r < 0) != (b < 0) ? r + b : r;";

    private final Output out;
    private final Types types;
    private final Helpers helpers;
    private final Expressions values;

    Arithmetic(Output out, Types types, Helpers helpers, Expressions values) {
        this.out = out;
        this.types = types;
        this.helpers = helpers;
        this.values = values;
    }

    Code write(Inst inst) {
        if (inst.argCount() == 0 || !inst.arg(0).type().isPrimitive()) {
            throw out.refuse("the operation '" + inst.op() + "'");
        }
        Type type = working(inst, inst.arg(0).type());
        Code code = compute(inst, type);
        boolean counts = inst.op().signature() == Signature.INT_COUNT;
        if (!inst.type().isPrimitive() || !inst.type().scalar().isInteger()) {
            return code;
        }
        return types.cast(code, counts ? type.withScalar(ScalarType.I32) : type, inst.type());
    }

    /** The operator with which an instruction can be a compound assignment, or null. */
    @Nullable String compound(Inst inst) {
        String symbol =
                switch (inst.op()) {
                    case FADD, IADD -> "+";
                    case FSUB, ISUB -> "-";
                    case FMUL, IMUL -> "*";
                    case FDIV -> "/";
                    default -> null;
                };
        boolean plain = symbol != null && inst.arg(0).type() == inst.arg(1).type();
        return plain && !(inst.type() instanceof MatrixType) ? symbol : null;
    }

    /** The type that an operand must have: ops carry the sign that GLSL takes from the types. */
    private static Type working(Inst inst, Type type) {
        if (!type.scalar().isInteger() || type.scalar().bits() != 32) {
            return type;
        }
        return switch (inst.op()) {
            case IABS,
                    SSIGN,
                    SMIN,
                    SMAX,
                    SCLAMP,
                    SSHR,
                    SLT,
                    SLE,
                    SDIV,
                    SREM,
                    SMOD,
                    FIND_SMSB,
                    S_TO_F,
                    SMUL_HIGH,
                    LDEXP ->
                    type.withScalar(ScalarType.I32);
            case UMIN, UMAX, UCLAMP, USHR, ULT, ULE, UDIV, UREM, FIND_UMSB, U_TO_F, UMUL_HIGH ->
                    type.withScalar(ScalarType.U32);
            default -> type.withScalar(inst.arg(0).type().scalar());
        };
    }

    private Code operand(Inst inst, Value value) {
        Code code = values.code(value);
        out.at(inst.span());
        return types.cast(code, value.type(), working(inst, value.type()));
    }

    private Code compute(Inst inst, Type type) {
        boolean logical = type.scalar() == ScalarType.BOOL;
        return switch (inst.op()) {
            case FADD, IADD -> infix(inst, "+");
            case FSUB, ISUB -> infix(inst, "-");
            case FMUL, IMUL -> infix(inst, "*");
            case FDIV, SDIV, UDIV -> infix(inst, "/");
            case UREM -> infix(inst, "%");
            // The operator of each language is the remainder that it is read as.
            case SREM -> remainder(inst, new Since(Since.NEVER, Since.NEVER, 300), REMAINDER);
            case SMOD -> remainder(inst, Since.GLSL_ES3, MODULUS);
            case AND -> logical ? logic(inst, "&&") : bitwise(inst, "&");
            case OR -> logical ? logic(inst, "||") : bitwise(inst, "|");
            case XOR -> logical ? compare(inst, "!=", "notEqual") : bitwise(inst, "^");
            case SHL -> bitwise(inst, "<<");
            case USHR, SSHR -> bitwise(inst, ">>");
            case FNEG, INEG -> operand(inst, inst.arg(0)).prefix("-");
            case NOT -> not(inst, type);
            case FEQ, IEQ -> compare(inst, "==", "equal");
            case FNE, INE -> compare(inst, "!=", "notEqual");
            case FLT, SLT, ULT -> compare(inst, "<", "lessThan");
            case FLE, SLE, ULE -> compare(inst, "<=", "lessThanEqual");
            case S_TO_F, U_TO_F -> types.cast(operand(inst, inst.arg(0)), type, inst.type());
            case SMUL_HIGH -> extended(inst, type, "mulHigh", "imulExtended(a, b, r, low)");
            case UMUL_HIGH -> extended(inst, type, "mulHigh", "umulExtended(a, b, r, low)");
            case TRANSPOSE, OUTER_PRODUCT, DETERMINANT, INVERSE -> matrix(inst, type);
            default -> intrinsic(inst, type);
        };
    }

    /** Whether the source had the operands the other way round, as far as the IR shows it. */
    private static boolean isSwapped(Inst inst) {
        return inst.arg(1) instanceof Definition right
                && (!(inst.arg(0) instanceof Definition left) || left.id() > right.id());
    }

    private Code infix(Inst inst, String operator) {
        int first = inst.op().commutes() && isSwapped(inst) ? 1 : 0;
        Value left = inst.arg(first);
        Value right = values.unsplat(inst.arg(1 - first));
        if (right.type() instanceof ScalarType || inst.op().signature() == Signature.SHIFT) {
            return operand(inst, left).infix(operator, operand(inst, right));
        }
        left = values.unsplat(left);
        return operator.equals("*") && left.type() instanceof MatrixType
                ? Code.call("matrixCompMult", operand(inst, left), operand(inst, right))
                : operand(inst, left).infix(operator, operand(inst, right));
    }

    private Code bitwise(Inst inst, String operator) {
        out.require(Since.ES3, "'" + operator + "'");
        return infix(inst, operator);
    }

    private Code remainder(Inst inst, Since own, String body) {
        return out.has(own) ? infix(inst, "%") : helper(inst, inst.op().toString(), body);
    }

    private Code logic(Inst inst, String operator) {
        return inst.type() instanceof ScalarType
                ? infix(inst, operator)
                : helper(inst, inst.op().toString(), "return a " + operator + " b;");
    }

    private Code not(Inst inst, Type type) {
        Code value = operand(inst, inst.arg(0));
        if (type.scalar() != ScalarType.BOOL) {
            out.require(Since.ES3, "'~'");
            return value.prefix("~");
        }
        return type instanceof ScalarType ? value.prefix("!") : Code.call("not", value);
    }

    private Code compare(Inst inst, String operator, String function) {
        boolean swap = isSwapped(inst);
        Code left = operand(inst, inst.arg(swap ? 1 : 0));
        Code right = operand(inst, inst.arg(swap ? 0 : 1));
        return inst.type() instanceof ScalarType
                ? left.infix(swap ? operator.replace('<', '>') : operator, right)
                : Code.call(swap ? function.replace("less", "greater") : function, left, right);
    }

    private Code extended(Inst inst, Type type, String name, String call) {
        out.require(Since.GL400, "an extended multiplication");
        return helper(inst, name, types.name(type.scalar()) + " r, low; " + call + "; return r;");
    }

    private Code matrix(Inst inst, Type type) {
        List<Type> parameters = parameters(inst);
        boolean builtIn = out.has(inst.op() == Op.INVERSE ? new Since(0, 300, 0) : Since.ES3);
        String name =
                switch (inst.op()) {
                    case DETERMINANT -> builtIn ? "determinant" : helpers.determinant(type);
                    case INVERSE -> builtIn ? "inverse" : helpers.inverse(type);
                    case TRANSPOSE ->
                            builtIn
                                    ? "transpose"
                                    : helpers.matrix(true, (MatrixType) inst.type(), parameters);
                    default ->
                            builtIn
                                    ? "outerProduct"
                                    : helpers.matrix(false, (MatrixType) inst.type(), parameters);
                };
        return Code.call(name, operands(inst, 0, 0));
    }

    private Code intrinsic(Inst inst, Type type) {
        Intrinsic function = Intrinsic.of(inst.op());
        if (function == null || (inst.op() == Op.DOT && !type.scalar().isFloat())) {
            throw out.refuse("the operation '" + inst.op() + "'");
        }
        if (!out.has(function.since()) && function.fallback() != null) {
            return helper(inst, function.name(), function.fallback());
        }
        out.require(function.since(), "'" + function.name() + "'");
        List<Code> arguments =
                switch (inst.op()) {
                    case FMIN, FMAX, FMOD, FCLAMP -> operands(inst, 1, inst.argCount());
                    case MIX -> operands(inst, 2, 3);
                    case STEP, SMOOTHSTEP -> operands(inst, 0, inst.argCount() - 1);
                    default -> operands(inst, 0, 0);
                };
        if (inst.op() == Op.BITFIELD_EXTRACT || inst.op() == Op.BITFIELD_INSERT) {
            for (int i = inst.argCount() - 2; i < inst.argCount(); i++) {
                arguments.set(
                        i,
                        types.cast(values.code(inst.arg(i)), inst.arg(i).type(), ScalarType.I32));
            }
        }
        return Code.call(function.name(), arguments);
    }

    /** The operands. Those of a range are given as scalars if they all can be. */
    private List<Code> operands(Inst inst, int from, int to) {
        boolean scalars = true;
        for (int i = from; i < to; i++) {
            scalars &= values.unsplat(inst.arg(i)).type() instanceof ScalarType;
        }
        List<Code> codes = new ArrayList<>();
        for (int i = 0; i < inst.argCount(); i++) {
            Value arg = inst.arg(i);
            codes.add(operand(inst, scalars && i >= from && i < to ? values.unsplat(arg) : arg));
        }
        return codes;
    }

    private static List<Type> parameters(Inst inst) {
        List<Type> parameters = new ArrayList<>();
        for (Value arg : inst.args()) {
            parameters.add(working(inst, arg.type()));
        }
        return parameters;
    }

    private Code helper(Inst inst, String name, String body) {
        List<Type> parameters = parameters(inst);
        String function = helpers.componentWise(name, parameters.getFirst(), parameters, body);
        return Code.call(function, operands(inst, 0, 0));
    }
}
