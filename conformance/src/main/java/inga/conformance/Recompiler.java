package inga.conformance;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces the GLSL compute shaders of a script with SPIR-V assembly. */
interface Recompiler {
    Pattern SHADER =
            Pattern.compile(
                    "^(\\h*SHADER\\h+compute\\h+\\S+\\h+)GLSL(?:\\h+TARGET_ENV\\h+\\S+)?\\h*\\R(.*?)^\\h*END\\b",
                    Pattern.MULTILINE | Pattern.DOTALL);

    static boolean appliesTo(String script) {
        return SHADER.matcher(script).find();
    }

    default String rewrite(String script) throws IOException {
        StringBuilder rewritten = new StringBuilder();
        Matcher shader = SHADER.matcher(script);
        while (shader.find()) {
            String assembly = shader.group(1) + "SPIRV-ASM\n" + compile(shader.group(2)) + "END";
            shader.appendReplacement(rewritten, Matcher.quoteReplacement(assembly));
        }
        return shader.appendTail(rewritten).toString();
    }

    String compile(String glsl) throws IOException;
}
