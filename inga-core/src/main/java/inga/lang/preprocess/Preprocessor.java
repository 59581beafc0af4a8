package inga.lang.preprocess;

import inga.lang.preprocess.Directive.Behavior;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.source.Diagnostics;
import inga.source.Refusal;
import inga.source.Source;
import inga.source.Span;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * GLSL's preprocessor. What is predefined depends on the version, so there are two steps:
 *
 * {@snippet :
 * Version version = Version.read(source, diagnostics); // null: choose a default
 * var settings = new Preprocessor.Settings(version, extensionMacros, definitions, resolver);
 * Preprocessor.Result result = Preprocessor.run(source, settings, diagnostics);
 * }
 *
 * <p>GLSL ES is stricter: a name that is no macro is an error in {@code #if}, and version 100 has
 * no {@code ##}.
 */
public final class Preprocessor {
    /** How many tokens macro expansion may copy in all. */
    public static final int MAX_EXPANDED_TOKENS = 4_000_000;

    /** How deep macro calls in arguments, expressions in directives, and includes may each nest. */
    public static final int MAX_NESTING = 256;

    /** How long a token that {@code ##} makes may be. */
    public static final int MAX_PASTED_LENGTH = 1024;

    /** How many times {@code #include} may be carried out. */
    public static final int MAX_INCLUDES = 20_000;

    /** How much text may be included, counting a file each time. */
    public static final int MAX_INCLUDED_CHARACTERS = 16_000_000;

    /**
     * What a text is preprocessed with.
     *
     * @param version what {@link Version#read} gave, or the version to assume
     * @param predefined the macros of extensions and the like, such as {@code VULKAN}. Those that
     *     follow from the version need not be given: {@code __VERSION__}, {@code GL_ES}, {@code
     *     GL_FRAGMENT_PRECISION_HIGH} and the profile's
     * @param definitions the user's macros, from a name such as {@code N} or {@code F(x)} to a body
     * @param resolver finds included files; with null, none is found
     * @param epilogue is read after the text, with the macros that are then defined
     */
    public record Settings(
            Version version,
            Map<String, Integer> predefined,
            Map<String, String> definitions,
            @Nullable IncludeResolver resolver,
            @Nullable Source epilogue) {

        public Settings(
                Version version,
                Map<String, Integer> predefined,
                Map<String, String> definitions,
                @Nullable IncludeResolver resolver) {
            this(version, predefined, definitions, resolver, null);
        }
    }

    /**
     * A preprocessed text.
     *
     * @param tokens the last, and only the last, is {@link TokenKind#END}. A token out of a macro's
     *     body has the span of the call
     * @param directives each {@code #extension} and {@code #pragma} that was not skipped, in order
     */
    public record Result(List<Token> tokens, List<Directive> directives) {}

    private final Version version;
    private final Diagnostics diagnostics;
    private final Macros macros;
    private final Includes includes;
    private final List<Input> includers = new ArrayList<>();
    private final List<Token> tokens = new ArrayList<>();
    private final List<Directive> directives = new ArrayList<>();
    private Input input;
    private @Nullable Source epilogue;

    private Preprocessor(Source source, Settings settings, Diagnostics diagnostics) {
        this.version = settings.version();
        this.diagnostics = diagnostics;
        this.macros = new Macros(diagnostics);
        this.includes = new Includes(settings.resolver());
        this.input = new Input(source, diagnostics);
        this.epilogue = settings.epilogue();
    }

    /**
     * Preprocesses {@code source}. Wrong directives and macro calls are reported and left out, so
     * after an error the tokens may not be worth parsing. A {@code #line} is recorded in its
     * source.
     *
     * @throws Refusal if a limit is passed or an included file cannot be had
     */
    public static Result run(Source source, Settings settings, Diagnostics diagnostics) {
        Preprocessor preprocessor = new Preprocessor(source, settings, diagnostics);
        preprocessor.predefine(settings.predefined());
        for (Map.Entry<String, String> definition : settings.definitions().entrySet()) {
            preprocessor.define(definition.getKey(), definition.getValue());
        }
        return preprocessor.readAll();
    }

    private void predefine(Map<String, Integer> given) {
        Span start = new Span(input.source, 0, 0);
        macros.predefine("__VERSION__", version.number(), start);
        macros.predefine("GL_FRAGMENT_PRECISION_HIGH", 1, start);
        if (version.isEs()) {
            macros.predefine("GL_ES", 1, start);
        }
        if (version.number() >= 150) {
            macros.predefine(version.isEs() ? "GL_es_profile" : "GL_core_profile", 1, start);
            if (version.profile() == Version.Profile.COMPATIBILITY) {
                macros.predefine("GL_compatibility_profile", 1, start);
            }
        }
        for (Map.Entry<String, Integer> macro : given.entrySet()) {
            macros.predefine(macro.getKey(), macro.getValue(), start);
        }
        enter(input);
    }

    private void define(String name, String body) {
        String text = "#define " + name + " " + body.replace('\n', ' ').replace('\r', ' ');
        obey(new Input(new Source("<definition>", text), diagnostics).line(), false);
    }

    private void enter(Input file) {
        input = file;
        macros.predefine("__FILE__", file.number, file.peek().span());
    }

    private Result readAll() {
        Expander expander = new Expander(macros, new Code(), false);
        do {
            tokens.add(expander.next());
        } while (!tokens.getLast().is(TokenKind.END));
        return new Result(tokens, directives);
    }

    /** The text between the directives, which are obeyed on the way. */
    private final class Code implements TokenSupply {
        @Override
        public Token next() {
            while (true) {
                if (input.atDirective()) {
                    boolean first = input.atStart() && includers.isEmpty();
                    obey(input.line(), first);
                    continue;
                }
                Token token = input.next();
                if (token.is(TokenKind.END)) {
                    input.conditionals.reportUnclosed(diagnostics);
                    if (!includers.isEmpty()) {
                        enter(includers.removeLast());
                    } else if (epilogue != null) {
                        enter(new Input(epilogue, diagnostics));
                        epilogue = null;
                    } else {
                        return token;
                    }
                } else if (!input.conditionals.skipping()) {
                    return token;
                }
            }
        }

        @Override
        public Token peek() {
            return input.peek();
        }
    }

    private void obey(Line line, boolean first) {
        int errors = diagnostics.errorCount();
        try {
            Token name = line.next();
            if (!conditional(name, line) && !input.conditionals.skipping()) {
                command(name, line, first);
            }
        } catch (Malformed fault) {
            // An error in expanding the line is the cause of whatever follows it.
            if (diagnostics.errorCount() == errors) {
                fault.report(diagnostics);
            }
        }
    }

    /** Obeys a directive that counts in skipped text too, or returns false for any other. */
    private boolean conditional(Token name, Line line) {
        Conditionals groups = input.conditionals;
        switch (name.text()) {
            case "if" -> groups.takeIf(groups.open(name) && condition(line));
            case "ifdef" -> groups.takeIf(groups.open(name) && macros.isDefined(onlyName(line)));
            case "ifndef" -> groups.takeIf(groups.open(name) && !macros.isDefined(onlyName(line)));
            case "elif" -> groups.takeIf(groups.nextArm(name) && condition(line));
            case "else", "endif" -> {
                boolean ignored = groups.ignored(name);
                if (name.is("else")) {
                    groups.takeIf(groups.nextArm(name));
                } else {
                    groups.close();
                }
                if (!ignored) {
                    line.expectEnd();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void command(Token name, Line line, boolean first) {
        switch (name.text()) {
            case "" -> {}
            case "define" -> define(line);
            case "undef" -> macros.undefine(onlyName(line));
            case "include" -> include(line);
            case "line" -> renumber(expand(line, false));
            case "extension" -> extension(line);
            case "pragma" -> pragma(line);
            case "error" ->
                    throw new Malformed(line.span(), ("#error " + line.restAsText()).strip());
            case "version" -> {
                if (!first) {
                    throw new Malformed(
                            line.span(), "#version must come before everything but comments");
                }
            }
            default -> throw new Malformed(name, "there is no directive named " + name.describe());
        }
    }

    private static Token onlyName(Line line) {
        Token name = line.expect(TokenKind.IDENTIFIER, "a macro name");
        line.expectEnd();
        return name;
    }

    private Line expand(Line line, boolean inCondition) {
        return new Line(new Expander(macros, line, inCondition).all(), line.span());
    }

    private boolean condition(Line line) {
        Line expanded = expand(line, true);
        long value = new Evaluator(expanded, !version.isEs()).expression();
        expanded.expectEnd();
        return value != 0;
    }

    private void define(Line line) {
        Token name = line.expect(TokenKind.IDENTIFIER, "a macro name");
        Macro macro = Macro.parse(line);
        if (version.isEs() && version.number() < 300) {
            for (Token token : macro.body) {
                if (token.is(TokenKind.HASH_HASH)) {
                    throw new Malformed(token, "GLSL ES 1.00 has no '##'");
                }
            }
        }
        macros.define(name, macro);
    }

    private void include(Line line) {
        Line name = line.peek().is(TokenKind.IDENTIFIER) ? expand(line, false) : line;
        Source source = includes.fetch(name, input.source, includers.size() + 1);
        if (source != null) {
            includers.add(input);
            enter(new Input(source, diagnostics));
        }
    }

    /** Messages keep the file's name unless a new one is given: a bare number would hide it. */
    private void renumber(Line line) {
        int number = lineOperand(line);
        String file = null;
        if (line.peek().is(TokenKind.STRING)) {
            file = Includes.unquote(line.next());
        } else if (!line.atEnd()) {
            input.number = lineOperand(line);
            enter(input);
        }
        line.expectEnd();
        // Before GLSL 3.30, the number is that of the directive's own line.
        int next = version.isEs() || version.number() >= 330 ? number : number + 1;
        input.source.renumber(input.source.line(line.span().end()) + 1, next, file);
    }

    private static int lineOperand(Line line) {
        Token start = line.peek();
        long value = new Evaluator(line, false).expression();
        if (value < 0 || value >= Integer.MAX_VALUE) {
            throw new Malformed(start, value + " is out of range for #line");
        }
        return (int) value;
    }

    private void extension(Line line) {
        Token name = line.expect(TokenKind.IDENTIFIER, "an extension's name");
        line.expect(TokenKind.COLON, "':'");
        Behavior behavior = behavior(line);
        line.expectEnd();
        if (name.is("all") && (behavior == Behavior.REQUIRE || behavior == Behavior.ENABLE)) {
            throw new Malformed(name, "'all' goes only with 'warn' or 'disable'");
        }
        directives.add(new Directive.Extension(tokens.size(), name.span(), name.text(), behavior));
    }

    private static Behavior behavior(Line line) {
        for (Behavior behavior : Behavior.values()) {
            if (line.peek().is(behavior.name().toLowerCase(Locale.ROOT))) {
                line.next();
                return behavior;
            }
        }
        throw line.expected("'require', 'enable', 'warn' or 'disable'");
    }

    private void pragma(Line line) {
        List<Token> words = line.rest();
        if (words.size() == 1 && words.getFirst().is("once")) {
            includes.readOnlyOnce(input.source);
        } else {
            directives.add(new Directive.Pragma(tokens.size(), line.span(), words));
        }
    }
}
