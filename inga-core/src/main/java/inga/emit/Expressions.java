package inga.emit;

import inga.ir.Constant;
import inga.ir.Construct;
import inga.ir.Definition;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.types.MatrixType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes the values of one function as expressions. */
final class Expressions {
    private final Translator program;
    private final Output out;
    private final Types types;
    private final Schedule schedule;
    private final Arithmetic arithmetic;
    private final @Nullable String[] names;

    Expressions(Translator program, Function function, Schedule schedule) {
        this.program = program;
        this.schedule = schedule;
        out = program.out;
        types = program.types;
        arithmetic = new Arithmetic(out, types, program.helpers, this);
        names = new String[function.valueCount()];
    }

    /** Names a value until the end of the current scope. */
    String name(Definition value, String wanted) {
        String name = out.names.local(wanted);
        names[value.id()] = name;
        return name;
    }

    Code code(Value value) {
        if (value instanceof Constant constant) {
            return types.constant(constant);
        }
        Inst inst = schedule.inlined(value);
        return inst != null
                ? compute(inst)
                : Code.of(Objects.requireNonNull(names[((Definition) value).id()]));
    }

    Code negation(Value condition) {
        Inst inst = schedule.inlined(condition);
        return inst != null && inst.op() == Op.NOT
                ? code(inst.arg(0))
                : code(condition).prefix("!");
    }

    /** The scalar in every component of a value, if the text can name it; else the value. */
    Value unsplat(Value value) {
        if (value instanceof Constant constant && constant.isSplat()) {
            return Constant.of(value.type().scalar(), constant.bits());
        }
        Inst inst = schedule.inlined(value);
        return inst != null && inst.op() == Op.SPLAT ? inst.arg(0) : value;
    }

    /** A write without its semicolon, as a compound assignment where it is one. */
    String assignment(Inst write) {
        out.at(write.span());
        types.requireWhole(write.arg(1).type());
        Code place = code(write.arg(0));
        Inst value = schedule.inlined(write.arg(1));
        String operator = value == null ? null : arithmetic.compound(value);
        for (int i = 0;
                value != null && operator != null && i < (value.op().commutes() ? 2 : 1);
                i++) {
            Inst old = schedule.inlined(value.arg(i));
            if (old != null && old.op() == Op.READ && old.arg(0) == write.arg(0)) {
                String amount = code(unsplat(value.arg(1 - i))).text();
                boolean steps = amount.equals("1") && "+-".contains(operator);
                return place + (steps ? operator + operator : " " + operator + "= " + amount);
            }
        }
        return place + " = " + code(write.arg(1));
    }

    /** The expression of an instruction, whether or not its value has a name. */
    Code compute(Inst inst) {
        out.at(inst.span());
        Type type = inst.type();
        return switch (inst.op()) {
            case IF -> choice((Construct) inst);
            case GLOBAL -> Code.of(program.globals.name(inst.attribute(Global.class)));
            case READ -> read(inst);
            case ACCESS, EXTRACT_DYNAMIC -> index(inst);
            case EXTRACT ->
                    code(inst.arg(0)).suffix(types.selector(inst.arg(0).type(), inst.imm()));
            case SWIZZLE -> swizzle(inst);
            case INSERT -> insert(inst);
            case CONSTRUCT -> {
                types.requireWhole(type);
                yield Code.call(types.name(type), arguments(inst));
            }
            case SPLAT ->
                    type instanceof MatrixType
                            ? code(Constant.zero(type)).infix("+", code(inst.arg(0)))
                            : Code.call(types.name(type), code(inst.arg(0)));
            case CONVERT, F_TO_F -> convert(inst);
            case F_TO_S -> through(inst, ScalarType.I32);
            case F_TO_U -> through(inst, ScalarType.U32);
            case BITCAST -> bitcast(inst);
            case REPACK, PACK_UNORM, PACK_SNORM, UNPACK_UNORM, UNPACK_SNORM -> pack(inst);
            case FREXP_SIGNIFICAND, FREXP_EXPONENT -> frexp(inst);
            case SELECT -> select(inst);
            case EQUAL -> {
                types.requireWhole(inst.arg(0).type());
                yield code(inst.arg(0)).infix("==", code(inst.arg(1)));
            }
            case MATRIX_MULTIPLY -> code(inst.arg(0)).infix("*", code(inst.arg(1)));
            case ARRAY_LENGTH ->
                    types.cast(code(inst.arg(0)).suffix(".length()"), ScalarType.I32, type);
            case CALL -> Code.call(program.name(inst.attribute(Function.class)), arguments(inst));
            case EVAL_CHILD,
                    TEXTURE,
                    IMAGE_STORE,
                    IMAGE_UPDATE,
                    UPDATE,
                    INTERPOLATE,
                    SUBGROUP,
                    BARRIER,
                    FENCE,
                    DFDX,
                    DFDY -> {
                List<Code> arguments = arguments(inst);
                out.at(inst.span());
                yield program.environment.call(inst, arguments);
            }
            default -> arithmetic.write(inst);
        };
    }

    private List<Code> arguments(Inst inst) {
        List<Code> codes = new ArrayList<>();
        for (Value arg : inst.args()) {
            codes.add(code(arg));
        }
        return codes;
    }

    private Code choice(Construct branch) {
        Value condition = branch.arg(0);
        Value yes = branch.body().terminator().arg(0);
        Value no = branch.blocks().getLast().terminator().arg(0);
        if (no.equals(Constant.FALSE)) {
            return code(condition).infix("&&", code(yes));
        }
        return yes.equals(Constant.TRUE)
                ? code(condition).infix("||", code(no))
                : code(condition).choose(code(yes), code(no));
    }

