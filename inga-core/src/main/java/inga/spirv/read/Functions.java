package inga.spirv.read;

import inga.ir.Function;
import inga.ir.Op;
import inga.ir.Param;
import inga.ir.Value;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.types.OpaqueType;
import inga.types.PointerType;
import inga.types.SpecialType;
import inga.types.Type;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds the entry point's function and those that it calls, callees first. */
final class Functions {
    private static final int MAX_CALL_DEPTH = 1000;

    private final Context context;
    private final Map<Integer, Function> built = new LinkedHashMap<>();
    private final Set<Integer> callers = new HashSet<>();

    Functions(Context context) {
        this.context = context;
    }

    Function entry() {
        Function entry = get(context.entry.function(), context.entry.in);
        if (entry.returnType() != SpecialType.VOID || !entry.params().isEmpty()) {
            throw context.entry.in.fault("an entry point must take and return nothing");
        }
        return entry;
    }

    List<Function> all() {
        return List.copyOf(built.values());
    }

    /** Builds an {@code OpFunctionCall}. */
    Value call(Step s) {
        Function callee = get(s.word(0), s.in);
        List<Instruction> parameters = parameters(instructions(s.word(0), s.in));
        s.require(s.count() - 1 == parameters.size(), "the number of arguments is wrong");
        Value[] args = new Value[parameters.size()];
        for (int i = 0; i < args.length; i++) {
            Declared type = context.types.of(parameters.get(i));
            if (type.type instanceof PointerType) {
                Pointers.check(s, s.pointer(i + 1), type);
                args[i] = Pointers.address(s, s.pointer(i + 1));
            } else if (type.type instanceof OpaqueType opaque) {
                args[i] = s.frame().handle(s.word(i + 1), s).build(s, opaque.shadow());
            } else {
                args[i] = s.arg(i + 1, type.type);
            }
        }
        return s.emit(Op.CALL, callee.returnType(), 0, callee, args);
    }

    private Function get(int id, Instruction user) {
        Function function = built.get(id);
        if (function != null) {
            return function;
        }
        if (!callers.add(id)) {
            throw user.fault("recursion is not allowed");
        }
        if (callers.size() > MAX_CALL_DEPTH) {
            throw user.fault("calls can be nested at most " + MAX_CALL_DEPTH + " deep");
        }
        List<Instruction> instructions = instructions(id, user);
        for (Instruction in : instructions) {
            if (in.opcode() == Opcode.OpFunctionCall) {
                get(in.word(2), in);
            }
        }
        callers.remove(id);
        Map<Integer, Type> escaping = new LinkedHashMap<>();
        Frame frame;
        do {
            frame = build(instructions, escaping);
        } while (!frame.isComplete());
        function = frame.b.finish();
        built.put(id, function);
        return function;
    }

    private Frame build(List<Instruction> instructions, Map<Integer, Type> escaping) {
        Instruction head = instructions.getFirst();
        List<Instruction> parameters = parameters(instructions);
        List<Type> types = new ArrayList<>();
        for (Instruction parameter : parameters) {
            Declared type = context.types.of(parameter);
            boolean isData = !(type.type instanceof PointerType || type.type instanceof OpaqueType);
            types.add(isData ? type.data(parameter) : type.type);
        }
        Declared result = context.types.of(head);
        // glslang adds the types of the parameters to a name.
        String name = context.index.name(head.word(1), Index.WHOLE);
        name = name.indexOf('(') > 0 ? name.substring(0, name.indexOf('(')) : name;
        Function function =
                new Function(
                        name,
                        result.is(Opcode.OpTypeVoid) ? result.type : result.data(head),
                        types);

        Frame frame = new Frame(context, function, escaping);
        for (Param param : function.params()) {
            Instruction in = parameters.get(param.index());
            if (param.type() instanceof PointerType) {
                frame.define(in.word(1), Pointer.to(param, context.types.of(in)));
            } else if (param.type() instanceof OpaqueType) {
                frame.define(in.word(1), new Handle(null, param, null));
            } else {
                frame.define(in.word(1), param);
            }
        }
        if (head.word(1) == context.entry.function()) {
            context.globals.runInitializers(frame.b);
        }
        new ControlFlow(frame, new Graph(context.index, instructions)).build();
        return frame;
    }

    private List<Instruction> instructions(int id, Instruction user) {
        List<Instruction> instructions = context.index.functions.get(id);
        if (instructions == null) {
            throw user.fault(context.index.describe(id) + " is not a function");
        }
        return instructions;
    }

    private static List<Instruction> parameters(List<Instruction> function) {
        List<Instruction> parameters = new ArrayList<>();
        for (int i = 0; i < function.size() && function.get(i).opcode() != Opcode.OpLabel; i++) {
            if (function.get(i).opcode() == Opcode.OpFunctionParameter) {
                parameters.add(function.get(i));
            }
        }
        return parameters;
    }
}
