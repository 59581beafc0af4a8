package inga;

/** Which API's GLSL is accepted. */
public enum Flavour {
    /** Both, and a shader without {@code #version} may do what browsers allow. */
    EITHER,
    OPENGL,
    VULKAN
}
