/** Measures models by scanning test rows through the real pipeline. */
@NullMarked
package amd.train.measure;

import org.jspecify.annotations.NullMarked;
