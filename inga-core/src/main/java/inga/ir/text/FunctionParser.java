package inga.ir.text;

import inga.ir.Atomic;
import inga.ir.Builder;
import inga.ir.Builtin;
import inga.ir.Construct;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Signature;
import inga.ir.Subgroup;
import inga.ir.Validator;
import inga.ir.Value;
import inga.source.Refusal;
import inga.source.Span;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one function, from its name on. */
final class FunctionParser {
    private static final Map<String, Op> OPS = new HashMap<>();

    static {
        for (Op op : Op.values()) {
            OPS.put(op.toString(), op);
        }
    }

    private final Tokens in;
    private final Declarations declarations;
    private final String name;
    private final Builder b;
    private final Map<String, Value> values = new HashMap<>();
    private final Map<String, Construct> labels = new HashMap<>();
    private final List<Construct> open = new ArrayList<>();

    /** Where the current instruction starts. */
    private Span start;

    FunctionParser(Tokens in, Declarations declarations) {
        this.in = in;
        this.declarations = declarations;
        start = in.here();
        name = declarations.newName("&");
        List<String> names = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        in.expect("(");
        while (isNameNext(names)) {
            names.add(in.name("%"));
            in.expect(":");
            types.add(declarations.type());
        }
        in.expect(")");
        Type result = in.accept("->") ? declarations.type() : SpecialType.VOID;
        b = new Builder(new Function(Declarations.plain(name), result, types));
        define(names, b.function().params());
    }

    Function run() {
        try {
            block();
            in.endLine();
            Validator.check(b.finish(), Op.Level.LANES);
        } catch (Validator.Fault fault) {
            Inst inst = fault.inst();
            throw new Refusal(
                    inst == null || inst.span() == null ? start : inst.span(),
                    String.valueOf(fault.getMessage()));
        }
        declarations.declare(name, b.function());
        return b.function();
    }

    private void block() {
        in.descend();
        in.expect("{");
        in.endLine();
        while (!in.accept("}")) {
            instruction();
            in.endLine();
        }
        in.ascend();
    }

    private void instruction() {
        start = in.here();
        b.at(start);
        List<String> results = new ArrayList<>();
        while (isNameNext(results)) {
            results.add(in.name("%"));
        }
        Type stated = !results.isEmpty() && in.accept(":") ? declarations.type() : null;
        if (!results.isEmpty()) {
            in.expect("=");
        }
        Op op = op();
        require(b.isReachable() || op == Op.UNREACHABLE, "nothing leads to this instruction");
        int imm =
                in.peek().startsWith("#")
                        ? (int) in.number(Integer.MIN_VALUE, Integer.MAX_VALUE)
                        : 0;
        if (op == Op.IF || op == Op.LOOP || op == Op.SCOPE) {
            define(results, construct(op, imm));
        } else if (op.isTerminator()) {
            terminator(op);
            define(results, List.of());
        } else {
            Value value = plain(op, imm, stated);
            define(results, value.type() == SpecialType.VOID ? List.of() : List.of(value));
        }
    }

    /** Whether a list of names goes on; takes the comma if so. */
    private boolean isNameNext(List<String> names) {
        return names.isEmpty() ? in.peek().startsWith("%") : in.accept(",");
    }

    private Op op() {
        Op op = OPS.get(in.peek());
        if (op == null) {
            throw in.expected("an op");
        }
        in.next();
        return op;
    }

    private Value plain(Op op, int imm, @Nullable Type stated) {
        Object attribute = attribute(op);
        Value[] args = operands().toArray(new Value[0]);
        Signature signature = op.signature();
        Type type = op == Op.LOCAL || op == Op.MEMORY ? SpecialType.MEMORY : SpecialType.VOID;
        if (stated != null) {
            type = stated;
        } else if (signature.infersResult()
                && args.length == signature.arity()
                && args[0].type().isPrimitive()) {
            Type first = args[0].type();
            type = signature.accepts(first.scalar()) ? signature.result(args) : first;
        }
        Validator.check(op, type, imm, attribute, args);
        return b.emit(op, type, imm, attribute, args);
    }

