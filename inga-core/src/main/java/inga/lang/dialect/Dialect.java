package inga.lang.dialect;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The language that one shader is written in: its family, its version and its extensions. */
public final class Dialect {
    /** A language whose versions are numbered in one series. */
    public enum Family {
        SKSL("sk", "SkSL"),
        DESKTOP("gl", "GLSL"),
        ES("es", "GLSL ES");

        final String prefix;
        private final String title;

        Family(String prefix, String title) {
            this.prefix = prefix;
            this.title = title;
        }
    }

    /** What a shader may use beyond its version. */
    public enum Allowance {
        /** What only OpenGL's GLSL has. */
        OPENGL,
        /** What only Vulkan's GLSL has. */
        VULKAN,
        /** What browsers let a WebGL shader do. */
        WEB,
        /** Shadertoy's inputs, and the habits of desktop GLSL that can only mean one thing. */
        SHADERTOY
    }

    private final Family family;
    private final int version;
    private final Set<Allowance> allowances;
    private final Set<String> extensions = new HashSet<>();
    private final Map<String, Boolean> verdicts = new HashMap<>();
    private final Map<String, Word> words = new HashMap<>();

    public Dialect(Family family, int version, Set<Allowance> allowances) {
        this.family = family;
        this.version = version;
        this.allowances = allowances;
    }

    public Family family() {
        return family;
    }

    /** The number of the {@code #version} line, such as 450. */
    public int version() {
        return version;
    }

    /** Whether this is Vulkan's GLSL and nothing else. */
    public boolean isOnlyVulkan() {
        return meets("vulkan") && !meets("opengl");
    }

    public boolean isSksl() {
        return family == Family.SKSL;
    }

    public boolean isEs() {
        return family == Family.ES;
    }

    public boolean has(Feature feature) {
        return allows(feature.rule());
    }

    /** Whether a {@link Rule} holds here. */
    public boolean allows(String rule) {
        Boolean verdict = verdicts.get(rule);
        if (verdict == null) {
            verdict = Rule.holds(rule, this);
            verdicts.put(rule, verdict);
        }
        return verdict;
    }

    /** Says that {@code what} is not in this dialect, and what would make it so. */
    public String lacks(String what, String rule) {
        String remedy = Rule.remedy(rule, this);
        return what + (remedy == null ? " is not allowed in " + this : " needs " + remedy);
    }

    /** What an identifier means before any declaration. */
    public Word word(String text) {
        Word word = words.get(text);
        if (word == null) {
            word = Words.classify(text, this);
            words.put(text, word);
        }
        return word;
    }

    /** Applies an {@code #extension} directive; {@code all} stands for every extension. */
    public void setExtension(String name, boolean enabled) {
        if (name.equals("all")) {
            for (String each : Extensions.names(family)) {
                setExtension(each, enabled);
            }
        } else if (enabled) {
            extensions.addAll(Extensions.implied(name));
        } else {
            Extensions.implied(name).forEach(extensions::remove);
        }
        verdicts.clear();
        words.clear();
    }

    /** Whether a term of a rule that is not a version holds. */
    boolean meets(String term) {
        return switch (term) {
            case "web" -> allowances.contains(Allowance.WEB);
            case "toy" -> allowances.contains(Allowance.SHADERTOY);
            case "opengl" -> allowances.contains(Allowance.OPENGL);
            case "vulkan" ->
                    allowances.contains(Allowance.VULKAN) && version >= (isEs() ? 310 : 140);
            default -> extensions.contains(term);
        };
    }

    /** The line that asks for a version of this family. */
    String directive(int wanted) {
        return "#version " + wanted + (isEs() && wanted > 100 ? " es" : "");
    }

    /** The {@code #extension} name for a term of a rule, if this family is offered it. */
    @Nullable String extensionFor(String term) {
        String name = "GL_" + term;
        return Extensions.isSupported(name, family) ? name : null;
    }

    @Override
    public String toString() {
        String number = " " + (version / 100) + "." + (version / 10 % 10) + "0";
        return isSksl() ? family.title : family.title + number;
    }
}
