package inga.spirv.read;

import inga.ir.Global;
import inga.source.Refusal;
import inga.source.Span;
import inga.spirv.AddressingModel;
import inga.spirv.Binary;
import inga.spirv.Decoration;
import inga.spirv.Grammar;
import inga.spirv.Instruction;
import inga.spirv.Opcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sorts the instructions of a module, and finds what defines, names and decorates each id. */
final class Index {
    /** Stands for the whole of what an id names, in the place of a member's number. */
    static final int WHOLE = -1;

    /** The value of a decoration that is not there. */
    static final int ABSENT = Global.UNSET;

    /** No later decoration changes the meaning of what is supported. */
    private static final int LAST_DECORATION = Decoration.InputAttachmentIndex;

    private static final Map<Integer, Integer> PLAIN = Map.of();

    final Binary binary;
    final List<Instruction> entryPoints = new ArrayList<>();
    final List<Instruction> modes = new ArrayList<>();

    /** The types, constants and variables outside functions. */
    final List<Instruction> declarations = new ArrayList<>();

    /** By id, each function from its {@code OpFunction} up to, but not including, its end. */
    final Map<Integer, List<Instruction>> functions = new HashMap<>();

    private final Map<Integer, Instruction> definitions = new HashMap<>();
    private final Map<Integer, String> imports = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private final Map<Long, Map<Integer, Integer>> decorations = new HashMap<>();

    Index(Binary binary) {
        this.binary = binary;
        List<Instruction> function = null;
        for (Instruction in : binary.instructions()) {
            define(in);
            if (function == null && in.opcode() == Opcode.OpFunction) {
                function = new ArrayList<>();
                functions.put(in.word(1), function);
            }
            if (function == null) {
                outsideFunctions(in);
            } else if (in.opcode() == Opcode.OpFunctionEnd) {
                function = null;
            } else {
                function.add(in);
            }
        }
        if (function != null) {
            throw function.getFirst().fault("the module ends inside this function");
        }
    }

    static Grammar.Entry entry(Instruction in) {
        Grammar.Entry entry = Grammar.opcodes().entry(in.opcode());
        if (entry == null) {
            throw in.fault("there is no such instruction");
        }
        return entry;
    }

    static Refusal unsupported(Instruction in) {
        return in.fault("this instruction is not supported here");
    }

    static Refusal unsupported(Instruction in, String kind, int value) {
        return in.fault("the " + kind + " " + Grammar.of(kind).name(value) + " is not supported");
    }

    /** The instruction that defines an id, which {@code user} has as an operand. */
    Instruction definition(int id, Instruction user) {
        Instruction definition = definitions.get(id);
        if (definition == null) {
            throw user.fault(describe(id) + " is not defined");
        }
        return definition;
    }

    /** An id for a message. Those of assembly text have been renumbered, so they are not shown. */
    String describe(int id) {
        Instruction definition = definitions.get(id);
        Span place = definition == null ? null : definition.place();
        if (place != null) {
            return "the "
                    + Objects.requireNonNull(definition).name()
                    + " of line "
                    + place.location().line();
        }
        return binary.place(Binary.HEADER_WORDS) != null
                ? "an operand"
                : "%" + Integer.toUnsignedString(id);
    }

    /** The name of the set that an {@code OpExtInst} is from. */
    String setOf(Instruction in) {
        String set = imports.get(in.word(2));
        if (set == null) {
            throw in.fault(describe(in.word(2)) + " is not a set of instructions");
        }
        return set;
    }

    /** Whether an instruction can be left out without changing what the module does. */
    boolean isNonSemantic(Instruction in) {
        return switch (in.opcode()) {
            case Opcode.OpNop, Opcode.OpLine, Opcode.OpNoLine -> true;
            case Opcode.OpExtInst, Opcode.OpExtInstWithForwardRefsKHR ->
                    setOf(in).startsWith("NonSemantic.") || setOf(in).contains("DebugInfo");
            default -> false;
        };
    }

