package inga.spirv.read;

import inga.ir.Builder;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Op;
import inga.ir.Program;
import inga.ir.Value;
import inga.spirv.BuiltIn;
import inga.spirv.Decoration;
import inga.spirv.Grammar;
import inga.spirv.ImageFormat;
import inga.spirv.Instruction;
import inga.spirv.Opcode;
import inga.spirv.StorageClass;
import inga.types.PointerType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads the variables of a module, and keeps track of those that the entry point uses. */
final class Globals {
    private static final int MAX_BINDINGS = 4096;

    /** In the order of {@link Global.Flag}. */
    private static final int[] FLAGS = {
        Decoration.NonWritable, Decoration.NonReadable, Decoration.Coherent, Decoration.Flat,
        Decoration.NoPerspective, Decoration.Centroid, Decoration.Sample, Decoration.Invariant
    };

    private final Context context;
    private final Index index;
    private final BlockLayouts layouts;
    private final Map<Integer, Pointer> pointers = new HashMap<>();

    /** Every variable in order, with the instruction that declares it. */
    private final Map<Global, Instruction> all = new LinkedHashMap<>();

    private final Map<Global, Integer> builtIns = new HashMap<>();

    /** The IR has no blocks of built-ins, so each of their members is a variable. */
    private final Set<Global> splitBlocks = new HashSet<>();

    private final Set<Global> used = new HashSet<>();
    private final Map<Global, Constant> initial = new LinkedHashMap<>();
    private @Nullable Global helper;

    Globals(Context context) {
        this.context = context;
        index = context.index;
        layouts = new BlockLayouts(index);
    }

    @Nullable Pointer find(int id) {
        return pointers.get(id);
    }

    Map<Global, Instruction> all() {
        return all;
    }

    boolean isSplit(Global block) {
        return splitBlocks.contains(block);
    }

    void declare(Instruction in) {
        Declared pointer = context.types.pointerOf(in);
        Declared type = pointer.part(0);
        if (pointer.storage() != in.word(2)) {
            throw in.fault("the storage class is not that of the type");
        }
        Global global = create(in, type.type, space(in, type), in.word(1), Index.WHOLE);
        Declared core = type.innermost();
        switch (global.space) {
            case UNIFORM_BLOCK, STORAGE_BLOCK, PUSH_CONSTANT -> block(in, global, type);
            case UNIFORM -> {
                if (type.unsized || !type.opaque) {
                    type.data(in);
                }
                if (core.is(Opcode.OpTypeImage) && core.in.word(7) != ImageFormat.Unknown) {
                    global.format = formatName(core.in.word(7));
                }
            }
            case INPUT, OUTPUT -> {
                type.data(in);
                if (core.is(Opcode.OpTypeStruct)
                        && index.has(core.id(), Index.WHOLE, Decoration.Block)) {
                    addMembers(in, global, core);
                }
            }
            default -> type.data(in);
        }
        if (type == core
                && index.has(type.id(), 0, Decoration.BuiltIn)
                && !global.members.isEmpty()) {
            splitBlocks.add(global);
            for (Global member : global.members) {
                all.put(member, in);
            }
        } else {
            all.put(global, in);
        }
        if (in.count() > 3) {
            initialize(in, global, context.constants.get(in.word(3), in));
        }
        pointers.put(in.word(1), Pointer.to(global, type, pointer.storage()));
    }

    /** The IR's pointer to a variable, which must be one that the entry point's stage can have. */
    Value use(Global global, Instruction user, Builder b) {
        if (used.add(global)) {
            Integer builtIn = builtIns.get(global);
            if (builtIn != null) {
                global.builtin = BuiltIns.of(builtIn, global, context.entry.stage, user);
            } else if (global.space == Global.Space.SHARED) {
                context.entry.require(Program.Stage.COMPUTE, user);
            } else if (isInterface(global) && context.entry.stage == Program.Stage.COMPUTE) {
                throw user.fault("a compute shader has only built-in inputs, and no outputs");
            }
        }
        return b.emit(Op.GLOBAL, new PointerType(global.type), 0, global);
    }

    /** The variable that says whether an invocation is a helper. */
    Global helper(Instruction user) {
        if (helper == null) {
            helper = new Global("gl_HelperInvocation", ScalarType.BOOL, Global.Space.INPUT, null);
            builtIns.put(helper, BuiltIn.HelperInvocation);
            all.put(helper, user);
        }
        return helper;
    }

    /** Builds the writes of the initializers, with which the entry starts. */
    void runInitializers(Builder b) {
        for (Map.Entry<Global, Constant> entry : initial.entrySet()) {
            Global global = entry.getKey();
            Instruction in = Objects.requireNonNull(all.get(global));
            if (global.space == Global.Space.PRIVATE || context.entry.lists(in.word(1))) {
                b.op(Op.WRITE, SpecialType.VOID, use(global, in, b), entry.getValue());
            }
        }
    }

