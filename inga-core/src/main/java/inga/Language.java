package inga;

/** The language of a shader's text. */
public enum Language {
    /** Skia's runtime effects, and Android's AGSL. */
    SKSL,
    /** GLSL or GLSL ES, as its {@code #version} says. */
    GLSL
}
