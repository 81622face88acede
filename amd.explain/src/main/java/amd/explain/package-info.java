/**
 * Explanations for any stage: it takes parts out of a sample, and has the stages score what is
 * left.
 */
@NullMarked
package amd.explain;

import org.jspecify.annotations.NullMarked;
