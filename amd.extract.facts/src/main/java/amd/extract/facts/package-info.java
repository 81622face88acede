/** Stored facts: the facets of an app as JSON, which gives the same verdict as the app itself. */
@NullMarked
package amd.extract.facts;

import org.jspecify.annotations.NullMarked;