    /** What the entry point uses, and what else belongs to it. */
    List<Global> listed() {
        List<Global> listed = new ArrayList<>();
        for (Map.Entry<Global, Instruction> entry : all.entrySet()) {
            Global global = entry.getKey();
            boolean belongs =
                    context.entry.lists(entry.getValue().word(1))
                            || (index.entryPoints.size() == 1 && !isInterface(global));
            if (used.contains(global) || (belongs && !builtIns.containsKey(global))) {
                listed.add(global);
            }
        }
        return List.copyOf(listed);
    }

    private static boolean isInterface(Global global) {
        return global.space == Global.Space.INPUT || global.space == Global.Space.OUTPUT;
    }

    private Global.Space space(Instruction in, Declared type) {
        return switch (in.word(2)) {
            case StorageClass.Private -> Global.Space.PRIVATE;
            case StorageClass.Workgroup -> Global.Space.SHARED;
            case StorageClass.Input -> Global.Space.INPUT;
            case StorageClass.Output -> Global.Space.OUTPUT;
            case StorageClass.UniformConstant -> Global.Space.UNIFORM;
            case StorageClass.PushConstant -> Global.Space.PUSH_CONSTANT;
            case StorageClass.StorageBuffer -> Global.Space.STORAGE_BLOCK;
            case StorageClass.Uniform ->
                    index.has(type.innermost().id(), Index.WHOLE, Decoration.BufferBlock)
                            ? Global.Space.STORAGE_BLOCK
                            : Global.Space.UNIFORM_BLOCK;
            default -> throw Index.unsupported(in, "StorageClass", in.word(2));
        };
    }

    private Global create(Instruction in, Type type, Global.Space space, int id, int member) {
        Global global = new Global(index.name(id, member), type, space, in.place());
        for (int i = 0; i < FLAGS.length; i++) {
            if (index.has(id, member, FLAGS[i])) {
                global.flags.add(Global.Flag.values()[i]);
            }
        }
        if (index.has(id, member, Decoration.Volatile)) {
            global.flags.add(Global.Flag.COHERENT);
        }
        global.set = index.decoration(id, member, Decoration.DescriptorSet);
        global.binding = index.decoration(id, member, Decoration.Binding);
        global.location = index.decoration(id, member, Decoration.Location);
        global.component = index.decoration(id, member, Decoration.Component);
        global.index = index.decoration(id, member, Decoration.Index);
        global.attachment = index.decoration(id, member, Decoration.InputAttachmentIndex);
        if (index.has(id, member, Decoration.BuiltIn)) {
            builtIns.put(global, index.decoration(id, member, Decoration.BuiltIn));
        }
        return global;
    }

    private void block(Instruction in, Global global, Declared type) {
        Declared core = type.innermost();
        if (!core.is(Opcode.OpTypeStruct)
                || (type != core && global.space == Global.Space.PUSH_CONSTANT)) {
            throw in.fault("a block must be a struct");
        }
        long bindings = 1;
        for (Declared array = type; array != core; array = array.part(0)) {
            bindings *= array.type.length();
            if (bindings < 1 || bindings > MAX_BINDINGS) {
                throw in.fault("an array of blocks must have a length from 1 to " + MAX_BINDINGS);
            }
        }
        if (core.unsized && global.space != Global.Space.STORAGE_BLOCK) {
            throw in.fault("only a storage buffer can hold a run-time array");
        }
        global.layout = layouts.of(core);
        addMembers(in, global, core);
        boolean readOnly = true;
        for (Global member : global.members) {
            readOnly &= member.flags.contains(Global.Flag.READ_ONLY);
            if (member.flags.contains(Global.Flag.COHERENT)) {
                global.flags.add(Global.Flag.COHERENT);
            }
        }
        if (readOnly) {
            global.flags.add(Global.Flag.READ_ONLY);
        }
    }

    private void addMembers(Instruction in, Global block, Declared struct) {
        List<Global> members = new ArrayList<>();
        for (int i = 0; i < struct.parts.size(); i++) {
            members.add(create(in, struct.part(i).type, block.space, struct.id(), i));
        }
        block.members = List.copyOf(members);
    }

    private void initialize(Instruction in, Global global, Constant value) {
        if (!value.type().equals(global.type)) {
            throw in.fault("the initializer must be a " + global.type);
        }
        if (value.isZero()) {
            return;
        }
        if (global.space == Global.Space.UNIFORM) {
            global.initializer = value;
        } else if (global.space != Global.Space.PRIVATE && global.space != Global.Space.OUTPUT) {
            throw in.fault("a variable of this storage class cannot have an initializer");
        } else if (isSplit(global)) {
            for (int i = 0; i < global.members.size(); i++) {
                initialize(in, global.members.get(i), value.element(i));
            }
        } else {
            initial.put(global, value);
        }
    }

    /** GLSL's name for a format. */
    private static String formatName(int format) {
        return switch (format) {
            case ImageFormat.R11fG11fB10f -> "r11f_g11f_b10f";
            case ImageFormat.Rgb10A2 -> "rgb10_a2";
            case ImageFormat.Rgb10a2ui -> "rgb10_a2ui";
            default ->
                    Grammar.of("ImageFormat")
                            .name(format)
                            .replace("Snorm", "_snorm")
                            .toLowerCase(Locale.ROOT);
        };
    }
}
