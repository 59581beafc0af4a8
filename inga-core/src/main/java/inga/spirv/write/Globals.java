package inga.spirv.write;

import static inga.ir.Global.UNSET;
import static inga.spirv.Opcode.OpVariable;

import inga.ir.Builtin;
import inga.ir.Constant;
import inga.ir.Global;
import inga.ir.Program;
import inga.source.Refusal;
import inga.spirv.Capability;
import inga.spirv.Decoration;
import inga.spirv.Grammar;
import inga.spirv.ImageFormat;
import inga.spirv.StorageClass;
import inga.types.ArrayType;
import inga.types.Layout;
import inga.types.StructType;
import inga.types.Type;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Declares and decorates the module's variables. */
final class Globals {
    private static final Set<String> BASIC_FORMATS =
            Set.of(
                    "rgba32f",
                    "rgba16f",
                    "r32f",
                    "rgba8",
                    "rgba8snorm",
                    "rgba32i",
                    "rgba16i",
                    "rgba8i",
                    "r32i",
                    "rgba32ui",
                    "rgba16ui",
                    "rgba8ui",
                    "r32ui");

    private final Output out;
    private final Types types;
    private final boolean inFragment;
    private final Map<Global, Place> places = new HashMap<>();
    private final Map<Constant, Place> tables = new HashMap<>();
    private final Map<Builtin, Place> builtinInputs = new EnumMap<>(Builtin.class);

    /** The variables that the entry point must list. */
    final Section listed = new Section();

    /** The variables that are storage blocks. */
    final Set<Integer> storageBlocks = new HashSet<>();

    Globals(Output out, Types types, boolean inFragment) {
        this.out = out;
        this.types = types;
        this.inFragment = inFragment;
    }

    Place place(Global global) {
        return Objects.requireNonNull(places.get(global));
    }

    /** A variable that holds a constant, so that it can be indexed at run time. */
    Place table(Constant constant) {
        Place place = tables.get(constant);
        if (place == null) {
            Global global = new Global("table", constant.type(), Global.Space.PRIVATE, null);
            global.initializer = constant;
            place = variable(global, StorageClass.Private);
            tables.put(constant, place);
        }
        return place;
    }

    void declare(Program program, Interface face) {
        Global current = null;
        try {
            for (Interface.Varying varying : face.varyings()) {
                current = varying.global();
                varying(varying);
            }
            for (Interface.Resource resource : face.resources()) {
                current = resource.global();
                resource(resource, face.gathered.contains(current));
            }
            for (Global global : program.globals()) {
                current = global;
                if (global.space == Global.Space.PRIVATE) {
                    variable(global, StorageClass.Private);
                } else if (global.space == Global.Space.SHARED) {
                    variable(global, StorageClass.Workgroup);
                }
            }
        } catch (Refusal refusal) {
            throw refusal.orAt(current == null ? null : current.span);
        }
    }

    private Place variable(Global global, int storage) {
        int id = out.id();
        Place place = new Place(id, storage, global.type, global.layout, format(global), List.of());
        int[] operands = {types.pointer(storage, place.pointee(types)), id, storage};
        if (storage == StorageClass.Private) {
            Constant first =
                    Objects.requireNonNullElse(global.initializer, Constant.zero(global.type));
            operands = Section.join(operands, types.constant(first));
        }
        out.declarations.add(OpVariable, operands);
        out.name(id, global.name);
        if (out.minor >= 4 || storage == StorageClass.Input || storage == StorageClass.Output) {
            listed.append(new int[] {id}, 1);
        }
        places.put(global, place);
        return place;
    }

    private int format(Global global) {
        if (global.format == null) {
            return ImageFormat.Unknown;
        }
        String wanted = global.format.replace("_", "");
        if (!BASIC_FORMATS.contains(wanted)) {
            out.need(Capability.StorageImageExtendedFormats);
        }
        Grammar formats = Grammar.of("ImageFormat");
        for (String name : formats.names()) {
            if (name.equalsIgnoreCase(wanted)) {
                return Objects.requireNonNull(formats.entry(name)).value();
            }
        }
        throw Writer.unsupported("the image format " + global.format);
    }

    private void varying(Interface.Varying varying) {
        Global global = varying.global();
        boolean input = global.space == Global.Space.INPUT;
        // Extensions give some built-ins a second name.
        if (input && global.builtin != null && builtinInputs.containsKey(global.builtin)) {
            places.put(global, builtinInputs.get(global.builtin));
            return;
        }
        Place place = variable(global, input ? StorageClass.Input : StorageClass.Output);
        if (input && global.builtin != null) {
            builtinInputs.put(global.builtin, place);
        }
        if (holds(global.type, 16, new HashSet<>())) {
            out.need(Capability.StorageInputOutput16, "SPV_KHR_16bit_storage", 3);
        }
        boolean byMember = false;
        for (Global member : global.members) {
            byMember |= member.location != UNSET;
        }
        qualify(global, place.variable(), UNSET, byMember ? UNSET : varying.location());
        if (!global.members.isEmpty()) {
            int block = types.of(Interface.element(global.type));
            out.decorate(block, Decoration.Block);
            for (int i = 0; i < global.members.size(); i++) {
                qualify(
                        global.members.get(i),
                        block,
                        i,
                        byMember ? varying.members().get(i) : UNSET);
            }
        }
    }

