/** The front end from SPIR-V to the high IR. It trusts nothing in a module. */
@NullMarked
package inga.spirv.read;

import org.jspecify.annotations.NullMarked;
