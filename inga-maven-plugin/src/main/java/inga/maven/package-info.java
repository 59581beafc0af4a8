/** The Maven goals that check and compile a project's shaders. */
@NullMarked
package inga.maven;

import org.jspecify.annotations.NullMarked;