    private Code read(Inst inst) {
        Code place = code(inst.arg(0));
        if (place.text().isEmpty()) {
            throw out.refuse("reading a whole block");
        }
        return place;
    }

    private Code index(Inst inst) {
        Value base = inst.arg(0);
        Type type = base.type() instanceof PointerType pointer ? pointer.pointee() : base.type();
        Code whole = code(base);
        if (inst.arg(1) instanceof Constant constant) {
            int index = (int) constant.bits();
            return whole.text().isEmpty()
                    ? Code.of(program.globals.member(((Inst) base).attribute(Global.class), index))
                    : whole.suffix(types.selector(type, index));
        }
        if (!schedule.isConstantIndex(inst.arg(1))) {
            out.require(Since.ES3, "an index that is not made of constants and loop counters");
        }
        Code index = code(inst.arg(1));
        return whole.suffix("[" + index + "]");
    }

    private Code swizzle(Inst inst) {
        StringBuilder letters = new StringBuilder(".");
        for (int i = 0; i < inst.type().scalarCount(); i++) {
            letters.append("xyzw".charAt((inst.imm() >> 2 * i) & 3));
        }
        return code(inst.arg(0)).suffix(letters.toString());
    }

    private Code insert(Inst inst) {
        Type type = inst.type();
        types.requireWhole(type);
        String body = "a" + types.selector(type, inst.imm()) + " = b; return a;";
        List<Type> parameters = List.of(type, inst.arg(1).type());
        return Code.call(program.helpers.function("with", type, parameters, body), arguments(inst));
    }

    private Code select(Inst inst) {
        List<Code> args = arguments(inst);
        Type type = inst.type();
        if (inst.arg(0).type() instanceof ScalarType) {
            types.requireWhole(type);
            return args.get(0).choose(args.get(1), args.get(2));
        }
        if (type.scalar().isFloat() && out.has(Since.ES3)) {
            return Code.call("mix", args.reversed());
        }
        List<Type> parameters = List.of(inst.arg(0).type(), type, type);
        return Code.call(
                program.helpers.componentWise("select", type, parameters, "return a ? b : c;"),
                args);
    }

    private Code convert(Inst inst) {
        Value from = inst.arg(0);
        Inst bits = schedule.inlined(from);
        if (bits != null && bits.op() == Op.REPACK && isTwoHalves(from)) {
            return half("unpackHalf2x16", bits);
        }
        return types.cast(code(from), from.type(), inst.type());
    }

    private static boolean isTwoHalves(Value value) {
        return value.type() == VectorType.of(ScalarType.F16, 2);
    }

    private Code half(String function, Inst inner) {
        out.require(new Since(420, 300, Since.NEVER), "'" + function + "'");
        return Code.call(function, code(inner.arg(0)));
    }

    private Code through(Inst inst, ScalarType scalar) {
        Type middle = inst.type().withScalar(scalar);
        return types.cast(Code.call(types.name(middle), code(inst.arg(0))), middle, inst.type());
    }

    private Code bitcast(Inst inst) {
        Type from = inst.arg(0).type();
        Type to = inst.type();
        if (from.scalar().isFloat() == to.scalar().isFloat()) {
            return types.cast(code(inst.arg(0)), from, to);
        }
        String target = types.name(to.scalar());
        String name =
                types.name(from.scalar())
                        + "BitsTo"
                        + Character.toUpperCase(target.charAt(0))
                        + target.substring(1);
        out.require(Since.ES3, "'" + name + "'");
        return Code.call(name, code(inst.arg(0)));
    }

    private Code pack(Inst inst) {
        Value from = inst.arg(0);
        Inst halves = schedule.inlined(from);
        if (inst.op() == Op.REPACK
                && isTwoHalves(from)
                && halves != null
                && halves.op() == Op.CONVERT) {
            return half("packHalf2x16", halves);
        }
        boolean packs = from.type() instanceof VectorType;
        Type whole = packs ? inst.type() : from.type();
        int parts = (packs ? from.type() : inst.type()).length();
        String name = packs ? "pack" : "unpack";
        if (inst.op() != Op.REPACK) {
            boolean signed = inst.op() == Op.PACK_SNORM || inst.op() == Op.UNPACK_SNORM;
            name += (signed ? "Snorm" : "Unorm") + (parts == 2 ? "2x16" : "4x8");
            out.require(
                    parts == 4
                            ? Since.GL400
                            : signed ? new Since(420, 300, Since.NEVER) : new Since(400, 300, 300),
                    "'" + name + "'");
        } else if (whole == ScalarType.F64 && parts == 2) {
            name += "Double2x32";
            out.require(Since.desktop(400), "'" + name + "'");
        } else {
            throw out.refuse("packing numbers of 8, 16 or 64 bits");
        }
        return Code.call(name, code(from));
    }

    private Code frexp(Inst inst) {
        out.require(Since.GL400, "'frexp'");
        boolean exponent = inst.op() == Op.FREXP_EXPONENT;
        String body = exponent ? "int e; frexp(a, e); return e;" : "int e; return frexp(a, e);";
        String name = exponent ? "exponent" : "significand";
        List<Type> parameters = List.of(inst.arg(0).type());
        return Code.call(
                program.helpers.componentWise(name, inst.type(), parameters, body),
                arguments(inst));
    }
}
