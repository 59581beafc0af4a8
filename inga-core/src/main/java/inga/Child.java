package inga;

/** What can be bound to a child of an SkSL effect: a texture, another effect or a colour. */
public sealed interface Child permits Texture, Effect, Child.Color {
    /** One colour everywhere. Its components go from 0 to 1, and alpha is straight. */
    record Color(float red, float green, float blue, float alpha) implements Child {}
}
