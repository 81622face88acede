/** Runs an app that lands in review, and scores it again with what it did. */
@NullMarked
package amd.runtime.sandbox;

import org.jspecify.annotations.NullMarked;
