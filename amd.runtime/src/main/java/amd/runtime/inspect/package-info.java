/** Finds inputs, and makes their facets on demand from the extractor services. */
@NullMarked
package amd.runtime.inspect;

import org.jspecify.annotations.NullMarked;
