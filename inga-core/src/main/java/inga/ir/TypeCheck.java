package inga.ir;

import static inga.types.ScalarType.BOOL;
import static inga.types.ScalarType.I32;
import static inga.types.SpecialType.MEMORY;
import static inga.types.SpecialType.VOID;

import inga.types.ArrayType;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.StructType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.ArrayList;
import java.util.List;

/** The {@link Validator}'s check of one instruction's operands, attribute and result. */
final class TypeCheck {
    private final Inst inst;
    private final Op.Level level;
    private final Type result;

    TypeCheck(Inst inst, Op.Level level) {
        this.inst = inst;
        this.level = level;
        result = inst.type();
    }

    void run() {
        if (inst.op().isComponentWise()) {
            componentWise();
        } else if (inst.op().level() == Op.Level.HIGH) {
            high();
        } else {
            low();
        }
    }

    private void componentWise() {
        Signature signature = inst.op().signature();
        arity(signature.arity());
        Type first = type(0);
        if (signature == Signature.SELECT) {
            boolean eachComponent = result instanceof VectorType && first != BOOL;
            is(result, eachComponent ? result.withScalar(BOOL) : BOOL, result, result);
            return;
        }
        require(first.isPrimitive() && signature.accepts(first.scalar()), "takes no " + first);
        for (int i = 1; i < inst.argCount(); i++) {
            if (signature == Signature.SHIFT || signature == Signature.SCALE) {
                boolean fits = level == Op.Level.HIGH ? isInteger(type(i)) : type(i) == I32;
                require(fits, "cannot count with a " + type(i));
            } else {
                same(type(i), first);
            }
        }
        if (signature.infersResult()) {
            same(result, signature.result(inst.args));
        } else {
            boolean shaped =
                    result.isPrimitive()
                            && result.length() == first.length()
                            && result.scalarCount() == first.scalarCount();
            require(
                    shaped && converts(first.scalar(), result.scalar()),
                    "makes no " + result + " of a " + first);
        }
    }

    private boolean converts(ScalarType from, ScalarType to) {
        return switch (inst.op()) {
            case S_TO_F, U_TO_F, F_TO_F -> to.isFloat();
            case BITCAST -> from.bits() == to.bits();
            case LOW_WORD, HIGH_WORD -> from.bits() == 64 && to.lowered() == I32;
            case CONVERT -> true;
            default -> to.isInteger();
        };
    }

    private void low() {
        switch (inst.op()) {
            case PACK_64 -> {
                is(result, I32, I32);
                require(
                        result instanceof ScalarType wide && wide.bits() == 64,
                        "gives no " + result);
            }
            case INPUT -> {
                is(result);
                attribute(Builtin.class);
            }
            case LOCAL, MEMORY -> {
                is(MEMORY);
                boolean local = attribute(Memory.class).kind() == Memory.Kind.LOCAL;
                require(local == (inst.op() == Op.LOCAL), "names the wrong kind of memory");
            }
            case LOAD -> access(result, 0);
            case STORE -> {
                arity(4);
                access(type(3), 1);
                same(result, VOID);
            }
            case ATOMIC ->
                    access(result, attribute(Atomic.class) == Atomic.COMPARE_EXCHANGE ? 2 : 1);
            case ARGUMENT, LANE_INDEX -> is(I32);
            case BALLOT -> is(I32, BOOL);
            case SHUFFLE -> is(result, result, I32);
            case QUAD_SWIZZLE -> is(result, result);
            case IF -> is(VOID, BOOL);
            case BARRIER, FENCE, SCOPE, UNREACHABLE -> is(VOID);
            default -> {}
        }
    }

    private void access(Type data, int values) {
        List<Type> operands = new ArrayList<>(List.of(MEMORY, I32, BOOL));
        for (int i = 0; i < values; i++) {
            operands.add(data);
        }
        is(result, operands.toArray(new Type[0]));
        require(inst.arg(0).is(Op.LOCAL) || inst.arg(0).is(Op.MEMORY), "must name its memory");
        require(values == 0 || !inst.memory().isReadOnly(), "writes read-only memory");
        int bytes = inst.imm();
        boolean sized = Integer.bitCount(bytes) == 1 && bytes <= 8;
        require(
                sized && data instanceof ScalarType,
                "cannot move a " + data + " in " + bytes + " bytes");
    }

