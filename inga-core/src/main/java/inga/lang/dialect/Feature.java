package inga.lang.dialect;

/** A part of the language that only some dialects have, with the {@link Rule} that says which. */
public enum Feature {
    UNSIGNED_LITERALS("an unsigned literal", "gl130 es300 sk100"),
    FLOAT_SUFFIX("the suffix 'f'", "gl120 es300 web"),
    DOUBLE("'double'", "gl400 ARB_gpu_shader_fp64 EXT_shader_explicit_arithmetic_types_float64"),
    FLOAT16("'float16_t' arithmetic", "EXT_shader_explicit_arithmetic_types_float16"),
    INT8("8-bit arithmetic", "EXT_shader_explicit_arithmetic_types_int8"),
    INT16("16-bit integer arithmetic", "EXT_shader_explicit_arithmetic_types_int16"),
    INT64("a 64-bit integer", "ARB_gpu_shader_int64 EXT_shader_explicit_arithmetic_types_int64"),

    INTEGER_OPERATORS("this operator", "gl130 es300 sk300"),
    SCALAR_SWIZZLES("a swizzle of a scalar", "gl420 sk100 ARB_shading_language_420pack toy"),
    CONSTANT_SWIZZLES("a constant in a swizzle", "sk100"),
    VECTOR_SLICES("dropping components in a constructor", "gl110 es100"),
    MATRIX_FROM_MATRIX("making a matrix from a matrix", "gl120 es100 sk100"),
    INT_TO_FLOAT("an implicit conversion", "gl120 EXT_shader_implicit_conversions toy"),
    INT_TO_UINT(
            "an implicit conversion to 'uint'",
            "gl400 ARB_gpu_shader5 EXT_shader_implicit_conversions toy"),

    ARRAY_VALUES("using a whole array as a value", "gl120 es300 sk300"),
    ARRAY_RETURNS("returning an array", "gl120 es300"),
    ARRAY_TYPES("a size after the type", "gl120 es100 sk100"),
    ARRAY_LENGTH("'length()'", "gl120 es300"),
    VECTOR_LENGTH("'length()' of a vector or matrix", "gl420 es310 ARB_shading_language_420pack"),
    ARRAYS_OF_ARRAYS("an array of arrays", "gl430 es310 ARB_arrays_of_arrays"),
    SIZE_FROM_INITIALIZER("an array sized by its initializer", "gl120 es300"),
    SIZE_FROM_USE("an array without a size", "gl110"),
    FREE_INDEXING("an index that is not made of constants and loop counters", "gl110 es100 sk300"),
    DYNAMIC_OPAQUE_INDEXING(
            "a variable index into an array of samplers, images or blocks",
            "gl110-120 gl400 es100-100 es320 ARB_gpu_shader5 EXT_gpu_shader5"
                    + " EXT_nonuniform_qualifier"),

    INITIALIZER_LISTS("an initializer in braces", "gl420 ARB_shading_language_420pack"),
    NULL_INITIALIZERS("an empty initializer", "EXT_null_initializer"),
    RUN_TIME_CONSTS(
            "a 'const' whose value is not a constant expression",
            "gl420 ARB_shading_language_420pack toy"),
    RUN_TIME_GLOBALS(
            "a global whose initial value is not a constant expression",
            "gl110 EXT_shader_non_constant_global_initializers web"),
    UNIFORM_INITIALIZERS("a uniform with an initial value", "gl120"),
    NESTED_STRUCTS("a struct defined inside another", "gl110-110 es100-100&web"),
    LOCAL_STRUCTS("a struct defined inside a function", "gl110 es100"),
    UNNAMED_STRUCTS("a struct without a name", "gl110 es100"),
    EMPTY_DECLARATIONS("a declaration that declares nothing", "gl110 es100"),
    CONSTANT_SEQUENCES("',' in a constant expression", "gl110-420 es100-100"),
    ARRAY_CHOICES("an array as an operand of '?:' or ','", "gl120 es300"),
    FREE_SWITCHES("a 'default' that is not the last label", "gl130 es300"),
    CONTINUE_IN_SWITCH("'continue' in a switch", "gl130 es300"),
    TRAILING_LABELS("a label with no statement after it", "gl130 sk100 toy"),
    LOCAL_PROTOTYPES("a function declared inside another", "gl110-110"),
    REPEATED_PROTOTYPES("declaring a function twice", "gl110 es300 sk100"),
    OVERLOADED_BUILTINS("overloading a built-in function", "gl110 es100-100 sk100 toy"),
    REPLACED_BUILTINS("redefining a built-in function", "gl110 web"),
    SHADOWED_PARAMETERS("a local named like a parameter", "es100-100"),
    SHADOWED_COUNTERS("a local named like its loop's counter", "gl110-120 toy"),
    REDECLARED_BUILTINS("redeclaring a built-in variable", "gl110 es320 EXT_shader_io_blocks"),

    FREE_LOOPS("a loop that cannot be unrolled", "gl110 es100 sk300"),
    WHILE_LOOPS("a 'while' or 'do' loop", "gl110 es100 sk300"),
    CONDITION_DECLARATIONS("a declaration as a condition", "gl110 es100"),
    DISCARD("'discard'", "gl110 es100"),
    ATTRIBUTES(
            "an attribute",
            "EXT_control_flow_attributes EXT_subgroup_uniform_control_flow"
                    + " EXT_maximal_reconvergence"),

    FREE_QUALIFIER_ORDER(
            "this order of qualifiers", "gl420 es310 sk100 ARB_shading_language_420pack toy"),
    MISSING_PRECISION("a type without a precision", "gl110 sk100 web"),
    GLOBAL_IN_OUT("'in' or 'out' on a global", "gl110 es300"),
    INVARIANT_INPUTS("an invariant input", "gl110 es100-100"),
    UNIFORM_BLOCKS("a uniform block", "gl140 es300 ARB_uniform_buffer_object"),
    IO_BLOCKS("an input or output block", "gl150 es320 EXT_shader_io_blocks"),
    LAYOUT_EXPRESSIONS("an expression in a layout", "gl440 ARB_enhanced_layouts vulkan"),
    VARYING_LOCATIONS(
            "a location on a variable between stages",
            "gl410 es310 ARB_separate_shader_objects vulkan"),
    UNIFORM_LOCATIONS("a location on a uniform", "gl430 es310 ARB_explicit_uniform_location"),
    COMPUTE("a compute shader", "gl430 es310 ARB_compute_shader");

    private final String description;
    private final String rule;

    Feature(String description, String rule) {
        this.description = description;
        this.rule = rule;
    }

    /** A noun phrase for messages. */
    public String description() {
        return description;
    }

    public String rule() {
        return rule;
    }
}
