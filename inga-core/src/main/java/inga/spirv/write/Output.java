package inga.spirv.write;

import static inga.spirv.Opcode.OpCapability;
import static inga.spirv.Opcode.OpDecorate;
import static inga.spirv.Opcode.OpExtInstImport;
import static inga.spirv.Opcode.OpExtension;
import static inga.spirv.Opcode.OpMemberDecorate;
import static inga.spirv.Opcode.OpMemberName;
import static inga.spirv.Opcode.OpMemoryModel;
import static inga.spirv.Opcode.OpName;
import static inga.spirv.Opcode.OpString;

import inga.source.Refusal;
import inga.spirv.AddressingModel;
import inga.spirv.Binary;
import inga.spirv.Capability;
import inga.spirv.Decoration;
import inga.spirv.MemoryModel;

import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The sections of a module that is being written, and its ids. */
final class Output {
    /** The minor version of SPIR-V. */
    final int minor;

    final Section entry = new Section();
    final Section declarations = new Section();
    final Section functions = new Section();
    private final Section strings = new Section();
    private final Section names = new Section();
    private final Section decorations = new Section();
    private final Set<Integer> capabilities = new TreeSet<>();
    private final Set<String> extensions = new TreeSet<>();
    private final Map<IntBuffer, Integer> interned = new HashMap<>();
    private final Map<String, Integer> files = new HashMap<>();
    private int bound = 1;

    /** The id of GLSL.std.450. */
    final int std450 = id();

    Output(int minor) {
        this.minor = minor;
        need(Capability.Shader);
    }

    int id() {
        if (bound == Binary.MAX_BOUND) {
            throw new Refusal(null, "the shader needs more ids than SPIR-V allows");
        }
        return bound++;
    }

    void need(int capability) {
        capabilities.add(capability);
    }

    /** Asks for a capability that only an extension has. */
    void need(int capability, String extension) {
        need(capability);
        extensions.add(extension);
    }

    /** Asks for a capability that is an extension before SPIR-V 1.{@code core}. */
    void need(int capability, String extension, int core) {
        need(capability);
        extension(extension, core);
    }

    void extension(String extension, int core) {
        if (minor < core) {
            extensions.add(extension);
        }
    }

    void needSubgroups(int capability) {
        if (minor < 3) {
            throw new Refusal(null, "subgroups need the target environment vulkan1.1 or later");
        }
        need(Capability.GroupNonUniform);
        need(capability);
    }

    void name(int id, String name) {
        names.add(OpName, Section.text(name, id));
    }

    void nameMember(int struct, int member, String name) {
        names.add(OpMemberName, Section.text(name, struct, member));
    }

    void decorate(int id, int... decoration) {
        decorations.add(OpDecorate, Section.join(new int[] {id}, decoration));
    }

    void decorateMember(int struct, int member, int... decoration) {
        decorations.add(OpMemberDecorate, Section.join(new int[] {struct, member}, decoration));
    }

    int file(String name) {
        Integer id = files.get(name);
        if (id == null) {
            id = id();
            files.put(name, id);
            strings.add(OpString, Section.text(name, id));
        }
        return id;
    }

    /** Declares a type, unless it exists. */
    int type(int opcode, int... operands) {
        return intern(opcode, 0, 0, operands);
    }

    /** Declares a constant, unless it exists. */
    int constant(int opcode, int type, int... operands) {
        return intern(opcode, type, 0, operands);
    }

    /** Declares an array type with a stride, or with none for zero. */
    int array(int opcode, int stride, int... operands) {
        return intern(opcode, 0, stride, operands);
    }

    private int intern(int opcode, int type, int stride, int[] operands) {
        IntBuffer key = IntBuffer.wrap(Section.join(operands, opcode, type, stride));
        Integer id = interned.get(key);
        if (id == null) {
            id = id();
            interned.put(key, id);
            int[] head = type == 0 ? new int[] {id} : new int[] {type, id};
            declarations.add(opcode, Section.join(head, operands));
            if (stride != 0) {
                decorate(id, Decoration.ArrayStride, stride);
            }
        }
        return id;
    }

    int[] finish() {
        Section all = new Section();
        all.append(
                new int[] {Binary.MAGIC, Binary.version(minor), 0, bound, 0}, Binary.HEADER_WORDS);
        for (int capability : capabilities) {
            all.add(OpCapability, capability);
        }
        for (String extension : extensions) {
            all.add(OpExtension, Section.text(extension));
        }
        all.add(OpExtInstImport, Section.text("GLSL.std.450", std450));
        all.add(OpMemoryModel, AddressingModel.Logical, MemoryModel.GLSL450);
        for (Section part : List.of(entry, strings, names, decorations, declarations, functions)) {
            all.add(part);
        }
        return all.toArray();
    }
}
