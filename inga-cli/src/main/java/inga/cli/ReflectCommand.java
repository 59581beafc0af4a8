package inga.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;

import inga.Reflection;

import java.util.List;

/** {@code inga reflect}. */
final class ReflectCommand implements Command {
    @Override
    public String name() {
        return "reflect";
    }

    @Override
    public String summary() {
        return "Shows a shader's inputs, outputs and resources as JSON";
    }

    @Override
    public String usage() {
        return "FILE";
    }

    @Override
    public List<Flag> flags() {
        return ShaderFlags.CHECKING;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Reflection reflection =
                Reflection.of(
                        ShaderFlags.source(arguments, arguments.file()),
                        ShaderFlags.options(arguments));
        console.out().println(Json.of(reflection));
        return Failure.OK;
    }

    /** Apart, so that the other commands load none of the library. */
    private static final class Json {
        static String of(Reflection reflection) {
            JsonSerializer<Object> asText = (value, _, _) -> new JsonPrimitive(value.toString());
            JsonSerializer<Double> asNumber =
                    (value, _, _) ->
                            Double.isFinite(value)
                                    ? new JsonPrimitive(value)
                                    : new JsonPrimitive(value.toString());
            return new GsonBuilder()
                    .setPrettyPrinting()
                    .registerTypeHierarchyAdapter(Enum.class, asText)
                    .registerTypeAdapter(Double.class, asNumber)
                    .create()
                    .toJson(reflection);
        }
    }
}