    private @Nullable Object attribute(Op op) {
        if (op == Op.LOCAL || op == Op.MEMORY || op == Op.GLOBAL || op == Op.CALL) {
            return declarations.reference();
        }
        if (!in.accept("<")) {
            return null;
        }
        Object attribute =
                switch (op) {
                    case ATOMIC, UPDATE, IMAGE_UPDATE ->
                            in.expect(Atomic.values(), "an atomic operation");
                    case INPUT -> in.expect(Builtin.values(), "a built-in");
                    case TEXTURE ->
                            new Lookup(
                                    in.expect(Lookup.Kind.values(), "a lookup"),
                                    in.accept("projective"),
                                    in.accept("offset"));
                    case SUBGROUP ->
                            new Subgroup(
                                    in.expect(Subgroup.Kind.values(), "a subgroup operation"),
                                    OPS.containsKey(in.peek()) ? op() : null,
                                    in.peek().equals(">") ? 0 : in.count());
                    default -> in.peek().equals(">") ? "" : in.next();
                };
        in.expect(">");
        return attribute;
    }

    private List<Value> construct(Op op, int imm) {
        String label = in.peek().startsWith("^") ? in.next() : "";
        List<String> params = new ArrayList<>();
        List<Value> args = new ArrayList<>();
        while (op == Op.LOOP && isNameNext(params)) {
            params.add(in.name("%"));
            in.expect("=");
            args.add(operand());
        }
        if (op == Op.IF) {
            args.add(operand());
            require(args.getFirst().type() == ScalarType.BOOL, "the condition must be a bool");
        }
        Span own = start;
        Construct construct = b.begin(op, imm, args.toArray(new Value[0]));
        labels.put(label, construct);
        open.add(construct);
        define(params, construct.params());
        block();
        if (op == Op.IF && in.accept("else")) {
            start = own;
            checkFallingOut(construct);
            b.beginElse();
            block();
        }
        start = own;
        checkFallingOut(construct);
        require(
                op != Op.IF || construct.blocks().size() == 2 || givesNothing(construct),
                "an if with results needs an else");
        open.removeLast();
        return b.end();
    }

    private void checkFallingOut(Construct construct) {
        require(
                !b.isReachable() || construct.op() == Op.LOOP || givesNothing(construct),
                "a block must end in an exit with the results");
    }

    private static boolean givesNothing(Construct construct) {
        return construct.exits().isEmpty() || construct.exits().getFirst().argCount() == 0;
    }

    private void terminator(Op op) {
        if (op != Op.EXIT && op != Op.REPEAT) {
            b.terminate(op, operands().toArray(new Value[0]));
            return;
        }
        require(!open.isEmpty(), op + " is outside any construct");
        if (op == Op.REPEAT) {
            require(open.getLast().op() == Op.LOOP, "repeat is not directly in a loop");
            b.repeat(operands());
            return;
        }
        Construct target = in.peek().startsWith("^") ? labels.get(in.next()) : open.getLast();
        if (target == null || !open.contains(target)) {
            throw in.error("no construct around this has that label");
        }
        List<Value> results = operands();
        List<Inst> exits = target.exits();
        require(
                exits.isEmpty() || exits.getFirst().argCount() == results.size(),
                "an earlier exit gives another number of results");
        b.exit(target, results);
    }

    private List<Value> operands() {
        List<Value> operands = new ArrayList<>();
        while (operands.isEmpty() ? !in.atLineEnd() : in.accept(",")) {
            operands.add(operand());
        }
        return operands;
    }

    private Value operand() {
        if (!in.peek().startsWith("%")) {
            return declarations.constant();
        }
        String used = in.next();
        Value value = values.get(used);
        if (value == null || !b.isVisible(value)) {
            throw in.error(used + (value == null ? " is not defined" : " is not visible here"));
        }
        return value;
    }

    private void define(List<String> names, List<? extends Value> defined) {
        require(
                names.size() == defined.size(),
                "this gives " + defined.size() + " values, not " + names.size());
        for (int i = 0; i < names.size(); i++) {
            require(
                    values.put(names.get(i), defined.get(i)) == null,
                    names.get(i) + " is defined twice");
        }
    }

    private void require(boolean holds, String message) {
        if (!holds) {
            throw new Refusal(start, message);
        }
    }
}