    /** The debug name, which may be empty; without one, a name made of the number. */
    String name(int id, int member) {
        String name = names.get(key(id, member));
        if (name != null) {
            return name;
        }
        return member == WHOLE
                ? "_".concat(Integer.toString(id))
                : "_m".concat(Integer.toString(member));
    }

    /** A decoration's first operand, 0 if it has none, or {@link #ABSENT}. */
    int decoration(int id, int member, int decoration) {
        return decorations.getOrDefault(key(id, member), PLAIN).getOrDefault(decoration, ABSENT);
    }

    boolean has(int id, int member, int decoration) {
        return decoration(id, member, decoration) != ABSENT;
    }

    private void define(Instruction in) {
        Grammar.Entry entry = entry(in);
        if (entry.hasResult()) {
            int id = in.word(entry.hasType() ? 1 : 0);
            if (id <= 0 || id >= binary.bound()) {
                throw in.fault("the id " + Integer.toUnsignedString(id) + " is out of bounds");
            }
            if (definitions.putIfAbsent(id, in) != null) {
                throw in.fault(describe(id) + " is defined again");
            }
        }
    }

    private void outsideFunctions(Instruction in) {
        switch (in.opcode()) {
            case Opcode.OpCapability -> Capabilities.check(in);
            case Opcode.OpExtInstImport -> imports.put(in.word(0), in.string(1));
            case Opcode.OpMemoryModel -> {
                if (in.word(0) != AddressingModel.Logical) {
                    throw unsupported(in, "AddressingModel", in.word(0));
                }
            }
            case Opcode.OpEntryPoint -> entryPoints.add(in);
            case Opcode.OpExecutionMode, Opcode.OpExecutionModeId -> modes.add(in);
            case Opcode.OpName -> names.put(key(in.word(0), WHOLE), in.string(1));
            case Opcode.OpMemberName -> names.put(key(in.word(0), in.word(1)), in.string(2));
            case Opcode.OpDecorate -> decorate(in, WHOLE, 1);
            case Opcode.OpMemberDecorate -> decorate(in, in.word(1), 2);
            case Opcode.OpGroupDecorate, Opcode.OpGroupMemberDecorate -> applyGroup(in);
            // An extension matters only through its capabilities and instructions.
            case Opcode.OpExtension,
                    Opcode.OpString,
                    Opcode.OpSource,
                    Opcode.OpSourceContinued,
                    Opcode.OpSourceExtension,
                    Opcode.OpModuleProcessed,
                    Opcode.OpDecorationGroup,
                    Opcode.OpDecorateId,
                    Opcode.OpDecorateString,
                    Opcode.OpMemberDecorateString -> {}
            default -> {
                if (!isNonSemantic(in)) {
                    declarations.add(in);
                }
            }
        }
    }

    private void decorate(Instruction in, int member, int at) {
        int decoration = in.word(at);
        if (decoration < 0 || decoration > LAST_DECORATION) {
            return;
        }
        int value = in.count() > at + 1 ? in.word(at + 1) : 0;
        if (value < 0) {
            throw in.fault("the value " + Integer.toUnsignedString(value) + " is too large");
        }
        // Zero is rounding to the nearest, which all conversions do.
        if (decoration == Decoration.FPRoundingMode && value != 0) {
            throw unsupported(in, "FPRoundingMode", value);
        }
        decorationsOf(in.word(0), member).put(decoration, value);
    }

    private void applyGroup(Instruction in) {
        Map<Integer, Integer> group = Map.copyOf(decorationsOf(in.word(0), WHOLE));
        boolean members = in.opcode() == Opcode.OpGroupMemberDecorate;
        for (int at = 1; at < in.count(); at += members ? 2 : 1) {
            decorationsOf(in.word(at), members ? in.word(at + 1) : WHOLE).putAll(group);
        }
    }

    private Map<Integer, Integer> decorationsOf(int id, int member) {
        decorations.putIfAbsent(key(id, member), new HashMap<>());
        return Objects.requireNonNull(decorations.get(key(id, member)));
    }

    private static long key(int id, int member) {
        // The product spreads the hash codes of neighbouring ids and members.
        return ((long) id << 32 | Integer.toUnsignedLong(member)) * 0x9E3779B97F4A7C15L;
    }
}
