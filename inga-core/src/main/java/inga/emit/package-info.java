/** Writes the high IR as text: as GLSL, GLSL ES or SkSL, or as a graph for Graphviz. */
@NullMarked
package inga.emit;

import org.jspecify.annotations.NullMarked;
