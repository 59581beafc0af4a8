/** SPIR-V's grammar, and its binary and text forms. Constants keep the specification's names. */
@NullMarked
package inga.spirv;

import org.jspecify.annotations.NullMarked;