    private void resource(Interface.Resource resource, boolean gathered) {
        Global global = resource.global();
        if (global.type instanceof ArrayType array) {
            if (array.element() instanceof ArrayType) {
                throw Writer.unsupported("an array of arrays of blocks");
            }
            if (array.isUnsized()) {
                out.need(Capability.RuntimeDescriptorArray, "SPV_EXT_descriptor_indexing", 5);
            }
        }
        int storage = storage(global);
        Place place = variable(global, storage);
        number(place.variable(), UNSET, Decoration.DescriptorSet, resource.set());
        number(place.variable(), UNSET, Decoration.Binding, resource.binding());
        number(place.variable(), UNSET, Decoration.InputAttachmentIndex, global.attachment);
        Layout layout = global.layout;
        if (layout == null) {
            flags(global.flags, place.variable(), UNSET);
            return;
        }
        int block = types.of(layout.type(), layout);
        boolean stores = global.space == Global.Space.STORAGE_BLOCK;
        if (stores) {
            storageBlocks.add(place.variable());
        }
        boolean old = stores && storage == StorageClass.Uniform;
        out.decorate(block, old ? Decoration.BufferBlock : Decoration.Block);
        for (int i = 0; i < layout.type().length(); i++) {
            if (gathered) {
                places.put(global.members.get(i), place.part(i, types.uint(i)));
            } else if (stores) {
                Set<Global.Flag> flags = EnumSet.copyOf(global.flags);
                if (!global.members.isEmpty()) {
                    flags.addAll(global.members.get(i).flags);
                }
                flags(flags, block, i);
            }
        }
    }

    /** The storage class of a resource, with the capabilities for its narrow types. */
    private int storage(Global global) {
        if (global.space == Global.Space.UNIFORM) {
            return StorageClass.UniformConstant;
        }
        boolean stores = global.space == Global.Space.STORAGE_BLOCK;
        boolean pushed = global.space == Global.Space.PUSH_CONSTANT;
        if (holds(global.type, 16, new HashSet<>())) {
            int other =
                    pushed
                            ? Capability.StoragePushConstant16
                            : Capability.UniformAndStorageBuffer16BitAccess;
            out.need(
                    stores ? Capability.StorageBuffer16BitAccess : other,
                    "SPV_KHR_16bit_storage",
                    3);
        }
        boolean bytes = holds(global.type, 8, new HashSet<>());
        if (bytes) {
            int other =
                    pushed
                            ? Capability.StoragePushConstant8
                            : Capability.UniformAndStorageBuffer8BitAccess;
            out.need(
                    stores ? Capability.StorageBuffer8BitAccess : other, "SPV_KHR_8bit_storage", 5);
        }
        if (stores && (bytes || out.minor >= 3)) {
            out.extension("SPV_KHR_storage_buffer_storage_class", 3);
            return StorageClass.StorageBuffer;
        }
        return pushed ? StorageClass.PushConstant : StorageClass.Uniform;
    }

    private static boolean holds(Type type, int bits, Set<Type> seen) {
        Type element = Interface.element(type);
        if (element instanceof StructType struct && seen.add(struct)) {
            for (StructType.Member member : struct.members()) {
                if (holds(member.type(), bits, seen)) {
                    return true;
                }
            }
        }
        return element.isPrimitive() && element.scalar().bits() == bits;
    }

    /** Decorates an input or an output, or a member of one. */
    private void qualify(Global global, int id, int member, int location) {
        number(id, member, Decoration.Location, location);
        number(id, member, Decoration.Component, global.component);
        number(id, member, Decoration.Index, global.index);
        if (global.builtin != null) {
            decorate(id, member, Decoration.BuiltIn, Builtins.declare(global.builtin, out));
        }
        Set<Global.Flag> flags = EnumSet.copyOf(global.flags);
        Type element = Interface.element(global.type);
        boolean integer = element.isPrimitive() && element.scalar().isInteger();
        if (inFragment && global.space == Global.Space.INPUT && integer) {
            flags.add(Global.Flag.FLAT);
        }
        flags(flags, id, member);
    }

    private void flags(Set<Global.Flag> flags, int id, int member) {
        for (Global.Flag flag : flags) {
            int decoration =
                    switch (flag) {
                        case READ_ONLY -> Decoration.NonWritable;
                        case WRITE_ONLY -> Decoration.NonReadable;
                        case COHERENT -> Decoration.Coherent;
                        case FLAT -> Decoration.Flat;
                        case NO_PERSPECTIVE -> Decoration.NoPerspective;
                        case CENTROID -> Decoration.Centroid;
                        case INVARIANT -> Decoration.Invariant;
                        case SAMPLE -> {
                            out.need(Capability.SampleRateShading);
                            yield Decoration.Sample;
                        }
                        case COLOR -> UNSET;
                    };
            if (decoration != UNSET) {
                decorate(id, member, decoration);
            }
        }
    }

    private void number(int id, int member, int decoration, int value) {
        if (value != UNSET) {
            decorate(id, member, decoration, value);
        }
    }

    private void decorate(int id, int member, int... decoration) {
        if (member == UNSET) {
            out.decorate(id, decoration);
        } else {
            out.decorateMember(id, member, decoration);
        }
    }
}