    /** Checks the ops that move values about; linear algebra and lookups are the front end's. */
    private void high() {
        switch (inst.op()) {
            case CONSTRUCT -> {
                arity(result.length());
                for (int i = 0; i < inst.argCount(); i++) {
                    same(type(i), result.element(i));
                }
            }
            case SPLAT -> {
                require(result.isPrimitive(), "gives no " + result);
                is(result, result.scalar());
            }
            case EXTRACT -> is(part(type(0), inst.imm()), type(0));
            case INSERT -> is(result, result, part(result, inst.imm()));
            case EXTRACT_DYNAMIC -> is(part(type(0), 0), type(0), index());
            case SWIZZLE -> swizzle();
            case EQUAL -> is(BOOL, type(0), type(0));
            case ANY, ALL -> is(BOOL, type(0).isPrimitive() ? type(0).withScalar(BOOL) : BOOL);
            case VAR -> require(result instanceof PointerType, "must give a pointer");
            case GLOBAL -> is(new PointerType(attribute(Global.class).type));
            case ACCESS -> is(new PointerType(accessed()), type(0), index());
            case READ -> is(pointee(), type(0));
            case WRITE -> is(VOID, type(0), pointee());
            case CALL -> call(attribute(Function.class));
            case UPDATE, IMAGE_UPDATE -> attribute(Atomic.class);
            case TEXTURE -> attribute(Lookup.class);
            case SUBGROUP -> attribute(Subgroup.class);
            default -> {}
        }
    }

    private void swizzle() {
        arity(1);
        require(type(0) instanceof VectorType && result.isPrimitive(), "takes no " + type(0));
        for (int i = 0; i < result.scalarCount(); i++) {
            same(result.scalar(), part(type(0), inst.imm() >> 2 * i & 3));
        }
    }

    private void call(Function callee) {
        Type[] params = new Type[callee.params().size()];
        for (Param param : callee.params()) {
            params[param.index()] = param.type();
        }
        is(callee.returnType(), params);
    }

    private Type accessed() {
        if (!(pointee() instanceof StructType struct)) {
            require(pointee().length() > 0 || pointee() instanceof ArrayType, "finds no parts");
            return pointee().element(0);
        }
        require(
                index() instanceof ScalarType && inst.arg(1) instanceof Constant,
                "needs a constant member");
        return part(struct, (int) ((Constant) inst.arg(1)).bits());
    }

    private Type part(Type composite, int index) {
        require(
                index >= 0 && index < composite.length(),
                "finds no part " + index + " in a " + composite);
        return composite.element(index);
    }

    private Type pointee() {
        require(type(0) instanceof PointerType, "needs a pointer");
        return ((PointerType) type(0)).pointee();
    }

    private Type index() {
        require(type(1) instanceof ScalarType && isInteger(type(1)), "needs an integer index");
        return type(1);
    }

    private static boolean isInteger(Type type) {
        return type.isPrimitive() && type.scalar().isInteger();
    }

    private void is(Type gives, Type... takes) {
        arity(takes.length);
        same(result, gives);
        for (int i = 0; i < takes.length; i++) {
            same(type(i), takes[i]);
        }
    }

    /** Signs and relaxed precision do not count, since ops carry what matters of them. */
    private void same(Type found, Type expected) {
        boolean alike =
                found.isPrimitive()
                        && expected.isPrimitive()
                        && found.withScalar(found.scalar().lowered())
                                == expected.withScalar(expected.scalar().lowered());
        if (!alike && !found.equals(expected)) {
            throw new Validator.Fault(inst, "has a " + found + " where a " + expected + " belongs");
        }
    }

    private Type type(int index) {
        require(index < inst.argCount(), "has too few operands");
        return inst.arg(index).type();
    }

    private void arity(int count) {
        require(inst.argCount() == count, "must have " + count + " operands");
    }

    private <T> T attribute(Class<T> kind) {
        require(kind.isInstance(inst.attribute()), "needs a " + kind.getSimpleName());
        return inst.attribute(kind);
    }

    private void require(boolean holds, String message) {
        Validator.require(holds, inst, message);
    }
}
