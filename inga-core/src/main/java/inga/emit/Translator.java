package inga.emit;

import inga.ir.Builtin;
import inga.ir.Function;
import inga.ir.Global;
import inga.ir.Param;
import inga.ir.Program;
import inga.source.Refusal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Writes a program as GLSL, GLSL ES or SkSL. What the target cannot express is a {@link Refusal}.
 */
public final class Translator {
    final Output out;
    final Types types;
    final Helpers helpers;
    final Globals globals;
    final Environment environment;
    final Set<Function> pureFunctions = new HashSet<>();

    private final Program program;
    private final Map<Function, String> names = new HashMap<>();

    private Translator(Program program, Output out) {
        this.program = program;
        this.out = out;
        types = new Types(out);
        helpers = new Helpers(out, types);
        globals = new Globals(out, types, program);
        environment = new Environment(out, types, globals, program);
    }

    /** The text in the oldest version that can express the whole program. */
    public static String translate(Program program, Family family) {
        List<Integer> versions = family.versions();
        for (int i = 0; ; i++) {
            try {
                return new Translator(program, new Output(family, versions.get(i), false)).write();
            } catch (Refusal refusal) {
                if (i == versions.size() - 1) {
                    throw refusal;
                }
            }
        }
    }

    /** The text in one of the family's {@link Family#versions}. */
    public static String translate(Program program, Family family, int version) {
        return new Translator(program, new Output(family, version, true)).write();
    }

    String name(Function function) {
        return Objects.requireNonNull(names.get(function));
    }

    private String write() {
        switch (program.stage()) {
            case VERTEX -> out.require(Since.ANY_GLSL, "a vertex shader");
            case COMPUTE -> out.require(Since.GL430, "a compute shader");
            default -> {}
        }
        globals.declareAll();
        boolean wrapped = globals.isEffect() != out.isSksl();
        for (Function function : program.functions()) {
            boolean entry = function == program.entry();
            names.put(
                    function,
                    entry && !wrapped
                            ? "main"
                            : out.names.global(entry ? "shade" : function.name()));
        }
        String main = !wrapped ? "" : out.isSksl() ? effectMain() : fragmentMain();
        StringJoiner functions = new StringJoiner("\n");
        for (Function function : program.functions()) {
            functions.add(new Statements(this, function).write(name(function)));
        }
        return header() + out.definitions + globals.declarations() + out.helpers + functions + main;
    }

    private String header() {
        if (out.isSksl()) {
            return out.has(Since.ES3) ? "#version " + out.version + "\n\n" : "";
        }
        boolean es = out.family == Family.ESSL;
        StringBuilder text = new StringBuilder("#version " + out.version);
        text.append(es && out.has(Since.ES3) ? " es\n" : "\n");
        for (String extension : out.extensions) {
            text.append("#extension " + extension + " : require\n");
        }
        if (es) {
            text.append("precision highp float;\nprecision highp int;\n");
        }
        if (program.stage() == Program.Stage.COMPUTE) {
            List<Integer> size = program.workgroupSize();
            text.append("layout(local_size_x = " + size.get(0) + ", local_size_y = " + size.get(1));
            text.append(", local_size_z = " + size.get(2) + ") in;\n");
        }
        return text + "\n";
    }

    /**
     * The {@code main} of a fragment shader that runs an effect. Input colours come from textures.
     */
    private String fragmentMain() {
        List<Code> arguments = new ArrayList<>();
        if (program.stage() == Program.Stage.SHADER) {
            arguments.add(
                    Code.of(
                            "vec2(gl_FragCoord.x, "
                                    + globals.resolution()
                                    + ".y - gl_FragCoord.y)"));
        } else {
            Code at = Code.of("gl_FragCoord.xy / " + globals.resolution() + ".xy");
            for (Param param : program.entry().params()) {
                Code sampler = globals.addSampler(param.index() == 0 ? "source" : "destination");
                arguments.add(environment.sample(sampler, at));
            }
        }
        Code color = Code.call(name(program.entry()), arguments);
        return "\nvoid main() {\n    " + globals.addColorOutput() + " = " + color + ";\n}\n";
    }

    /** The {@code main} of an effect that runs a fragment shader. */
    private String effectMain() {
        String position = out.names.global("position");
        StringBuilder text = new StringBuilder("\nhalf4 main(float2 " + position + ") {\n");
        String color = null;
        for (Global global : program.globals()) {
            String name = globals.name(global);
            out.at(global.span);
            if (global.builtin == Builtin.FRAG_COORD) {
                String y =
                        (globals.flipsRows() ? globals.resolution() + ".y - " : "")
                                + position
                                + ".y";
                text.append(
                        "    " + name + " = float4(" + position + ".x, " + y + ", 0.0, 1.0);\n");
            } else if (global.space == Global.Space.OUTPUT) {
                boolean opaque = global.name.equals(Program.SHADERTOY_OUTPUT);
                color = opaque ? name : name + ".rgb1 * saturate(" + name + ".a)";
            }
        }
        if (color == null) {
            throw out.refuse("a shader without a colour output");
        }
        return text + "    " + name(program.entry()) + "();\n    return " + color + ";\n}\n";
    }
}
