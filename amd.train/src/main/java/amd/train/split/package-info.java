/** Which rows train, validate and test, and what each weighs. */
@NullMarked
package amd.train.split;

import org.jspecify.annotations.NullMarked;
