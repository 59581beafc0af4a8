package inga.lang.builtin;

import inga.ir.Atomic;
import inga.ir.Constant;
import inga.ir.Op;
import inga.ir.Subgroup;
import inga.ir.Value;
import inga.lang.tree.Emitter;
import inga.lang.tree.Operation;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * The meaning of a built-in function, written as IR ops: steps parted by {@code ;}, of which the
 * last is the result. A step is {@code $0} for an argument, a number, or {@code
 * op.detail:type(steps)}.
 *
 * <ul>
 *   <li>An op without parentheses takes all the arguments.
 *   <li>A detail is the op's {@code imm}, or names its attribute.
 *   <li>{@code a|b|c|d} picks by the first operand: float, signed, unsigned, bool. The last one
 *       stands for those that are left out.
 *   <li>Without a {@link Generic} type, an op has the one that its signature or the function gives.
 *   <li>A number takes the component type of its neighbours, and scalars are splatted as needed.
 * </ul>
 */
record Template(String text, Generic generic) implements Operation {
    private static final Op[] OPS = Op.values();

    /** The value of {@code gl_ScopeSubgroup} and {@code gl_ScopeInvocation}. */
    private static final int SUBGROUP_SCOPE = 3;

    private static final int INVOCATION_SCOPE = 4;

    @Override
    public Value build(Emitter out, Type result, Value[] args) {
        Reader reader = new Reader(out, result, args);
        Value last;
        do {
            last = reader.step();
        } while (reader.skip(';'));
        return last;
    }

    private final class Reader {
        private final Emitter out;
        private final Type result;
        private final Value[] args;
        private int position;

        Reader(Emitter out, Type result, Value[] args) {
            this.out = out;
            this.result = result;
            this.args = args;
        }

        Value step() {
            if (skip('$')) {
                return args[text.charAt(position++) - '0'];
            }
            String head = word();
            Type stated = skip(':') ? generic.resolve(word()) : null;
            return apply(head.split("\\.", 0), stated, skip('(') ? operands() : args.clone());
        }

        private Value[] operands() {
            List<@Nullable Value> values = new ArrayList<>();
            List<String> numbers = new ArrayList<>();
            ScalarType scalar = null;
            while (!skip(')')) {
                char first = text.charAt(position);
                Value value = Character.isDigit(first) || first == '-' ? null : step();
                numbers.add(value == null ? word() : "");
                values.add(value);
                if (value != null && (scalar == null || scalar == ScalarType.BOOL)) {
                    scalar = componentType(value);
                }
                skip(',');
            }
            Value[] operands = new Value[values.size()];
            for (int i = 0; i < operands.length; i++) {
                Value value = values.get(i);
                operands[i] = value != null ? value : number(numbers.get(i), scalar);
            }
            return operands;
        }

        private Constant number(String digits, @Nullable ScalarType beside) {
            ScalarType type = beside == null ? result.scalar() : beside;
            return type.isFloat()
                    ? Constant.ofFloat(type, Double.parseDouble(digits))
                    : Constant.of(type, Long.parseLong(digits));
        }

        private Value apply(String[] head, @Nullable Type stated, Value[] operands) {
            for (int i = 0; i < head.length; i++) {
                head[i] = head[i].indexOf('|') < 0 ? head[i] : pick(head[i], operands[0]);
            }
            Type type = stated == null ? result : stated;
            return switch (head[0]) {
                case "subgroup" -> subgroup(head, type, operands);
                case "update" -> {
                    Atomic atomic = Table.constant(Atomic.values(), head[1]);
                    yield out.emit(Op.UPDATE, type, 0, atomic, operands);
                }
                case "control_barrier" -> controlBarrier(((Constant) operands[0]).bits());
                case "add_saturating" -> addSaturating(operands[0], operands[1]);
                default -> {
                    int imm = head.length > 1 ? Integer.parseInt(head[1]) : 0;
                    yield instruction(Table.constant(OPS, head[0]), imm, type, operands);
                }
            };
        }

        private Value instruction(Op op, int imm, Type fallback, Value[] operands) {
            if (op.isComponentWise()) {
                for (Value widest : operands) {
                    for (int i = 0; i < operands.length; i++) {
                        operands[i] = out.splat(operands[i], widest.type());
                    }
                }
            }
            Type type = op.hasEffect() ? SpecialType.VOID : fallback;
            if (op.signature().infersResult()) {
                type = op.signature().result(operands);
            }
            return out.emit(op, type, imm, null, operands);
        }

        private Value subgroup(String[] head, Type type, Value[] operands) {
            Subgroup.Kind kind = Table.constant(Subgroup.Kind.values(), head[1]);
            Op combine = head.length > 2 ? Table.constant(OPS, head[2]) : null;
            int arity = kind == Subgroup.Kind.REDUCE ? 1 : 2;
            if (operands.length <= arity) {
                return out.emit(Op.SUBGROUP, type, 0, new Subgroup(kind, combine, 0), operands);
            }
            long size = ((Constant) operands[arity]).bits();
            Subgroup clustered = new Subgroup(kind, combine, (int) Math.min(size, 1 << 30));
            Value[] rest = List.of(operands).subList(0, arity).toArray(new Value[0]);
            return out.emit(Op.SUBGROUP, type, 0, clustered, rest);
        }

        private Value controlBarrier(long scope) {
            Value fence = out.op(Op.FENCE, SpecialType.VOID);
            if (scope == SUBGROUP_SCOPE) {
                return out.emit(Op.FENCE, SpecialType.VOID, 2, null);
            }
            return scope == INVOCATION_SCOPE ? fence : out.op(Op.BARRIER, SpecialType.VOID);
        }

        private Value addSaturating(Value a, Value b) {
            ScalarType type = result.scalar();
            Value sum = out.op(Op.IADD, a, b);
            if (type.isUnsigned()) {
                return out.op(Op.SELECT, out.op(Op.ULT, sum, a), Constant.of(type, -1), sum);
            }
            Value signs = out.op(Op.AND, out.op(Op.XOR, sum, a), out.op(Op.XOR, sum, b));
            Value limit =
                    out.op(
                            Op.XOR,
                            out.op(Op.SSHR, a, Constant.i32(type.bits() - 1)),
                            Constant.of(type, type.mask() >>> 1));
            return out.op(Op.SELECT, out.op(Op.SLT, signs, Constant.zero(type)), limit, sum);
        }

        private String word() {
            int start = position;
            while (position < text.length() && "(),:;".indexOf(text.charAt(position)) < 0) {
                position++;
            }
            return text.substring(start, position);
        }

        boolean skip(char wanted) {
            boolean found = position < text.length() && text.charAt(position) == wanted;
            position += found ? 1 : 0;
            return found;
        }
    }

    private static String pick(String alternatives, Value operand) {
        ScalarType type = componentType(operand);
        int index = type.isFloat() ? 0 : type.isSigned() ? 1 : type.isUnsigned() ? 2 : 3;
        String[] options = alternatives.split("\\|", 0);
        return options[Math.min(index, options.length - 1)];
    }

    /** Of a value or what it points at; a counter counts in unsigned integers. */
    private static ScalarType componentType(Value value) {
        Type type = value.type() instanceof PointerType pointer ? pointer.pointee() : value.type();
        return type.isPrimitive() ? type.scalar() : ScalarType.U32;
    }
}
