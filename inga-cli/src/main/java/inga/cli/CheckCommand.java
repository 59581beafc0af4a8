package inga.cli;

import inga.Options;
import inga.Shaders;

import java.nio.file.Path;
import java.util.List;

/** {@code inga check}. */
final class CheckCommand implements Command {
    @Override
    public String name() {
        return "check";
    }

    @Override
    public String summary() {
        return "Shows the errors and warnings of shaders";
    }

    @Override
    public String usage() {
        return "FILE...";
    }

    @Override
    public List<Flag> flags() {
        return ShaderFlags.CHECKING;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Options options = ShaderFlags.options(arguments);
        return new EachFile() {
            @Override
            int process(Path file) {
                return console.report(Shaders.check(ShaderFlags.source(arguments, file), options));
            }
        }.run(arguments.files(), console);
    }
}
