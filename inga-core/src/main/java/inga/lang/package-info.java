/** The front end for SkSL, GLSL and GLSL ES: source text in, high-level IR out. */
@NullMarked
package inga.lang;

import org.jspecify.annotations.NullMarked;
