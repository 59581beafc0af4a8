/**
 * Inga's API. {@link inga.Effect} draws SkSL effects and GLSL fragment shaders; {@link
 * inga.Shaders} checks shaders of any stage and shows what they compile to.
 *
 * <p>All classes are safe to share among threads. A fault in a shader is a {@link
 * inga.ShaderException}; a wrong name, count or size is an {@link IllegalArgumentException}.
 */
@NullMarked
package inga;

import org.jspecify.annotations.NullMarked;
